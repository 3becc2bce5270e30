//! What the scripts search, filter and compare. Each file is a script, since a page opened from
//! disk can load nothing else. `scripts/catalog.js` reads them.

use std::borrow::Cow;
use std::cell::LazyCell;

use bestiary_core::{Block, Entry, Text};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::facts::Facts;
use super::site::Site;
use super::{listing, reference};
use crate::{Error, prose};

/// Small enough that a browser takes in one part without a pause, and that a rebuild rewrites little.
const ENTRIES_PER_PART: usize = 500;
const DIVIDER: &str = " · ";

/// The places of the entries in each part.
pub(super) fn parts<'a>(site: &'a Site) -> rayon::slice::Chunks<'a, usize> {
    site.press.index.by_name.par_chunks(ENTRIES_PER_PART)
}

pub(super) fn write_index(site: &Site) -> Result<(), Error> {
    let bundles = super::bundles::count(site);
    let index = json!({ "parts": parts(site).len(), "bundles": bundles, "rules": rules(site) });
    site.press.file("data/index.js", delivery("index", &index))
}

pub(super) fn write_part(site: &Site, part: usize, places: &[usize]) -> Result<(), Error> {
    let entries = || places.iter().map(|&place| &*site.entries[place]);
    let facts = LazyCell::new(|| entries().map(|entry| Facts::of(site, entry)).collect::<Vec<_>>());
    let texts = || {
        let texts = places.iter().zip(&*facts).map(|(&place, facts)| text(site, place, facts));
        texts.collect::<Vec<_>>()
    };
    let inputs = site.press.made_from(places);
    let send = |kind: &str, make: &dyn Fn(&str) -> Vec<u8>| {
        let name = format!("{kind}-{part}");
        site.press.file_from(&format!("data/{name}.js"), &inputs, || Ok(make(&name)))
    };
    send("entries", &|name| delivery(name, &entries().map(row).collect::<Vec<_>>()))?;
    send("text", &|name| delivery(name, &texts()))?;
    send("facts", &|name| delivery(name, &*facts))
}

fn delivery(name: &str, value: &impl Serialize) -> Vec<u8> {
    let mut script = Vec::new();
    deliver(&mut script, name, value);
    script
}

/// Adds the line of script that hands `value` to the catalog.
pub(super) fn deliver(script: &mut Vec<u8>, name: &str, value: &impl Serialize) {
    push_statement(script, ["Catalog.receive(\"", name, "\", "].concat().as_str(), value, ");\n");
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

fn row(entry: &Entry) -> impl Serialize {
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
    )
}

/// Its prose, then the words of its stat block.
fn text(site: &Site, place: usize, facts: &Facts) -> String {
    let (entry, description) = (&site.entries[place], site.description(place));
    let prose = entry.about.gm_notes.iter().chain(block_prose(&entry.block));
    let prose = prose.map(|markdown| prose::plain(markdown, &site.press.index.targets));
    let mut text = String::with_capacity(description.map_or(0, str::len) + 256);
    let phrases = block_phrases(&entry.block).into_iter().map(|phrase| Cow::from(phrase.as_str()));
    for prose in description.map(Cow::from).into_iter().chain(prose).chain(phrases) {
        text.extend([DIVIDER, &prose]);
    }
    for (_, values) in facts.rows().filter(|(_, values)| values.contains(char::is_alphabetic)) {
        for (place, value) in values.lines().enumerate() {
            text.extend([if place == 0 { DIVIDER } else { ", " }, value]);
        }
    }
    text.drain(..DIVIDER.len().min(text.len()));
    text
}

/// What the writer wrote. A ruleset's own text is searched once, as a rule.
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

/// What the writer wrote that is not Markdown, and is in no row of facts.
fn block_phrases(block: &Block) -> Vec<&Text> {
    match block {
        Block::Crews(crew) => crew.cohorts.iter().flat_map(|it| &it.specialty).collect(),
        Block::Encounters(encounter) => encounter.npcs.iter().flat_map(|it| &it.arrives).collect(),
        _ => Vec::new(),
    }
}

/// Each rule of the reference pages: its name, whose it is, its address and its text.
fn rules(site: &Site) -> Vec<[String; 4]> {
    let mut rules = Vec::new();
    for ruleset in &site.press.compendium.rulesets {
        for rule in reference::anchored(ruleset) {
            let (thing, name) = (&rule.thing, &ruleset.about.name);
            let owner = match &thing.key.crew_type {
                Some(crew_type) => format!("{crew_type}{DIVIDER}{name}"),
                None => name.to_string(),
            };
            let text = thing.text.map(|text| prose::plain(text, &site.press.index.targets));
            let text = text.unwrap_or_default().into();
            rules.push([thing.label.to_string(), owner, rule.url(ruleset), text]);
        }
    }
    rules
}
