//! This module gives templates an entry, with the `rows` of each stat block in it.

use bestiary_core::encounters::{Line, Participant};
use bestiary_core::{Block, Entry, Words};
use minijinja::value::{Serde, merge_maps};
use minijinja::{Value, context};

/// Returns the `entry` variable: the entry's JSON, and its `rows`.
pub(super) fn entry_value(entry: &Entry, words: &Words) -> Value {
    let value = with_rows(Serde(entry).into(), &entry.block, words);
    let Block::Encounters(encounter) = &entry.block else { return value };
    let npcs = Value::from_iter(encounter.npcs.iter().map(|line| line_value(line, words)));
    merge_maps([value, context! { npcs }])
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
    merge_maps([value, context! { rows => Value::from_pairs(rows) }])
}

fn line_value(line: &Line<Block>, words: &Words) -> Value {
    let with_block = |value: Value, who: &Participant<Block>| {
        let block = with_rows(value.get_attr("block").unwrap_or_default(), &who.block, words);
        merge_maps([value, context! { block }])
    };
    let leader = line.leader.as_ref().map(|leader| with_block(Serde(leader).into(), leader));
    merge_maps([with_block(Serde(line).into(), &line.who), context! { leader }])
}
