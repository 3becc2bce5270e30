//! A crew's members: their shared level, and their Special Abilities.

use super::check::{Standing, off_the_list};
use super::crew::{Member, SpecialAbility};
use super::levels::{self, Level};
use super::tables::{AbilityRule, CrewType, Rules};
use crate::base::wording::{counted, listed, quoted};
use crate::base::{Text, Words, names};
use crate::diagnostic::Rule;
use crate::schema::{distinct, fill};
use crate::syntax::Node;
use crate::systems::shared::{CheckContext, Tally};

pub(super) fn check(context: &mut CheckContext, standing: Standing) -> Vec<Member> {
    let members = named_once(context, context.record, "members", "member");
    members.into_iter().map(|(name, item)| member(context, name, item, standing)).collect()
}

/// The items of the list at `table.key`, by name. Repeats are reported and left out.
pub(super) fn named_once<'a>(
    context: &mut CheckContext,
    table: &'a Node,
    key: &str,
    noun: &str,
) -> Vec<(&'a Text, &'a Node)> {
    let named = table.items_of(key).iter().filter_map(|item| Some((item.name()?, item)));
    distinct(
        named.map(|(name, item)| (names::fold(name), item, (name, item))).collect(),
        noun,
        context.findings,
    )
}

/// "one each at levels 1, 4 and 8 = 3".
pub(super) fn working(rules: &Rules, level: i32, words: &Words) -> String {
    let reached = levels::reached(&rules.ability_levels, level);
    let reason = match reached {
        [] => "working.no_abilities",
        [_] => "working.one_ability",
        _ => "working.abilities",
    };
    let levels = listed(reached, words.get("working.and"));
    format!("{} = {}", words.fill(reason, &[("levels", &levels)]), reached.len())
}

fn member(context: &mut CheckContext, name: &Text, item: &Node, standing: Standing) -> Member {
    let level = standing.level;
    let what = format!("the level of {}", quoted(name));
    let stated = context.stated(
        Rule::MemberLevel,
        &what,
        item.get("level"),
        level.stands.then_some(level.value),
        |finding| {
            level.cite(finding).label("every member is at the crew's level, a newcomer too");
        },
    );
    let picks = named_once(context, item, "abilities", "Special Ability");
    if level.stands {
        check_count(context, name, item, Tally::of(item.get("abilities"), picks.len()), standing);
    }
    Member {
        name: name.clone(),
        level: stated.unwrap_or(level.value),
        abilities: picks
            .into_iter()
            .map(|(typed, pick)| ability(context, typed, pick, standing))
            .collect(),
        note: item.text("note"),
    }
}

fn check_count(
    context: &mut CheckContext,
    name: &Text,
    item: &Node,
    tally: Tally,
    Standing { rules, level, .. }: Standing,
) {
    let due = rules.abilities_per_member(level.value) as usize;
    let (has, change) = match tally {
        Tally { sure, .. } if sure > due => (sure, "take out"),
        Tally { at_most, .. } if at_most < due => (at_most, "pick"),
        _ => return,
    };
    let abilities = |count| counted(count, "Special Ability", "Special Abilities");
    let span = item.get("abilities").unwrap_or(item).span;
    let message = format!(
        "{} has {}, but a member of level {} has {due}",
        quoted(name),
        abilities(has),
        level.value
    );
    level
        .cite(context.findings.add(Rule::MemberAbilities, span, message))
        .label(working(rules, level.value, Words::english()))
        .help(format!("{change} {}", abilities(has.abs_diff(due))));
}

fn ability(
    context: &mut CheckContext,
    typed: &Text,
    item: &Node,
    Standing { rules, crew_type, level }: Standing,
) -> SpecialAbility {
    let rule = crew_type.and_then(|crew_type| ability_rule(context, item, crew_type, level));
    let steps = rule.map_or(&[][..], |rule| &rule.advantage);
    let step = levels::reached(&rules.advantage_levels, level.value).len();
    let advantage = steps.get(step).or(steps.last()).copied();
    let mut later = rules.advantage_levels.iter().zip(steps.iter().skip(1)).skip(step);
    let text = item.text("text").or_else(|| rule?.terms.text("text"));
    SpecialAbility {
        name: rule.map_or(typed, |rule| &rule.name).clone(),
        text: text.map(|text| {
            advantage.map_or(text.clone(), |advantage| fill(&text, &advantage.to_string(), ""))
        }),
        level: rule.and_then(|rule| rule.level),
        advantage,
        grows_at: later
            .find(|&(&at, &grown)| Some(grown) > advantage && rules.levels.contains(at))
            .map(|(&at, _)| at),
        note: item.text("note").or_else(|| rule?.note.clone()),
    }
}

fn ability_rule<'a>(
    context: &mut CheckContext,
    item: &Node,
    crew_type: &'a CrewType,
    level: Level,
) -> Option<&'a AbilityRule> {
    let (typed, span) = (item.name()?, item.name_node()?.span);
    let Some(rule) = crew_type.abilities.get(typed) else {
        if !crew_type.abilities.is_empty() {
            let message =
                format!("{} is not a Special Ability of {}", quoted(typed), crew_type.name);
            let finding = context.findings.add(Rule::MemberAbilities, span, message);
            off_the_list(
                finding,
                typed,
                crew_type.abilities.names(),
                crew_type.terms.get("abilities"),
            );
        }
        return None;
    };
    if let Some(minimum) = rule.level.filter(|&minimum| level.is_below(minimum)) {
        let message = format!(
            "{} needs Crew Level {minimum}, but this crew is level {}",
            quoted(&rule.name),
            level.value
        );
        let finding = level.cite(context.findings.add(Rule::AbilityLevel, span, message));
        finding.help(format!("pick another until the crew reaches level {minimum}"));
        rule.terms.get("level").inspect(|node| _ = finding.breaks(node.span));
    }
    Some(rule)
}
