//! This module works out who has each of a ruleset's abilities, keywords, weapons and other named
//! things.
//!
//! Entries are listed by *rank*: their position in the order of names.

use std::collections::BTreeSet;
use std::iter::successors;

use bestiary_core::crews::Crew;
use bestiary_core::keywords::Keywords;
use bestiary_core::{Block, Compendium, Entry, Id, Ruleset, Tables, Text};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::push_once;
use super::things::{ThingKey, Topic, things};
use crate::index::EntryIndex;

/// One thread takes this many entries at a time.
const ENTRIES_PER_TASK: usize = 1024;

/// This has the holders of each of one ruleset's things. Under `None` it has every entry that uses
/// the ruleset.
type ByThing = FxHashMap<Option<ThingKey>, Vec<usize>>;

/// This lists, for each of a ruleset's things, the entries that have it.
#[derive(Debug, Default)]
pub(crate) struct Holders {
    by_ruleset: FxHashMap<Id, ByThing>,
    /// These are the rulesets that each one extends or is extended by, at any distance.
    relatives: FxHashMap<Id, Vec<Id>>,
    /// For each ruleset that has relatives, this has the hash of each thing's rules.
    terms: FxHashMap<Id, FxHashMap<ThingKey, u64>>,
}

impl Holders {
    pub fn new(compendium: &Compendium, by_name: &[EntryIndex]) -> Self {
        let shares = by_name.par_chunks(ENTRIES_PER_TASK).enumerate();
        let shares = shares.map(|(share, entry_indices)| {
            among(compendium, share * ENTRIES_PER_TASK, entry_indices)
        });
        let mut holders = Self::default();
        for (ruleset, things) in shares.collect::<Vec<_>>().into_iter().flatten() {
            let known = holders.by_ruleset.entry(ruleset).or_default();
            for (thing, ranks) in things {
                known.entry(thing).or_default().extend(ranks);
            }
        }
        holders.relate(compendium);
        holders
    }

    /// Returns the ranks of the entries that use `ruleset` itself.
    pub fn users(&self, ruleset: &str) -> &[usize] {
        self.under(ruleset, &None)
    }

    /// Returns the ranks of the entries that have `thing`: under `ruleset`, or under a ruleset
    /// above or below it in which the thing is the same.
    pub fn of(&self, ruleset: &str, thing: ThingKey) -> Vec<usize> {
        let terms = |ruleset: &str| self.terms.get(ruleset)?.get(&thing);
        let relatives = self.relatives.get(ruleset).into_iter().flatten().map(Id::as_str);
        let alike = relatives.filter(|other| terms(other) == terms(ruleset)).chain([ruleset]);
        let key = Some(thing.clone());
        let mut ranks: Vec<_> = alike.flat_map(|it| self.under(it, &key)).copied().collect();
        ranks.sort();
        ranks
    }

    /// Lists each thing that at least one entry has, with that entry's ruleset.
    pub fn held_things(&self) -> BTreeSet<(&Id, &ThingKey)> {
        let mut held = BTreeSet::new();
        for (ruleset, things) in &self.by_ruleset {
            held.extend(things.keys().flatten().map(|thing| (ruleset, thing)));
        }
        held
    }

    fn under(&self, ruleset: &str, thing: &Option<ThingKey>) -> &[usize] {
        self.by_ruleset.get(ruleset).and_then(|things| things.get(thing)).map_or(&[], Vec::as_slice)
    }

    fn relate(&mut self, compendium: &Compendium) {
        let parent = |ruleset: &Ruleset| compendium.ruleset(ruleset.extends.as_ref()?.as_str());
        for ruleset in &compendium.rulesets {
            for above in successors(parent(ruleset), |above| parent(above)) {
                self.relatives.entry(ruleset.id.clone()).or_default().push(above.id.clone());
                self.relatives.entry(above.id.clone()).or_default().push(ruleset.id.clone());
            }
        }
        for ruleset in compendium.rulesets.iter().filter(|it| self.relatives.contains_key(&it.id)) {
            let terms = things(ruleset).into_iter().map(|thing| (thing.key, thing.terms));
            self.terms.insert(ruleset.id.clone(), terms.collect());
        }
    }
}

/// Finds the holders among the entries at `entry_indices`, whose ranks start at `first`.
fn among(
    compendium: &Compendium,
    first: usize,
    entry_indices: &[EntryIndex],
) -> FxHashMap<Id, ByThing> {
    let mut holders = FxHashMap::<Id, ByThing>::default();
    for (rank, &entry_index) in (first..).zip(entry_indices) {
        let entry = &compendium.entries[entry_index];
        let Some(ruleset) = &entry.ruleset else { continue };
        let things = holders.entry(ruleset.clone()).or_default();
        things.entry(None).or_default().push(rank);
        let mut holds = |topic, name: &Text, crew_type: Option<&Text>| {
            push_once(things.entry(Some(ThingKey::new(topic, name, crew_type))).or_default(), rank)
        };
        visit(entry, &mut |topic, name| holds(topic, name, None));
        if let Block::Crews(crew) = &entry.block {
            visit_crew(crew, compendium.ruleset(ruleset.as_str()), &mut holds);
        }
    }
    holders
}

fn visit(entry: &Entry, holds: &mut impl FnMut(Topic, &Text)) {
    holds(Topic::Tier, &entry.kind);
    match &entry.block {
        Block::Npc(npc) => {
            for attack in npc.attacks.iter() {
                gear(Topic::Weapon, attack.weapon.as_ref(), &attack.keywords, holds);
            }
            for armor in npc.wears.iter() {
                gear(Topic::Armor, Some(&armor.name), &armor.keywords, holds);
            }
            let known = npc.abilities.iter().filter_map(|ability| ability.known_as.as_ref());
            known.for_each(|name| holds(Topic::Ability, name));
        }
        Block::Grunts(unit) => {
            for weapon in &unit.weapons {
                gear(Topic::Weapon, weapon.weapon.as_ref(), &weapon.keywords, holds);
            }
            unit.wears.iter().for_each(|armor| holds(Topic::Armor, &armor.name));
        }
        Block::Crews(_) | Block::Encounters(_) | Block::Pages { .. } => {}
    }
}

/// A crew type's own thing is also found by its name alone, unless a general thing has that name.
fn visit_crew(
    crew: &Crew,
    ruleset: Option<&Ruleset>,
    holds: &mut impl FnMut(Topic, &Text, Option<&Text>),
) {
    let Some(Tables::Crews(tables)) = ruleset.map(|ruleset| &ruleset.tables) else { return };
    holds(Topic::CrewType, &crew.r#type, None);
    for upgrade in &crew.upgrades {
        let Some(name) = &upgrade.known_as else { continue };
        holds(Topic::Upgrade, name, upgrade.owner.as_ref());
        if tables.upgrades.get(name).is_none() {
            holds(Topic::Upgrade, name, None);
        }
    }
    for ability in crew.members.iter().flat_map(|member| &member.abilities) {
        holds(Topic::Ability, &ability.name, Some(&crew.r#type));
        holds(Topic::Ability, &ability.name, None);
    }
    for name in crew.cohorts.iter().flat_map(|cohort| &cohort.types) {
        holds(Topic::CohortType, name, None);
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
