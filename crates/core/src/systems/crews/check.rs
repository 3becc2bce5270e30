//! This module derives a crew from its level and type, and checks it against its ruleset.

use std::fmt::Display;

use super::crew::{Cohort, Cost, Crew, Purchase, Upgrade, Working};
use super::levels::{self, Level};
use super::tables::{CrewType, Job, Tables};
use super::upgrades::HeldUpgrade;
use super::{cohorts, members, upgrades};
use crate::base::wording::{listed, quoted};
use crate::base::{Text, Words, names};
use crate::diagnostic::Rule;
use crate::schema::Catalog;
use crate::syntax::Node;
use crate::systems::shared::CheckContext;

/// Every part of a crew is checked against this ruleset, crew type and level.
#[derive(Clone, Copy)]
pub(super) struct CrewContext<'a> {
    pub tables: &'a Tables,
    /// This is `None` when the type is unreadable or unknown. Then what depends on it goes
    /// unchecked.
    pub crew_type: Option<&'a CrewType>,
    pub level: Level,
}

pub(crate) fn check(context: &mut CheckContext, tables: &Tables) -> Crew {
    let (crew_type, level) = (crew_type(context, tables), level(context, tables));
    let crew = CrewContext { tables, crew_type, level };
    check_experience(context, tables, level);
    let job = favored_job(context, crew_type);
    let upgrades = upgrades::check(context, crew);
    let members = members::check(context, crew);
    let cohorts = cohorts::check(context, crew, &upgrades);
    let cost = if context.explains {
        cost(tables, &upgrades, &cohorts, context.words)
    } else {
        Cost::default()
    };

    let (record, level) = (context.record, level.value);
    let band = tables.band(level);
    let ahead = |next: &i32| tables.levels.contains(*next);
    Crew {
        r#type: crew_type.map(|it| it.name.clone()).unwrap_or_default(),
        type_text: crew_type.and_then(|it| it.text.clone()),
        level,
        band,
        experience: record.number("experience"),
        next_experience: tables.threshold(level + 1).map(|threshold| threshold.experience),
        abilities_per_member: tables.abilities_per_member(level),
        next_ability_level: levels::next(&tables.ability_levels, level).filter(ahead),
        next_band_level: levels::next(&tables.bands, level).filter(ahead),
        favored_job: job.map(|job| job.name.clone()).or(record.text("favored_job")),
        favored_job_term: crew_type.map(|it| it.favored_job_term.clone()).unwrap_or_default(),
        favored_job_text: job.and_then(|job| job.text.clone()),
        lair: record.text("lair"),
        patron: record.text("patron"),
        training: upgrades.iter().filter_map(|held| held.tier?.trains.clone()).collect(),
        upgrades: upgrades.into_iter().map(|held| held.upgrade).collect(),
        members,
        cohorts,
        notice: tables.notice.clone(),
        working: Working {
            band: context.explain(|words| {
                words.fill("working.band", &[("level", &level), ("band", &band)]).into()
            }),
            abilities_per_member: context.explain(|words| members::working(tables, level, words)),
            cost: context.explain(|words| cost_working(&cost, words)),
        },
        cost,
    }
}

fn crew_type<'a>(context: &mut CheckContext, tables: &'a Tables) -> Option<&'a CrewType> {
    let node = context.record.get("type")?;
    let known = tables.crew_types.get(node.as_text()?);
    if known.is_none() {
        let otherwise = "declare it under `[[crew_types]]` in a ruleset of your own";
        context.findings.unknown(node, "crew type", tables.crew_types.names(), otherwise);
    }
    known
}

fn level(context: &mut CheckContext, tables: &Tables) -> Level {
    let node = context.record.get("level");
    Level {
        value: node.and_then(Node::as_number).unwrap_or(tables.levels.min),
        span: context.span_of("level"),
        is_usable: context.range(Rule::CrewLevel, node, tables.levels, "this crew's level"),
    }
}

fn check_experience(context: &mut CheckContext, tables: &Tables, level: Level) {
    let Some(node) = context.record.get("experience").filter(|_| level.is_usable) else { return };
    let Some(pool) = node.as_number() else { return };
    let Some(this) = tables.threshold(level.value) else {
        return missing_table(
            context,
            node,
            "Experience",
            &format!("`experience` threshold for level {}", level.value),
        );
    };
    let (missed, verb) = match tables.threshold(level.value + 1) {
        _ if pool < this.experience => (this, "takes"),
        Some(next) if pool >= next.experience => (next, "comes at"),
        _ => return,
    };
    let message = format!("a crew of level {} can't have {pool} Experience", level.value);
    let finding = context.findings.add(Rule::ExperienceMismatch, node.span, message);
    level
        .point_at(finding)
        .label(format!("level {} {verb} {}", missed.level, missed.experience))
        .breaks(missed.span);
    if let Some(earned) = tables.experience.iter().rfind(|threshold| threshold.experience <= pool) {
        finding.help(format!(
            "{pool} Experience makes it level {}; correct one of the two",
            earned.level
        ));
    }
}

