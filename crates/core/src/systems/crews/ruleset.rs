//! This module reads a crew ruleset's tables, and reports those that no crew could use.

use super::tables::{
    AbilityDefinition, CheckBonus, CohortRow, CohortStats, CohortType, CrewType, Job, Tables,
    Threshold,
};
use super::upgrade_definitions::{self, FoundUpgrade};
use crate::base::wording::{counted, quoted};
use crate::base::{Text, names};
use crate::diagnostic::{Findings, Rule};
use crate::schema::{Bounds, Catalog, distinct, fill, named_once};
use crate::syntax::Node;

impl Tables {
    pub(crate) fn read(ruleset: &Node, findings: &mut Findings) -> Self {
        let levels = Bounds::read(ruleset.get("levels"), findings);
        let cohort_types = Catalog::read(ruleset, "cohort_types", |name, item| {
            Some(cohort_type(name, item, findings))
        });
        let mut tables = Self {
            notice: ruleset.text("notice"),
            currency: ruleset.text("currency"),
            levels,
            bands: bands(ruleset, levels, findings),
            // A level that is listed twice brings two abilities.
            ability_levels: rising(ruleset.items_of("ability_levels"), 0, "levels", findings),
            advantage_levels: rising(ruleset.items_of("advantage_levels"), 1, "levels", findings),
            experience: thresholds(ruleset.items_of("experience"), levels, findings),
            gang_types: Bounds::read(ruleset.get("gang_types"), findings),
            expert_types: Bounds::read(ruleset.get("expert_types"), findings),
            cohort_cost: ruleset.number("cohort_cost"),
            second_type_cost: ruleset.number("second_type_cost"),
            cohort_table: cohort_table(ruleset.items_of("cohort_table"), findings),
            cohort_types,
            upgrades: Catalog::default(),
            crew_types: Catalog::default(),
            open_upgrades: !lists_upgrades(ruleset)
                && !ruleset.items_of("crew_types").iter().any(lists_upgrades),
        };
        let general = upgrade_definitions::WrittenUpgrades::of(ruleset);
        tables.upgrades = general.read(None, &tables, findings);
        tables.crew_types = Catalog::read(ruleset, "crew_types", |name, item| {
            let upgrades = upgrade_definitions::WrittenUpgrades::of(item).read(
                Some(&general),
                &tables,
                findings,
            );
            Some(crew_type(name, item, upgrades, &tables, findings))
        });
        tables
    }
}

/// Returns whether a project, rather than the built-in ruleset, wrote any of this table's Upgrades.
fn lists_upgrades(table: &Node) -> bool {
    table
        .items_of("upgrades")
        .iter()
        .flat_map(Node::fields)
        .any(|field| !field.node.span.file.is_built_in())
}

/// Returns the numbers of a list, each of which must pass the one before it by `step` or more.
pub(super) fn rising<'a>(
    nodes: impl IntoIterator<Item = &'a Node>,
    step: i32,
    what: &str,
    findings: &mut Findings,
) -> Vec<i32> {
    let numbers: Vec<_> =
        nodes.into_iter().filter_map(|node| Some((node.as_number()?, node.span))).collect();
    let fall = numbers.array_windows().find(|[(before, _), (after, _)]| after - before < step);
    if let Some(&[(before, before_span), (after, span)]) = fall {
        let must = if step > 0 { "must rise" } else { "may not fall" };
        findings
            .add(
                Rule::InvalidValue,
                span,
                format!("{after} follows {before}, but these {what} {must}"),
            )
            .related(before_span, "the one before")
            .help("put them in order, lowest first");
    }
    numbers.into_iter().map(|(number, _)| number).collect()
}

/// Reports a level that no crew can reach, unless it was set before another layer lowered the cap.
pub(super) fn check_reachable(node: &Node, level: i32, levels: Bounds, findings: &mut Findings) {
    let capped_later =
        levels.span.is_some_and(|cap| !cap.file.is_built_in() && cap.file != node.span.file);
    if let Some(max) =
        levels.max.filter(|&max| level > max && !capped_later && !node.span.file.is_built_in())
    {
        findings
            .add(
                Rule::InvalidValue,
                node.span,
                format!("this is for level {level}, but crews stop at level {max}"),
            )
            .help("correct it, or raise the `max` of `levels`");
    }
}

fn bands(ruleset: &Node, levels: Bounds, findings: &mut Findings) -> Vec<i32> {
    let bands = rising(ruleset.items_of("bands"), 1, "levels", findings);
    let first = first_level(levels);
    if let Some(list) = ruleset.get("bands").filter(|list| !list.has_invalid())
        && bands.iter().all(|&band| band > first)
    {
        findings
            .add(
                Rule::InvalidValue,
                list.span,
                format!("a crew of level {first} would be in no band"),
            )
            .help(format!("start the list with {first}"));
    }
    bands
}

/// Levels count from 1, unless a ruleset starts them higher.
pub(super) fn first_level(levels: Bounds) -> i32 {
    levels.min.max(1)
}

