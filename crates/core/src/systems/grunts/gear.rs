//! Weapons and armor: the ruleset's by name, or the writer's own.

use super::Rules;
use super::unit::{Armor, Weapon};
use crate::base::names;
use crate::base::wording::quoted;
use crate::diagnostic::{Findings, Rule};
use crate::syntax::Node;
use crate::systems::shared::keywords::{Gear, KeywordRules};

pub(super) fn weapon(item: &Node, rules: &Rules, findings: &mut Findings) -> Option<Weapon> {
    let Some(reference) = item.get("weapon").or(item.get("name")) else {
        if !item.has_invalid() {
            findings
                .add(Rule::MissingKey, item.span, "this weapon has no `name`")
                .help("add `name = \"…\"`");
        }
        return None;
    };
    let typed = reference.as_text()?;
    if let Some(known) = rules.weapons.get(typed) {
        return weapon_over(item, Some(known), &rules.keywords, findings);
    }
    let may_be_a_slip =
        || item.fields().len() == 1 || names::nearest(typed, rules.weapons.names()).is_some();
    if item.get("weapon").is_some() || (!has_numbers(item) && may_be_a_slip()) {
        let otherwise = "for a weapon of your own, write `{ name = \"…\", damage = 3 }`";
        findings.unknown(reference, "weapon", rules.weapons.names(), otherwise);
        return None;
    }
    own_weapon(item, &rules.keywords, findings)
}

/// A weapon that takes nothing from another.
pub(super) fn own_weapon(
    item: &Node,
    keywords: &KeywordRules,
    findings: &mut Findings,
) -> Option<Weapon> {
    if !has_numbers(item) && !item.has_invalid() {
        findings
            .add(Rule::MissingKey, item.span, format!("{} has neither `damage` nor `bonus`", quoted(item.name()?)))
            .help("add `damage = 3` for a weapon with its own Damage, or `bonus = 1` for one like a Blade");
    }
    weapon_over(item, None, keywords, findings)
}

fn has_numbers(item: &Node) -> bool {
    item.get("damage").or(item.get("bonus")).is_some()
}

fn weapon_over(
    item: &Node,
    known: Option<&Weapon>,
    rules: &KeywordRules,
    findings: &mut Findings,
) -> Option<Weapon> {
    let weapon = known.map(|known| known.name.clone());
    let renamed = item.get("weapon").and(item.text("name"));
    let damage = item.number("damage").or(known.and_then(|known| known.damage));
    let bonus = item.number("bonus").or(known.and_then(|known| known.bonus));
    let keywords = rules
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

/// `None` if its Soak can't be told.
pub(super) fn armor(item: &Node, rules: &Rules, findings: &mut Findings) -> Option<Armor> {
    let known = rules.armor.get(item.name()?);
    if known.is_none() && item.get("soak").is_none() {
        let otherwise = "for armor of your own, write `{ name = \"…\", soak = 1 }`";
        findings.unknown(item.name_node()?, "armor", rules.armor.names(), otherwise);
    }
    armor_over(item, known)
}

pub(super) fn armor_over(item: &Node, known: Option<&Armor>) -> Option<Armor> {
    Some(Armor {
        name: known.map(|known| &known.name).or(item.name())?.clone(),
        soak: item.get("soak").map_or(known.map(|known| known.soak), Node::as_number)?,
        note: item.text("note").or_else(|| known?.note.clone()),
    })
}
