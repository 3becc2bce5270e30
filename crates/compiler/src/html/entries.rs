//! A page for each entry.

use std::collections::BTreeMap;

use bestiary_core::{Block, Entry};
use minijinja::value::Serde;
use minijinja::{Value, context};
use rayon::prelude::*;

use super::addresses::kind_url;
use super::names::Heading;
use super::site::Site;
use super::{bundles, charts, data, listing, reminders};
use crate::variables::{Variables, named};
use crate::{Error, files};

/// How many pages a trail names. Pages may nest without limit.
const TRAIL: usize = 4;

/// A part of the search data follows its pages, while their entries are still in the processor's cache.
pub(super) fn write(site: &Site) -> Result<(), Error> {
    files::each(data::parts(site).enumerate(), |(part, places)| {
        files::each(places, |&place| page(site, place))?;
        data::write_part(site, part, places)
    })
}

pub(super) fn page(site: &Site, place: usize) -> Result<(), Error> {
    let entry = &site.entries[place];
    let template = if matches!(entry.block, Block::Pages { .. }) {
        "html/chapter.html"
    } else {
        "html/entry.html"
    };
    let path = &site.press.index.targets.at(place).url;
    site.page_of((path, template), &[place], surroundings(site, place)?, |known| {
        let npc = if let Block::Npc(npc) = &entry.block { Some(npc) } else { None };
        let escalates = npc.is_some_and(|npc| npc.offers().next().is_some());
        let reminders = match npc {
            Some(npc) if !site.press.is_themed => reminders::of(npc, escalates, &site.press)?,
            _ => Value::UNDEFINED,
        };
        Ok(site.press.with_entry(known, entry).with(named![
            summary => listing::summary(site, place),
            source_name => listing::source_name(&entry.about),
            escalates => escalates,
            block_fingerprint => bundles::block_fingerprint(entry),
            reminders => reminders,
            charts => charts(site, entry)?,
            cards => cards(site, place),
            references => references(site, entry),
        ]))
    })
}

fn surroundings(site: &Site, place: usize) -> Result<Variables, Error> {
    let (entry, index) = (&site.entries[place], &site.press.index);
    let related = &index.related[place];
    let mut lists = Vec::new();
    for (label, places) in [
        ("variants", &related.variants),
        ("encounters", &related.encounters),
        ("backlinks", &related.backlinks),
    ] {
        let title = site.word("label", label);
        let heading = || Heading {
            stem: format!("related/{}.{label}", entry.id),
            title: title.into(),
            subject: index.link(place),
        };
        if !places.is_empty() {
            lists.push(context! { title, list => site.glimpse(places, heading)? });
        }
    }
    let mut trail: Vec<_> =
        std::iter::successors(related.page, |&page| index.related[page].page).take(TRAIL).collect();
    trail.reverse();
    Ok(site.press.surroundings(entry).with(named![
        related => lists,
        kind_url => kind_url(index.kind_of(place)),
        trail => index.links(&trail),
        portrait => site.press.pictures.portrait_size(&entry.about)?,
    ]))
}

/// The odds of each of its attacks.
fn charts(site: &Site, entry: &Entry) -> Result<Vec<Value>, Error> {
    match (&entry.block, site.rules_of(entry)) {
        (Block::Npc(npc), Some(rules)) => charts::of(npc, &rules.odds, &site.press),
        _ => Ok(Vec::new()),
    }
}

/// What a chapter lists.
fn cards(site: &Site, place: usize) -> Option<Vec<Value>> {
    let card = |listed| listing::card(site, listed);
    matches!(site.entries[place].block, Block::Pages { .. })
        .then(|| site.press.shown_with(place).into_iter().map(card).collect())
}

/// The ruleset of each NPC in an encounter, by the NPC's id.
fn references(site: &Site, entry: &Entry) -> Option<Value> {
    let Block::Encounters(encounter) = &entry.block else { return None };
    let ruleset = |id: &str| Some(site.press.compendium.entry(id)?.ruleset.as_ref()?.as_str());
    let rulesets: BTreeMap<_, _> =
        encounter.cast().map(|npc| (npc.id.as_str(), ruleset(npc.id.as_str()))).collect();
    Some(Serde(rulesets).into())
}
