//! The fields that the pages of NPCs and encounters use. One that is left out here is slower, and no less right.

use std::sync::Arc;

use bestiary_core::encounters::{Line, Participant};
use bestiary_core::keywords::{Keyword, Keywords};
use bestiary_core::two_d20::{Ability, Armor, Attack, Escalation, Npc, Odds, Roll, Score, Working};
use bestiary_core::{Block, Entry, Id, Text};
use minijinja::Value;
use minijinja::value::Serde;

use super::{Fields, LazyList, lazy, text};

/// The field of `$of` that is called `$key`. Those after the `;` are left to serde.
macro_rules! field {
    ($of:expr, $key:expr, $($quick:ident),* $(; $($other:ident),*)?) => {
        match $key {
            $(stringify!($quick) => Some($of.$quick.to_value()),)*
            $($(stringify!($other) => Some(Serde(&$of.$other).into()),)*)?
            _ => None,
        }
    };
}

impl Fields for Arc<Entry> {
    fn field(&self, key: &str) -> Option<Value> {
        let gm_notes = || self.about.gm_notes.as_ref().map_or(Value::UNDEFINED, text);
        field!(self, key, id, kind, kind_name, ruleset, secret; waivers)
            .or_else(|| field!(self.about, key, name, description, tags; source, image))
            .or_else(|| (key == "gm_notes").then(gm_notes))
            .or_else(|| of_block(&self.block, key))
    }
}

impl Fields for Arc<Block> {
    fn field(&self, key: &str) -> Option<Value> {
        of_block(self, key)
    }
}

fn of_block(block: &Block, key: &str) -> Option<Value> {
    match block {
        _ if key == "system" => Some(block.system().into()),
        Block::Npc(npc) => of_npc(npc, key),
        Block::Encounters(encounter) => field!(encounter, key, npcs; threat),
        _ => None,
    }
}

impl Fields for Line<Block> {
    fn field(&self, key: &str) -> Option<Value> {
        let own = field!(
            self, key, count, group, leader, commanded, reinforcement, arrives, unexpected;
            as_group, allegiance, threat
        );
        own.or_else(|| self.who.field(key))
    }
}

impl Fields for Participant<Block> {
    fn field(&self, key: &str) -> Option<Value> {
        field!(self, key, id, name, heading, escalation, threat_pool, block, note)
    }
}

fn of_npc(npc: &Npc, key: &str) -> Option<Value> {
    match key {
        "attribute_scores" => Some(npc.scores.attributes.to_value()),
        "skill_scores" => Some(npc.scores.skills.to_value()),
        _ => field!(
            npc, key, traits, focuses, feature, quality, attribute, skill, stress, harms, armor,
            courage, wound_threshold, trauma_threshold, cover, threat_pool, entry_threat, reactions,
            leads, attacks, wears, abilities, equipment, working; fortune, threat, groups
        ),
    }
}

impl Fields for Attack {
    fn field(&self, key: &str) -> Option<Value> {
        field!(
            self,
            key,
            name,
            weapon,
            range,
            damage,
            working,
            roll,
            other_rolls,
            odds,
            choice,
            note
        )
        .or_else(|| (key == "type").then(|| self.r#type.name().into()))
        .or_else(|| of_option(self.option, key))
        .or_else(|| of_keywords(&self.keywords, key))
    }
}

impl Fields for Armor {
    fn field(&self, key: &str) -> Option<Value> {
        field!(self, key, name, armor, note)
            .or_else(|| of_option(self.option, key))
            .or_else(|| of_keywords(&self.keywords, key))
    }
}

impl Fields for Ability {
    fn field(&self, key: &str) -> Option<Value> {
        field!(self, key, name, known_as, text, note).or_else(|| of_option(self.option, key))
    }
}

fn of_option(option: Escalation, key: &str) -> Option<Value> {
    field!(option, key, escalation, whole_group)
}

fn of_keywords(keywords: &Keywords, key: &str) -> Option<Value> {
    match key {
        "keywords" => Some(keywords.labels().collect()),
        "keyword_details" => Some(keywords.0.to_value()),
        _ => None,
    }
}

impl Fields for Keyword {
    fn field(&self, key: &str) -> Option<Value> {
        field!(self, key, label, name, effect, text)
    }
}

impl Fields for Roll {
    fn field(&self, key: &str) -> Option<Value> {
        field!(self, key, attribute, skill, target, free_successes, difficulty)
    }
}

impl Fields for Arc<Odds> {
    fn field(&self, key: &str) -> Option<Value> {
        field!(self, key,; hit, hit_with_focus, mean_damage, harm)
    }
}

impl Fields for Score {
    fn field(&self, key: &str) -> Option<Value> {
        field!(self, key, name, value, extraordinary)
    }
}

impl Fields for Working {
    fn field(&self, key: &str) -> Option<Value> {
        field!(self, key, stress, harms, armor, courage, wound_threshold)
    }
}

trait ToValue {
    fn to_value(&self) -> Value;
}

impl<T: Fields + Clone> ToValue for T {
    fn to_value(&self) -> Value {
        lazy(self.clone())
    }
}

impl<T: Fields> ToValue for Arc<[T]> {
    fn to_value(&self) -> Value {
        Value::from_object(LazyList(self.clone()))
    }
}

impl<T: ToValue> ToValue for Vec<T> {
    fn to_value(&self) -> Value {
        Value::from_object(self.iter().map(T::to_value).collect::<Vec<_>>())
    }
}

impl<T: ToValue> ToValue for Option<T> {
    fn to_value(&self) -> Value {
        self.as_ref().map(T::to_value).into()
    }
}

impl ToValue for Text {
    fn to_value(&self) -> Value {
        text(self)
    }
}

impl ToValue for Id {
    fn to_value(&self) -> Value {
        self.as_str().into()
    }
}

impl ToValue for i32 {
    fn to_value(&self) -> Value {
        (*self).into()
    }
}

impl ToValue for bool {
    fn to_value(&self) -> Value {
        (*self).into()
    }
}