/// Warns that the stated value at `node` can't be checked, for lack of `table`.
pub(super) fn missing_table(context: &mut CheckContext, node: &Node, what: &str, table: &str) {
    context
        .findings
        .add(
            Rule::MissingTable,
            node.span,
            format!("{what} can't be checked, because the ruleset has no {table}"),
        )
        .label("published as written")
        .help("type the table into a ruleset of your own, with `extends = \"crews\"`");
}

fn favored_job<'a>(context: &mut CheckContext, crew_type: Option<&'a CrewType>) -> Option<&'a Job> {
    let Some(node) = context.record.get("favored_job") else {
        let help = match crew_type.filter(|it| !it.favored_jobs.is_empty()) {
            Some(it) => {
                format!("add `favored_job`, with one of {}", listed(it.favored_jobs.names(), "or"))
            }
            None => "add `favored_job = \"…\"`".into(),
        };
        context
            .findings
            .add(Rule::FavoredJob, context.anchor, "this crew has no Favored Job")
            .help(help);
        return None;
    };
    let CrewType { name, favored_jobs, favored_job_term, record, .. } = crew_type?;
    let what = format_args!("is not a {favored_job_term} of {name}");
    choose(context, Rule::FavoredJob, node, favored_jobs, record.items_of("favored_jobs"), what)
}

/// Looks up the name at `node` among those that a ruleset allows, which it writes in `list`. An
/// empty list allows any name. Otherwise an unlisted one is reported, with `complaint` after it.
pub(super) fn choose<'r, T>(
    context: &mut CheckContext,
    rule: Rule,
    node: &Node,
    allowed: &'r Catalog<T>,
    list: &[Node],
    complaint: impl Display,
) -> Option<&'r T> {
    let typed = node.as_text()?;
    let chosen = allowed.get(typed);
    if chosen.is_none() && !allowed.is_empty() {
        let finding =
            context.findings.add(rule, node.span, format!("{} {complaint}", quoted(typed)));
        finding
            .help(format!("choose {}", listed(allowed.names(), "or")))
            .suggest(names::nearest(typed, allowed.names()));
        // A whole list may fill a screen, so its first item stands for it.
        if let Some(first) = list.first().and_then(Node::name_node) {
            finding.related(first.span, "the list starts here");
        }
    }
    chosen
}

fn cost(tables: &Tables, upgrades: &[HeldUpgrade], cohorts: &[Cohort], words: &Words) -> Cost {
    let bought = upgrades
        .iter()
        .map(|held| &held.upgrade)
        .filter(|upgrade| !upgrade.starting || upgrade.tier > 1);
    let mut purchases: Vec<_> = bought
        .map(|upgrade| Purchase { name: purchase_name(upgrade, words), cost: upgrade.cost })
        .collect();
    for cohort in cohorts {
        purchases.push(Purchase {
            name: words.fill("working.cohort", &[("name", &cohort.name)]).into(),
            cost: tables.cohort_cost.map(i64::from),
        });
        purchases.extend(cohort.types.iter().skip(1).map(|second| {
            Purchase {
                name: words
                    .fill("working.second_type", &[("name", &cohort.name), ("type", second)])
                    .into(),
                cost: tables.second_type_cost.map(i64::from),
            }
        }));
    }
    Cost {
        total: purchases.iter().map(|purchase| purchase.cost).sum(),
        currency: tables.currency.clone(),
        purchases,
    }
}

/// Names an Upgrade with its tier and its choices, as in "Workshop (tier 2, boats)".
fn purchase_name(Upgrade { name, tier, choices, .. }: &Upgrade, words: &Words) -> String {
    let tier = (*tier > 1).then(|| words.fill("working.upgrade_tier", &[("tier", tier)]));
    let details: Vec<Text> = tier.into_iter().chain(choices.iter().cloned()).collect();
    if details.is_empty() { name.to_string() } else { format!("{name} ({})", details.join(", ")) }
}

fn cost_working(cost: &Cost, words: &Words) -> String {
    let unknown = words.get("working.unknown");
    let shown = |cost: Option<i64>| cost.map_or(unknown.into(), |cost| cost.to_string());
    let terms: Vec<_> = cost
        .purchases
        .iter()
        .map(|purchase| format!("{} {}", purchase.name, shown(purchase.cost)))
        .collect();
    if terms.is_empty() {
        String::new()
    } else {
        format!("{} = {}", terms.join(" + "), shown(cost.total))
    }
}