fn thresholds(nodes: &[Node], levels: Bounds, findings: &mut Findings) -> Vec<Threshold> {
    let first = first_level(levels);
    rising(nodes, 1, "thresholds", findings);
    if let Some(node) = nodes.first().filter(|node| node.as_number().is_some_and(|start| start > 0))
    {
        findings
            .add(
                Rule::InvalidValue,
                node.span,
                format!("the first threshold is level {first}'s, so it must be 0"),
            )
            .help("put `0, ` before it");
    }
    if let Some(last) = nodes.last() {
        check_reachable(last, first + nodes.len() as i32 - 1, levels, findings);
    }
    let by_level = (first..).zip(nodes).filter(|&(level, _)| levels.contains(level));
    by_level
        .filter_map(|(level, node)| {
            Some(Threshold { level, experience: node.as_number()?, span: node.span })
        })
        .collect()
}

fn cohort_table(rows: &[Node], findings: &mut Findings) -> Vec<CohortRow> {
    rising(rows.iter().filter_map(|row| row.get("level")), 1, "rows' levels", findings);
    let read = |row: &Node| {
        let check_bonus = row.get("check_bonus").and_then(|table| check_bonus(table, findings));
        let stats = CohortStats {
            hp: row.number("hp"),
            soak: row.number("soak"),
            check_bonus,
            scale: row.text("scale"),
        };
        Some(CohortRow {
            level: row.number("level")?,
            stats,
            note: row.text("note"),
            record: row.clone(),
        })
    };
    rows.iter().filter_map(read).collect()
}

fn check_bonus(table: &Node, findings: &mut Findings) -> Option<CheckBonus> {
    let (strong, average, weak) =
        (table.number("strong")?, table.number("average")?, table.number("weak")?);
    if strong < average || average < weak {
        findings
            .add(
                Rule::InvalidValue,
                table.span,
                format!(
                    "Strong {strong:+}, Average {average:+} and Weak {weak:+} are out of order"
                ),
            )
            .help("Strong is the highest bonus, and Weak the lowest");
    }
    Some(CheckBonus { strong, average, weak })
}

fn cohort_type(name: Text, item: &Node, findings: &mut Findings) -> CohortType {
    let skills = item.items_of("strong").iter().chain(item.items_of("weak"));
    named_once(skills, "skill", findings);
    CohortType {
        name,
        text: item.text("text"),
        strong: item.texts("strong"),
        weak: item.texts("weak"),
        note: item.text("note"),
    }
}

fn crew_type(
    name: Text,
    item: &Node,
    upgrades: Catalog<super::UpgradeDefinition>,
    tables: &Tables,
    findings: &mut Findings,
) -> CrewType {
    let mut crew_type = CrewType {
        name,
        text: item.text("text"),
        favored_job_term: item.text("favored_job_term").unwrap_or(Text::new_static("Favored Job")),
        favored_jobs: Catalog::read(item, "favored_jobs", |name, job| {
            Some(Job { name, text: job.text("text"), note: job.text("note") })
        }),
        starting_upgrades: Vec::new(),
        upgrades,
        abilities: Catalog::read(item, "abilities", |name, ability| {
            Some(ability_definition(name, ability, tables, findings))
        }),
        note: item.text("note"),
        record: item.clone(),
    };
    crew_type.starting_upgrades = starting_upgrades(&crew_type, tables, findings);
    crew_type
}

fn starting_upgrades(crew_type: &CrewType, tables: &Tables, findings: &mut Findings) -> Vec<Text> {
    let mut starting = Vec::new();
    for node in crew_type.record.items_of("starting_upgrades") {
        let Some(typed) = node.as_text() else { continue };
        if let Some(found) =
            FoundUpgrade::among(typed, [&crew_type.upgrades, &tables.upgrades], tables)
        {
            if found.check_cohort_type(node, tables, findings) {
                starting.push((names::fold(&found.name()), node, found.name()));
            }
        } else {
            let known = crew_type.upgrades.names().chain(tables.upgrades.names());
            let otherwise = "list it among the general `upgrades`, or among this crew type's";
            findings.unknown(node, &format!("Upgrade for {}", crew_type.name), known, otherwise);
        }
    }
    distinct(starting, "Starting Upgrade", findings)
}

fn ability_definition(
    name: Text,
    item: &Node,
    tables: &Tables,
    findings: &mut Findings,
) -> AbilityDefinition {
    let (text, level, advantage) =
        (item.text("text"), item.number("level"), item.items_of("advantage"));
    if let (Some(node), Some(level)) = (item.get("level"), level) {
        check_reachable(node, level, tables.levels, findings);
    }
    let steps = tables.advantage_levels.len() + 1;
    if let Some(extra) = advantage.get(steps) {
        findings
            .add(
                Rule::InvalidValue,
                extra.span,
                format!("Advantage has at most {}", counted(steps, "step", "steps")),
            )
            .help("give one number to start with, and one for each of `advantage_levels`");
    }
    if item.get("advantage").is_none() && text.as_ref().is_some_and(|text| text.contains("{x}")) {
        findings
            .add(
                Rule::MissingKey,
                item.span,
                format!("the text of {} uses `{{x}}`, but it has no `advantage`", quoted(&name)),
            )
            .help("add `advantage = 1`, or `advantage = [1, 2, 3]` if it grows");
    }
    AbilityDefinition {
        name,
        text: text.map(|text| fill(&text, "X", "")),
        level,
        advantage: rising(advantage, 0, "steps of Advantage", findings),
        note: item.text("note"),
        record: item.clone(),
    }
}
