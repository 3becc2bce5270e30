//! This module writes what the scripts search, filter and compare. Each file is a script, since a
//! page opened from disk can load nothing else. `scripts/catalog.js` reads them.
//!
//! A browser may hold files of several builds. So the index lists a fingerprint for every other file,
//! which is part of that file's address, and each file hands its data over under its own address.

use std::borrow::Cow;
use std::cell::LazyCell;

use bestiary_core::{Block, Text};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::facts::Facts;
use super::site::Site;
use super::{assets, bundles, listing, reference};
use crate::base::Error;
use crate::cache::Digest;
use crate::index::EntryIndex;
use crate::render::prose;

/// A part is small enough that a browser takes it in without a pause, and that a rebuild rewrites
/// little.
const ENTRIES_PER_PART: usize = 500;
const INDEX: &str = "data/index.js";
const DIVIDER: &str = " · ";

/// Returns the entries in each part.
pub(super) fn parts<'a>(site: &'a Site) -> rayon::slice::Chunks<'a, usize> {
    site.renderer.index.by_name.par_chunks(ENTRIES_PER_PART)
}

pub(super) fn write_index(site: &Site) -> Result<(), Error> {
    let fingerprint =
        |entry_indices: &[EntryIndex]| site.renderer.data_inputs(entry_indices).short_hash();
    let index = json!({
        "scripts": assets::scripts_fingerprint(&site.renderer),
        "parts": parts(site).map(fingerprint).collect::<Vec<_>>(),
        "bundles": bundles::entries_by_bundle(site).par_iter().map(|it| fingerprint(it)).collect::<Vec<_>>(),
        "rules": rules(site),
    });
    site.renderer.file(INDEX, catalog_script(INDEX, &index))
}

pub(super) fn write_part(
    site: &Site,
    part: usize,
    entry_indices: &[EntryIndex],
) -> Result<(), Error> {
    let entries = || entry_indices.iter().map(|&entry_index| &*site.entries[entry_index]);
    let facts = LazyCell::new(|| entries().map(|entry| Facts::of(site, entry)).collect::<Vec<_>>());
    let texts = || {
        let texts = entry_indices
            .iter()
            .zip(&*facts)
            .map(|(&entry_index, facts)| text(site, entry_index, facts));
        texts.collect::<Vec<_>>()
    };
    let rows =
        || entry_indices.iter().map(|&entry_index| row(site, entry_index)).collect::<Vec<_>>();
    let inputs = site.renderer.data_inputs(entry_indices);
    write(site, &format!("entries-{part}"), &inputs, rows)?;
    write(site, &format!("text-{part}"), &inputs, texts)?;
    write(site, &format!("facts-{part}"), &inputs, || &*facts)
}

/// Publishes `data/NAME.js`. `inputs` must cover all that `make` uses, and give its fingerprint.
pub(super) fn write<T: Serialize>(
    site: &Site,
    name: &str,
    inputs: &Digest,
    make: impl FnOnce() -> T,
) -> Result<(), Error> {
    let path = format!("data/{name}.js");
    site.renderer.file_from(&path, inputs, || {
        Ok(catalog_script(&format!("{path}?v={}", inputs.short_hash()), &make()))
    })
}

/// Returns a script that hands `value` to the catalog.
fn catalog_script(address: &str, value: &impl Serialize) -> Vec<u8> {
    let mut script = Vec::new();
    push_statement(&mut script, &format!("Catalog.receive(\"{address}\", "), value, ");\n");
    script
}

/// Adds `value` as JSON that stays data even if a theme puts it inside a `<script>`.
pub(super) fn push_statement(script: &mut Vec<u8>, start: &str, value: &impl Serialize, end: &str) {
    script.extend(start.as_bytes());
    let literal = script.len();
    serde_json::to_writer(&mut *script, value).expect("every key is text");
    if script[literal..].contains(&b'<') {
        let runs = script.split_off(literal);
        script.extend(runs.split(|&byte| byte == b'<').collect::<Vec<_>>().join(&br"\u003c"[..]));
    }
    script.extend(end.as_bytes());
}

