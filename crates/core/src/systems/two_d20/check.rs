//! This module runs the whole check of one 2d20 NPC.

use super::abilities::Abilities;
use super::derive::{Derived, Inputs, Sum, as_written, derive_and_check};
use super::wears::Worn;
use super::{
    FeatureNeed, Formula, Fortune, Npc, Quality, Score, Scores, Tables, ThreatCosts, Tier, Working,
    attacks, scores,
};
use crate::base::wording::{ONE_EACH, listed, quoted, with_article};
use crate::base::{Text, names};
use crate::diagnostic::{Findings, Rule};
use crate::syntax::Value;
use crate::systems::shared::{CheckContext, ItemCount};

/// Checks and derives an NPC, as it is with the Escalation options named in `bought`. With no
/// `tier`, whatever doesn't depend on one is still checked.
pub(crate) fn check(
    context: &mut CheckContext,
    tables: &Tables,
    tier: Option<&Tier>,
    bought: &[Text],
) -> Option<Npc> {
    let is_incidental = tier.is_some_and(|tier| !tier.qualities.is_empty());
    let scores = if is_incidental { Vec::new() } else { scores::read(context, tables, tier) };
    let abilities = Abilities::read(context, tables, bought);
    let inputs = Inputs::new(context, tables, scores, abilities);
    let worn = Worn::read(context, tables, bought);
    let attacks = attacks::read(context, &inputs, bought);
    let traits = context.distinct_names("traits", "Trait");
    let focuses = context.distinct_names("focuses", "Focus");

    let tier = tier?;
    check_counts(context, tier, &traits, &focuses, &inputs.abilities);
    check_feature(context, tier);
    let quality = quality(context, tier);
    let (attribute, skill) =
        (quality_score(context, quality, "attribute"), quality_score(context, quality, "skill"));
    let stress = number(context, Rule::StressMismatch, "stress", tier, |sum, findings| {
        add_tier(sum, tier, &tier.stress, "stress", &inputs, findings)
    });
    let harms = number(context, Rule::HarmsMismatch, "harms", tier, |sum, findings| {
        add_tier(sum, tier, &tier.harms, "harms", &inputs, findings)
    });
    let armor = number(context, Rule::ArmorMismatch, "armor", tier, |sum, findings| {
        worn.add_armor(sum);
        add_tier(sum, tier, &tier.armor, "armor", &inputs, findings);
    });
    let (courage, courage_working) = courage(context, tier, &inputs, bought);
    let mut wound = Sum::new(context.explains, context.words);
    wound.add_base(tables.wound_threshold, None);
    inputs.add_grants(&mut wound, "wound_threshold");

    Some(Npc {
        traits,
        focuses,
        feature: context.record.text("feature"),
        quality: quality.map(|quality| quality.name.clone()),
        attribute,
        skill,
        scores: if context.explains { published_scores(&inputs) } else { Scores::default() },
        stress: stress.value,
        harms: harms.value,
        armor: armor.value,
        courage,
        wound_threshold: wound.value.unwrap_or(0),
        trauma_threshold: tables.wound_threshold,
        cover: worn.cover(),
        threat_pool: inputs.granted("threat_pool"),
        entry_threat: inputs.granted("entry_threat"),
        reactions: tier.reactions && inputs.abilities.removing("reactions").is_none(),
        fortune: tier
            .fortune
            .clone()
            .map(|once_per| Fortune { cost: tables.threat.fortune, once_per }),
        threat: ThreatCosts {
            reinforcement: tier.threat,
            unexpected: tier.unexpected_threat,
            escalation: tables.threat.escalation,
            feature: tables.threat.feature,
            interpose: tables.threat.interpose,
            disperse: tables.threat.disperse,
        },
        groups: tier.groups.clone(),
        leads: tier.leads,
        attacks: attacks.into(),
        wears: worn.into_pieces(),
        abilities: inputs.abilities.into_published(),
        equipment: context.record.texts("equipment"),
        loadouts: None,
        working: Working {
            stress: stress.working,
            harms: harms.working,
            armor: armor.working,
            courage: courage_working,
            wound_threshold: wound.working(),
        },
    })
}

fn check_counts(
    context: &mut CheckContext,
    tier: &Tier,
    traits: &[Text],
    focuses: &[Text],
    abilities: &Abilities,
) {
    let record = context.record;
    let ability_names: Vec<_> = abilities.active().map(|held| held.ability.name.clone()).collect();
    let lists = [
        (Rule::TraitCount, "traits", traits, tier.traits, ("Trait", "Traits")),
        (Rule::FocusCount, "focuses", focuses, tier.focuses, ("Focus", "Focuses")),
        (Rule::AbilityCount, "abilities", &ability_names, tier.abilities, ("ability", "abilities")),
    ];
    for (rule, key, names, bounds, nouns) in lists {
        let options =
            if rule == Rule::AbilityCount { abilities.held.len() - names.len() } else { 0 };
        let mut item_count = ItemCount::of(record.get(key), names.len());
        item_count.at_most -= options;
        if let Some(finding) = context.count(
            rule,
            context.span_of(key),
            item_count,
            bounds,
            || with_article(&tier.english_name),
            nouns,
        ) {
            // Swapping one item for another leaves a variant with a count that is its parent's finding.
            finding.subject(names.len().to_string());
            if matches!(names, [only] if only.contains(',') && bounds.min > 1) {
                finding.help(ONE_EACH);
            }
            if options > 0 {
                finding.note("Escalation options are not counted");
            }
        }
    }
}

