//! This module gives templates an entry, with the `rows` of each stat block in it.

use std::sync::Arc;

use bestiary_core::encounters::{Line, Participant};
use bestiary_core::{Block, Entry, Words};
use minijinja::value::{Enumerator, Object, Serde, merge_maps};
use minijinja::{Value, context};

/// Returns the `entry` variable: the entry's JSON, and its `rows`.
pub(super) fn entry_value(entry: &Entry, words: &Words) -> Value {
    let mut json = Value::from(Serde(entry));
    if let Block::Encounters(encounter) = &entry.block {
        let lines = json.get_attr("npcs").and_then(|npcs| npcs.try_iter()).into_iter().flatten();
        let lines = lines.zip(&*encounter.npcs).map(|(json, line)| line_value(json, line, words));
        let npcs = Value::from_iter(lines);
        json = merge_maps([json, context! { npcs }]);
    }
    with_rows(json, &entry.block, words)
}

/// `rows` has each section's rows under its key, and under `derived` all the rows that have a working.
fn with_rows(value: Value, block: &Block, words: &Words) -> Value {
    let (mut rows, mut derived) = (Vec::new(), Vec::new());
    for section in block.rows(words) {
        let values = Vec::from_iter(section.rows.iter().map(|row| Value::from(Serde(row))));
        let with_working = section.rows.iter().zip(&values).filter(|it| !it.0.working.is_empty());
        derived.extend(with_working.map(|(_, value)| value.clone()));
        rows.push((section.key, values));
    }
    rows.push(("derived", derived));
    Value::from_object(WithRows { json: value, rows: Value::from_pairs(rows) })
}

/// This is a stat block's JSON. Its `rows` can be looked up, but aren't listed among its keys.
#[derive(Debug)]
struct WithRows {
    json: Value,
    rows: Value,
}

impl Object for WithRows {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        match key.as_str() {
            Some("rows") => Some(self.rows.clone()),
            _ => self.json.as_object()?.get_value(key),
        }
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        self.json.as_object().map_or(Enumerator::Empty, |json| json.enumerate())
    }
}

/// Adds `rows` to the stat blocks in `json`, which is the JSON of `line`.
fn line_value(json: Value, line: &Line<Block>, words: &Words) -> Value {
    let with_block = |value: Value, who: &Participant<Block>| {
        let block = with_rows(value.get_attr("block").unwrap_or_default(), &who.block, words);
        merge_maps([value, context! { block }])
    };
    let leader = line
        .leader
        .as_ref()
        .map(|leader| with_block(json.get_attr("leader").unwrap_or_default(), leader));
    merge_maps([with_block(json, &line.who), context! { leader }])
}
