//! The encounter runner's page, and the words and styles that it shares with the roller.

use std::collections::BTreeMap;

use minijinja::context;

use super::data::push_statement;
use super::names::GLIMPSE;
use super::site::Site;
use crate::Error;

/// The tables of words that the scripts use, besides their own.
const SHARED_WORDS: [&str; 5] = ["label", "npc", "grunts", "crew", "encounter"];

pub(super) fn write(site: &Site) -> Result<(), Error> {
    let (press, words) = (&site.press, site.press.theme.words());
    let tables = SHARED_WORDS
        .map(|table| (table, &words[table]))
        .into_iter()
        .chain([("table", &words["html"]["table"])]);
    let phrases: BTreeMap<_, _> = tables
        .flat_map(|(table, words)| {
            let words = words.as_table().into_iter().flatten();
            words.filter_map(move |(key, word)| Some((format!("{table}.{key}"), word.as_str()?)))
        })
        .collect();
    let mut script = Vec::new();
    push_statement(&mut script, "Object.assign(globalThis.bestiaryWords, ", &phrases, ");\n");
    press.file("scripts/table/words.js", script)?;
    press.file("table.css", press.render("html/styles/table.css", context! {})?.into_bytes())?;

    let encounters = press.index.kinds.iter().find(|kind| kind.kind == "encounter");
    let encounters =
        encounters.map_or(&[][..], |kind| &kind.places[..kind.places.len().min(GLIMPSE)]);
    site.page(
        "table/index.html".into(),
        "html/runner.html",
        context! { encounters => press.index.links(encounters) },
    )
}