fn check_feature(context: &mut CheckContext, tier: &Tier) {
    let feature = context.record.get("feature");
    let (has, help) = match (tier.feature, feature) {
        (FeatureNeed::Required, None) => {
            ("needs a", "add a flaw or a drive, as in `feature = \"Never forgives a debt\"`")
        }
        (FeatureNeed::None, Some(own))
            if own.span.file == context.anchor.file && !own.is_invalid() =>
        {
            ("has no", "take it out, or move the NPC up a tier")
        }
        (FeatureNeed::None, Some(inherited)) if !inherited.is_invalid() => {
            ("has no", "drop the inherited one with `remove = { feature = true }`")
        }
        _ => return,
    };
    context
        .findings
        .add(
            Rule::Feature,
            context.span_of("feature"),
            format!("{} {has} Feature", with_article(&tier.english_name)),
        )
        .subject(context.record.text("feature").unwrap_or_default())
        .breaks(tier.feature_span)
        .help(help);
}

fn quality<'r>(context: &mut CheckContext, tier: &'r Tier) -> Option<&'r Quality> {
    let node = context.record.get("quality")?;
    let typed = node.as_text()?;
    let quality = tier.qualities.get(typed);
    if quality.is_none() {
        context
            .findings
            .add(Rule::InvalidValue, node.span, format!("{} is not a quality", quoted(typed)))
            .help(format!("write {}", listed(tier.qualities.names().map(quoted), "or")))
            .suggest(names::nearest(typed, tier.qualities.names()));
    }
    quality
}

/// Returns an Incidental's one `attribute` or `skill`.
fn quality_score(context: &mut CheckContext, quality: Option<&Quality>, key: &str) -> Option<i32> {
    let quality = quality?;
    let derived = if key == "attribute" { quality.attribute } else { quality.skill };
    let quality_span = context.span_of("quality");
    context.stated(
        Rule::QualityMismatch,
        &format!("the {key}"),
        context.record.get(key),
        Some(derived),
        |finding| {
            finding.label(format!(
                "{} gives attribute {} and skill {}",
                quality.name, quality.attribute, quality.skill
            ));
            finding.related(quality_span, "its quality").breaks(quality.span);
        },
    )
}

/// Works out the number that may be stated under `key`, and checks the stated one.
fn number(
    context: &mut CheckContext,
    rule: Rule,
    key: &str,
    tier: &Tier,
    build: impl Fn(&mut Sum, &mut Findings),
) -> Derived {
    let count_of = if rule == Rule::HarmsMismatch { "number of " } else { "" };
    let what = std::fmt::from_fn(|f| {
        write!(f, "this {}'s {count_of}{}", tier.english_name, names::capitalized(key))
    });
    derive_and_check(context, rule, what, context.record.get(key), build)
}

/// Adds the tier's own formula for a number, and what abilities grant to it.
fn add_tier(
    sum: &mut Sum,
    tier: &Tier,
    formula: &Option<Formula>,
    grant: &str,
    inputs: &Inputs,
    findings: &mut Findings,
) {
    match formula.as_ref().map(|formula| (formula, formula.as_number())) {
        Some((formula, Some(number))) => sum.add(&tier.name, number, Some(formula.span())),
        Some((formula, None)) => inputs.add_formula(sum, formula, None, findings),
        None => {}
    }
    inputs.add_grants(sum, grant);
}

/// Returns Courage, which is `None` for N/A, and its arithmetic.
fn courage(
    context: &mut CheckContext,
    tier: &Tier,
    inputs: &Inputs,
    bought: &[Text],
) -> (Option<i32>, Text) {
    let words = context.words;
    let stated = context.record.get("courage").filter(|node| !node.is_invalid());
    let build = |sum: &mut Sum, findings: &mut Findings| {
        add_tier(sum, tier, &tier.courage, "courage", inputs, findings)
    };
    if let Some(fearless) = inputs.abilities.removing("courage") {
        let reason = words.fill("working.no_courage", &[("ability", &fearless.ability.name)]);
        // A stated number describes the NPC without its options.
        let stated = stated.filter(|_| !bought.contains(&fearless.ability.name));
        let Some((node, written)) = stated.and_then(|node| Some((node, node.as_number()?))) else {
            return (None, reason);
        };
        let finding =
            context.mismatch(Rule::CourageMismatch, "Courage", node.span, written, "\"N/A\"");
        finding
            .label("N/A is not a number, not even 0")
            .related(fearless.span, "this leaves nothing to frighten");
        return (Some(written), as_written(written, &reason, words));
    }
    if let Some(node) = stated.filter(|node| matches!(node.value, Value::Text(_))) {
        let mut sum = Sum::new(context.explains, words);
        build(&mut sum, context.findings);
        if let Some(derived) = sum.value {
            let finding =
                context.mismatch(Rule::CourageMismatch, "Courage", node.span, "N/A", derived);
            finding.note("Courage is N/A only where an ability takes it away");
            Sum::describe(build, finding);
        }
        return (None, as_written(words.get("label.not_applicable"), &sum.working(), words));
    }
    let courage = number(context, Rule::CourageMismatch, "courage", tier, build);
    (Some(courage.value), courage.working)
}

fn published_scores(inputs: &Inputs) -> Scores {
    let names = &inputs.tables.scores;
    let score = |number: usize| Score {
        key: names.keys[number].clone(),
        name: names.name(number).clone(),
        value: inputs.scores[number].value.unwrap_or(0),
        extraordinary: inputs.scores[number].extraordinary,
    };
    let attributes = names.attributes.len().min(inputs.scores.len());
    Scores {
        attributes: (0..attributes).map(score).collect(),
        skills: (attributes..inputs.scores.len()).map(score).collect(),
    }
}
