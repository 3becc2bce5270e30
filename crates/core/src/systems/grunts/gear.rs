//! This module reads weapons and armor, which are the ruleset's or the writer's own.

use super::Tables;
use super::unit::{Armor, Weapon};

use crate::base::wording::quoted;
use crate::diagnostic::{Findings, Rule};
use crate::syntax::Node;
use crate::systems::shared::GearLookup;
use crate::systems::shared::keywords::{Gear, KeywordTable};

const WEAPONS: GearLookup = GearLookup {
    noun: "weapon",
    own_keys: &["damage", "bonus"],
    help: "for a weapon of your own, write `{ name = \"…\", damage = 3 }`",
};
const ARMOR: GearLookup = GearLookup {
    noun: "armor",
    own_keys: &["soak"],
    help: "for armor of your own, write `{ name = \"…\", soak = 1 }`",
};

pub(super) fn weapon(item: &Node, tables: &Tables, findings: &mut Findings) -> Option<Weapon> {
    if item.name_node().is_none() && !item.has_invalid() {
        findings
            .add(Rule::MissingKey, item.span, "this weapon has no `name`")
            .help("add `name = \"…\"`");
    }
    match WEAPONS.find(item, item.fields().len() == 1, &tables.weapons, findings)? {
        None => own_weapon(item, &tables.keywords, findings),
        known => weapon_over(item, known, &tables.keywords, findings),
    }
}

/// Reads a weapon that is not based on one of the ruleset's.
pub(super) fn own_weapon(
    item: &Node,
    keywords: &KeywordTable,
    findings: &mut Findings,
) -> Option<Weapon> {
    if item.get("damage").or(item.get("bonus")).is_none() && !item.has_invalid() {
        findings
            .add(Rule::MissingKey, item.span, format!("{} has neither `damage` nor `bonus`", quoted(item.name()?)))
            .help("add `damage = 3` for a weapon with its own Damage, or `bonus = 1` for one like a Blade");
    }
    weapon_over(item, None, keywords, findings)
}

fn weapon_over(
    item: &Node,
    known: Option<&Weapon>,
    tables: &KeywordTable,
    findings: &mut Findings,
) -> Option<Weapon> {
    let weapon = known.map(|known| known.name.clone());
    let renamed = item.get("weapon").and(item.text("name"));
    let damage = item.number("damage").or(known.and_then(|known| known.damage));
    let bonus = item.number("bonus").or(known.and_then(|known| known.bonus));
    let keywords = tables
        .of(item, Gear::Weapon, findings)
        .or_else(|| Some(known?.keywords.clone()))
        .unwrap_or_default();
    let numbers =
        [damage.map(|damage| format!("Damage {damage}")), bonus.map(|bonus| format!("{bonus:+}"))];
    let profile: Vec<&str> =
        numbers.iter().flatten().map(String::as_str).chain(keywords.labels()).collect();
    Some(Weapon {
        name: renamed.or(weapon.clone()).or(item.text("name"))?,
        weapon,
        damage,
        bonus,
        profile: profile.join(", "),
        keywords,
        note: item.text("note").or_else(|| known?.note.clone()),
    })
}

/// Reads a piece of armor, or returns `None` if its Soak is unknown.
pub(super) fn armor(item: &Node, tables: &Tables, findings: &mut Findings) -> Option<Armor> {
    armor_over(item, ARMOR.find(item, true, &tables.armor, findings)?)
}

pub(super) fn armor_over(item: &Node, known: Option<&Armor>) -> Option<Armor> {
    Some(Armor {
        name: known.map(|known| &known.name).or(item.name())?.clone(),
        soak: item.get("soak").map_or(known.map(|known| known.soak), Node::as_number)?,
        note: item.text("note").or_else(|| known?.note.clone()),
    })
}
