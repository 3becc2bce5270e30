//! This module derives a Grunt or a Squad, and checks it against its ruleset.

use super::unit::{Armor, Pool, Strength, Unit, Working};
use super::{Tables, gear};
use crate::base::wording::quoted;
use crate::base::{Text, Words, names};
use crate::diagnostic::{Edit, Fix, Rule};

use crate::systems::shared::{CheckContext, ItemCount};

/// A waiver allows a Squad of any size, but a table of thousands of rows helps nobody.
const LARGEST_TABULATED: i32 = 30;

pub(crate) fn check(context: &mut CheckContext, tables: &Tables, is_squad: bool) -> Unit {
    let record = context.record;
    let (rating, size) =
        if is_squad { (None, record.number("size")) } else { (record.number("rating"), None) };
    let ability = rating.or(size).unwrap_or(0);
    let floor = if is_squad {
        context.range(Rule::SquadSize, record.get("size"), tables.size, "this Squad's size");
        Some(tables.squad_defense)
    } else {
        let is_usable = context.range(
            Rule::GruntRating,
            record.get("rating"),
            tables.rating,
            "this Grunt's Rating",
        );
        rating.filter(|_| is_usable)
    };
    let default = rating.unwrap_or(tables.squad_defense);
    let skills = skills(context, tables);
    let (wears, soak, soak_working) = soak(context, tables);
    let sizes = size.filter(|_| context.explains).into_iter().flat_map(sizes_down_from);
    let pools_by_size = sizes
        .map(|size| Strength { size, pools: pools(&skills, size), routable: size == 1 })
        .collect();
    let defense = defense(context, tables, floor, is_squad).unwrap_or(default);
    Unit {
        rating,
        size,
        max_size: size.and(tables.size.max),
        defense,
        soak,
        skills: skills.iter().map(|(name, rating)| (name.to_lowercase().into(), *rating)).collect(),
        ability,
        pools: pools(&skills, ability),
        pools_by_size,
        weapons: record
            .items_of("weapons")
            .iter()
            .filter_map(|item| gear::weapon(item, tables, context.findings))
            .collect(),
        wears,
        working: Working {
            defense: context.explain(|words| defense_working(defense, default, is_squad, words)),
            soak: soak_working,
        },
    }
}

fn skills(context: &mut CheckContext, tables: &Tables) -> Vec<(Text, i32)> {
    let fields = context.record.fields_of("skills");
    let mut skills = Vec::with_capacity(fields.len());
    for field in fields {
        let Some(rating) = field.node.as_number() else { continue };
        if !tables.skill_rating.contains(rating) {
            let what = format!("the Skill {}", quoted(&field.key));
            context.range(Rule::SkillRating, Some(&field.node), tables.skill_rating, &what);
        }
        skills.push((names::capitalized(&field.key), rating));
    }
    let (span, item_count) =
        (context.span_of("skills"), ItemCount::of(context.record.get("skills"), skills.len()));
    let finding = context.count(
        Rule::SkillCount,
        span,
        item_count,
        tables.skill_count,
        || "a Grunt or a Squad".into(),
        ("Skill", "Skills"),
    );
    if let Some(finding) = finding {
        finding
            .subject(skills.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", "));
    }
    skills
}

fn pools(skills: &[(Text, i32)], ability: i32) -> Vec<Pool> {
    skills
        .iter()
        .map(|(name, skill)| Pool {
            name: name.clone(),
            ability,
            skill: *skill,
            dice: ability + skill,
        })
        .collect()
}

fn sizes_down_from(size: i32) -> impl Iterator<Item = i32> {
    std::iter::once(size).chain((1..size.min(LARGEST_TABULATED)).rev())
}

/// Returns the Defense that is written, if any.
fn defense(
    context: &mut CheckContext,
    tables: &Tables,
    floor: Option<i32>,
    is_squad: bool,
) -> Option<i32> {
    let node = context.record.get("defense")?;
    let written = node.as_number()?;
    if let Some(floor) = floor.filter(|&floor| written < floor) {
        let least =
            if is_squad { "a Squad's is at least" } else { "a Grunt's is at least its Rating," };
        let rating = context.span_of("rating");
        let finding = context.findings.add(
            Rule::DefenseFloor,
            node.span,
            format!("Defense is {written}, but {least} {floor}"),
        );
        finding.help(format!("write {floor} or more, or leave it out and it is {floor}")).fix(
            Fix::guess(format!("write {floor}"), vec![Edit::new(node.span, floor.to_string())]),
        );
        if is_squad {
            finding.breaks(tables.squad_defense_span);
        } else {
            finding.related(rating, format!("Rating {floor}"));
        }
    }
    Some(written)
}

fn defense_working(defense: i32, default: i32, is_squad: bool, words: &Words) -> String {
    let source = if is_squad { "working.squad_default" } else { "working.rating" };
    let usual = words.fill(source, &[("defense", &default)]);
    if defense == default {
        return usual.into();
    }
    words.fill("working.defense_set", &[("defense", &defense), ("usual", &usual)]).into()
}

/// Returns the armor, the Soak to publish, and where that comes from.
fn soak(context: &mut CheckContext, tables: &Tables) -> (Option<Armor>, i32, String) {
    let items = context.record.items_of("wears");
    let mut pieces: Vec<_> =
        items.iter().map(|item| gear::armor(item, tables, context.findings)).collect();
    if let [first, second, ..] = items {
        context
            .findings
            .add(
                Rule::InvalidValue,
                second.span,
                "a Grunt or a Squad wears only one piece of armor",
            )
            .related(first.span, "it already wears this")
            .help("keep one, or write them as a single piece: `{ name = \"…\", soak = 2 }`");
        pieces.clear();
    }
    let armor = pieces.pop().flatten();
    let unarmored = items.is_empty() && !context.record.is_unreadable("wears");
    let derived = armor.as_ref().map(|armor| armor.soak).or(unarmored.then_some(0));
    let working = |words: &Words| match &armor {
        Some(armor) => format!("{} = {}", armor.name, armor.soak),
        None => format!("{} = 0", words.get("working.no_armor")),
    };
    let soak = context.stated(
        Rule::SoakMismatch,
        "Soak",
        context.record.get("soak"),
        derived,
        |finding| {
            finding.label(working(Words::english()));
            if let Some(item) = items.first() {
                finding.related(item.span, "its armor");
            }
        },
    );
    let working = context.explain(working);
    (armor, soak.unwrap_or(0), working)
}
