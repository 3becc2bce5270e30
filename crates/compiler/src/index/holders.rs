//! Who has each of a ruleset's abilities, keywords, weapons and other named things.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use bestiary_core::keywords::Keywords;
use bestiary_core::{Block, Entry, Id, Text};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::push_once;

/// How many entries one thread takes at a time.
const SHARE: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    Ability,
    Keyword,
    Weapon,
    Armor,
    /// Named by an entry's `kind`.
    Tier,
    Upgrade,
    CrewType,
    CohortType,
}

impl Topic {
    /// By the name that templates use.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "ability" => Self::Ability,
            "keyword" => Self::Keyword,
            "weapon" => Self::Weapon,
            "armor" => Self::Armor,
            "tier" => Self::Tier,
            "upgrade" => Self::Upgrade,
            "crew_type" => Self::CrewType,
            "cohort_type" => Self::CohortType,
            _ => return None,
        })
    }
}

/// The holders of each of one ruleset's things; and under `None`, every entry that uses the ruleset.
type ByThing = FxHashMap<Option<(Topic, Text)>, Vec<usize>>;

#[derive(Debug, Default)]
pub(crate) struct Holders(FxHashMap<Id, ByThing>);

/// The maps' order follows from the entries alone.
impl Hash for Holders {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for (ruleset, things) in &self.0 {
            things.iter().for_each(|thing| (ruleset, thing).hash(state));
        }
    }
}

impl Holders {
    pub fn new(entries: &[Arc<Entry>], by_name: &[usize]) -> Self {
        let shares = by_name.par_chunks(SHARE).map(|places| Self::among(entries, places));
        let mut holders = Self::default();
        for (ruleset, things) in shares.collect::<Vec<_>>().into_iter().flat_map(|share| share.0) {
            let known = holders.0.entry(ruleset).or_default();
            things
                .into_iter()
                .for_each(|(thing, places)| known.entry(thing).or_default().extend(places));
        }
        holders
    }

    fn among(entries: &[Arc<Entry>], places: &[usize]) -> Self {
        let mut holders = Self::default();
        for &place in places {
            let entry = &entries[place];
            let Some(ruleset) = &entry.ruleset else { continue };
            let things = holders.0.entry(ruleset.clone()).or_default();
            things.entry(None).or_default().push(place);
            visit(entry, &mut |topic, name| {
                push_once(things.entry(Some((topic, name.clone()))).or_default(), place)
            });
        }
        holders
    }

    pub fn of(&self, ruleset: &str, thing: Option<(Topic, &str)>) -> &[usize] {
        let thing = thing.map(|(topic, name)| (topic, name.into()));
        self.0.get(ruleset).and_then(|things| things.get(&thing)).map_or(&[], Vec::as_slice)
    }
}

fn visit(entry: &Entry, holds: &mut impl FnMut(Topic, &Text)) {
    holds(Topic::Tier, &entry.kind);
    match &entry.block {
        Block::Npc(npc) => {
            npc.attacks.iter().for_each(|attack| {
                gear(Topic::Weapon, attack.weapon.as_ref(), &attack.keywords, holds)
            });
            npc.wears
                .iter()
                .for_each(|armor| gear(Topic::Armor, Some(&armor.name), &armor.keywords, holds));
            npc.abilities
                .iter()
                .filter_map(|ability| ability.known_as.as_ref())
                .for_each(|name| holds(Topic::Ability, name));
        }
        Block::Grunts(unit) => {
            unit.weapons.iter().for_each(|weapon| {
                gear(Topic::Weapon, weapon.weapon.as_ref(), &weapon.keywords, holds)
            });
            unit.wears.iter().for_each(|armor| holds(Topic::Armor, &armor.name));
        }
        Block::Crews(crew) => {
            holds(Topic::CrewType, &crew.r#type);
            crew.upgrades
                .iter()
                .filter_map(|upgrade| upgrade.known_as.as_ref())
                .for_each(|name| holds(Topic::Upgrade, name));
            crew.members
                .iter()
                .flat_map(|member| &member.abilities)
                .for_each(|ability| holds(Topic::Ability, &ability.name));
            crew.cohorts
                .iter()
                .flat_map(|cohort| &cohort.types)
                .for_each(|name| holds(Topic::CohortType, name));
        }
        Block::Encounters(_) | Block::Pages { .. } => {}
    }
}

fn gear(
    topic: Topic,
    name: Option<&Text>,
    keywords: &Keywords,
    holds: &mut impl FnMut(Topic, &Text),
) {
    name.into_iter().for_each(|name| holds(topic, name));
    keywords.0.iter().for_each(|keyword| holds(Topic::Keyword, &keyword.name));
}
