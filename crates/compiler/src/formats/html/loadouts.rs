//! This module writes an NPC's stats with each mix of its Escalation options, as changes to its
//! usual stats.
//!
//! `Roles.withOptions` puts the stats together again.

use std::collections::BTreeMap;

use bestiary_core::Text;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::Value;

/// This has the mixes of one NPC. Many of them share a new value, which is written once.
#[derive(Default, Serialize)]
pub(super) struct LoadoutTable {
    loadouts: Vec<Loadout>,
    values: Vec<Value>,
    #[serde(skip)]
    positions: FxHashMap<Value, usize>,
}

/// A loadout is one mix of options, and what it changes.
#[derive(Serialize)]
struct Loadout {
    bought: Vec<Text>,
    changes: BTreeMap<String, Change>,
}

/// This is the new value of one field of the stats, by its position in `values`.
#[derive(Serialize)]
#[serde(untagged)]
enum Change {
    Whole(usize),
    Items(Vec<usize>),
}

impl LoadoutTable {
    pub fn add(&mut self, bought: Vec<Text>, usual: &Value, stats: Value) {
        let Value::Object(fields) = stats else { return };
        let mut changes = BTreeMap::new();
        for (field, value) in fields.into_iter().filter(|(field, value)| usual[field] != *value) {
            let change = match value {
                Value::Array(items) => {
                    Change::Items(items.into_iter().map(|item| self.position(item)).collect())
                }
                value => Change::Whole(self.position(value)),
            };
            changes.insert(field, change);
        }
        self.loadouts.push(Loadout { bought, changes });
    }

    fn position(&mut self, value: Value) -> usize {
        *self.positions.entry(value).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() - 1
        })
    }
}
