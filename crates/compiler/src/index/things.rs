//! This module lists the things that a ruleset names and that entries can have: abilities, weapons,
//! Upgrades and so on.

use bestiary_core::keywords::KeywordTable;
use bestiary_core::{Ruleset, Tables, Text, crews};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

/// A topic is a sort of thing that entries can have, such as an ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Topic {
    Ability,
    Keyword,
    Weapon,
    Armor,
    /// A tier is named by an entry's `kind`.
    Tier,
    Upgrade,
    CrewType,
    CohortType,
}

impl Topic {
    const NAMES: [(Self, &str); 8] = [
        (Self::Ability, "ability"),
        (Self::Keyword, "keyword"),
        (Self::Weapon, "weapon"),
        (Self::Armor, "armor"),
        (Self::Tier, "tier"),
        (Self::Upgrade, "upgrade"),
        (Self::CrewType, "crew_type"),
        (Self::CohortType, "cohort_type"),
    ];

    /// Finds a topic by the name that templates use.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(_, known)| *known == name).map(|(topic, _)| *topic)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(topic, _)| *topic == self).map_or("", |(_, name)| name)
    }
}

/// This key tells apart the things of one ruleset.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ThingKey {
    pub topic: Topic,
    pub name: Text,
    /// Several crew types may each have their own thing of one name.
    pub crew_type: Option<Text>,
}

impl ThingKey {
    pub fn new(topic: Topic, name: &Text, crew_type: Option<&Text>) -> Self {
        Self { topic, name: name.clone(), crew_type: crew_type.cloned() }
    }
}

/// This is one thing as a ruleset has it.
pub(crate) struct Thing<'a> {
    pub key: ThingKey,
    pub label: &'a Text,
    /// This is its description, in Markdown.
    pub text: Option<&'a Text>,
    /// This is a hash of its rules. It is the same in a ruleset that inherits the thing unchanged.
    pub terms: u64,
}

impl<'a> Thing<'a> {
    fn new(topic: Topic, name: &'a Text, text: Option<&'a Text>, terms: &impl Serialize) -> Self {
        let terms = xxh3_64(&serde_json::to_vec(terms).expect("every key is text"));
        Self { key: ThingKey::new(topic, name, None), label: name, text, terms }
    }

    fn upgrade(upgrade: &'a crews::UpgradeDefinition) -> Self {
        let text = upgrade.tiers.first().and_then(|tier| tier.text.as_ref());
        Self::new(Topic::Upgrade, &upgrade.name, text, upgrade)
    }
}

/// Lists a ruleset's things in the order of its reference page. A tier or a crew type is the same
/// one for as long as it keeps its name, whatever else a ruleset changes in it.
pub(crate) fn things(ruleset: &Ruleset) -> Vec<Thing<'_>> {
    use Topic::{Ability, Armor, CohortType, CrewType, Tier, Weapon};
    let mut things = Vec::new();
    match &ruleset.tables {
        Tables::TwoD20(tables) => {
            for tier in tables.tiers.iter() {
                let thing = Thing::new(Tier, &tier.kind, tier.text.as_ref(), &tier.kind_name);
                things.push(Thing { label: &tier.kind_name, ..thing });
            }
            let (abilities, weapons) = (tables.abilities.iter(), tables.weapons.iter());
            things.extend(abilities.map(|it| Thing::new(Ability, &it.name, Some(&it.text), it)));
            things.extend(keywords(&tables.keywords));
            things.extend(weapons.map(|it| Thing::new(Weapon, &it.name, it.note.as_ref(), it)));
            let armor = tables.armor.iter();
            things.extend(armor.map(|it| Thing::new(Armor, &it.name, it.note.as_ref(), it)));
        }
        Tables::Grunts(tables) => {
            let (weapons, armor) = (tables.weapons.iter(), tables.armor.iter());
            things.extend(keywords(&tables.keywords));
            things.extend(weapons.map(|it| Thing::new(Weapon, &it.name, it.note.as_ref(), it)));
            things.extend(armor.map(|it| Thing::new(Armor, &it.name, it.note.as_ref(), it)));
        }
        Tables::Crews(tables) => {
            for it in tables.cohort_types.iter() {
                things.push(Thing::new(CohortType, &it.name, it.text.as_ref(), it));
            }
            things.extend(tables.upgrades.iter().map(Thing::upgrade));
            for crew_type in tables.crew_types.iter() {
                things.push(Thing::new(CrewType, &crew_type.name, crew_type.text.as_ref(), &()));
                let abilities = crew_type.abilities.iter();
                let abilities =
                    abilities.map(|it| Thing::new(Ability, &it.name, it.text.as_ref(), it));
                for mut own in crew_type.upgrades.iter().map(Thing::upgrade).chain(abilities) {
                    own.key.crew_type = Some(crew_type.name.clone());
                    things.push(own);
                }
            }
        }
    }
    things
}

fn keywords(tables: &KeywordTable) -> impl Iterator<Item = Thing<'_>> {
    tables.catalog.iter().map(|it| Thing::new(Topic::Keyword, &it.name, it.text.as_ref(), it))
}