fn row<'a>(site: &'a Site, entry_index: EntryIndex) -> impl Serialize + 'a {
    let entry = &*site.entries[entry_index];
    let (about, listing::Figures { stress, armor, damage }) =
        (&entry.about, listing::figures(entry));
    let (system, traits, abilities) =
        (entry.block.system(), listing::traits(entry), listing::abilities(entry));
    let source = listing::source_name(about);
    (
        &entry.id,
        &about.name,
        &entry.kind,
        &entry.kind_name,
        system,
        entry.secret,
        traits,
        &about.tags,
        abilities,
        source,
        stress,
        armor,
        damage,
        &site.renderer.index.kind_of(entry_index).key,
    )
}

/// Returns the text that search looks in: the entry's prose, then the words of its stat block.
fn text(site: &Site, entry_index: EntryIndex, facts: &Facts) -> String {
    let entry = &site.entries[entry_index];
    let description = listing::description(site, &entry.about);
    let prose = entry.about.gm_notes.iter().chain(block_prose(&entry.block));
    let prose = prose.map(|markdown| prose::plain(markdown, &site.renderer.index.targets));
    let mut text = String::new();
    let phrases = block_phrases(&entry.block).into_iter().map(|phrase| Cow::from(phrase.as_str()));
    for prose in description.map(Cow::from).into_iter().chain(prose).chain(phrases) {
        text.extend([DIVIDER, &prose]);
    }
    for (_, values) in facts.rows().filter(|(_, values)| values.contains(char::is_alphabetic)) {
        for (number, value) in values.lines().enumerate() {
            text.extend([if number == 0 { DIVIDER } else { ", " }, value]);
        }
    }
    text.drain(..DIVIDER.len().min(text.len()));
    text
}

/// Returns what the writer wrote. A ruleset's own text is searched once, as a rule.
fn block_prose(block: &Block) -> Vec<&Text> {
    match block {
        Block::Npc(npc) => {
            let own = npc
                .abilities
                .iter()
                .filter(|ability| ability.known_as.is_none())
                .map(|ability| &ability.text);
            let notes = npc
                .abilities
                .iter()
                .map(|it| &it.note)
                .chain(npc.attacks.iter().map(|it| &it.note));
            own.chain(notes.chain(npc.wears.iter().map(|it| &it.note)).flatten()).collect()
        }
        Block::Grunts(unit) => unit
            .weapons
            .iter()
            .map(|it| &it.note)
            .chain(unit.wears.iter().map(|it| &it.note))
            .flatten()
            .collect(),
        Block::Crews(crew) => {
            let notes = crew
                .members
                .iter()
                .map(|it| &it.note)
                .chain(crew.cohorts.iter().map(|it| &it.note));
            [&crew.lair, &crew.patron]
                .into_iter()
                .chain(notes)
                .chain(crew.upgrades.iter().map(|it| &it.note))
                .flatten()
                .collect()
        }
        Block::Encounters(encounter) => {
            encounter.npcs.iter().flat_map(|line| &line.who.note).collect()
        }
        Block::Pages { .. } => Vec::new(),
    }
}

/// Returns what the writer wrote that is not Markdown, and is in no row of facts.
fn block_phrases(block: &Block) -> Vec<&Text> {
    match block {
        Block::Crews(crew) => crew.cohorts.iter().flat_map(|it| &it.specialty).collect(),
        Block::Encounters(encounter) => encounter.npcs.iter().flat_map(|it| &it.arrives).collect(),
        _ => Vec::new(),
    }
}

/// Lists each rule of the reference pages: its name, whose it is, its address and its text.
fn rules(site: &Site) -> Vec<[String; 4]> {
    let mut rules = Vec::new();
    for ruleset in &site.renderer.compendium.rulesets {
        for rule in reference::anchored(ruleset) {
            let (thing, name) = (&rule.thing, &ruleset.about.name);
            let owner = match &thing.key.crew_type {
                Some(crew_type) => format!("{crew_type}{DIVIDER}{name}"),
                None => name.to_string(),
            };
            let text = thing.text.map(|text| prose::plain(text, &site.renderer.index.targets));
            let text = text.unwrap_or_default().into();
            rules.push([thing.label.to_string(), owner, rule.url(ruleset), text]);
        }
    }
    rules
}
