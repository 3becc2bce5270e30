//! The files from which the roller and the runner load an entry.

use std::collections::BTreeMap;

use bestiary_core::{Block, Entry, Id};
use serde::Serialize;

use super::data;
use super::scenes::Authored;
use super::sheets::{Recruit, recruit};
use super::site::Site;
use crate::digest::Digest;
use crate::{Error, files};

/// Making a file costs more than filling it, so entries share files, about this many to each.
const ENTRIES_PER_BUNDLE: usize = 16;

/// What a bundle holds for one entry.
#[derive(Serialize)]
#[serde(untagged)]
enum Playable<'a> {
    Encounter(Authored<'a>),
    Recruit {
        fingerprint: String,
        #[serde(flatten)]
        recruit: Recruit<'a>,
    },
}

/// An entry's page has this too, so that the roller can tell whether its data has the page's numbers.
pub(super) fn block_fingerprint(entry: &Entry) -> String {
    Digest::of(&entry.block).fingerprint()
}

/// The places of the entries in each bundle.
pub(super) fn places(site: &Site) -> Vec<Vec<usize>> {
    // A power of two seldom changes as a compendium grows.
    let count = site.entries.len().div_ceil(ENTRIES_PER_BUNDLE).next_power_of_two();
    let mut bundles = vec![Vec::new(); count];
    for (place, entry) in site.entries.iter().enumerate() {
        bundles[hash(&entry.id) as usize % count].push(place);
    }
    bundles
}

/// `Catalog.play` works out the same hash, FNV-1a, to find an entry's bundle from its id alone.
fn hash(id: &Id) -> u32 {
    id.as_str()
        .bytes()
        .fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

pub(super) fn write(site: &Site) -> Result<(), Error> {
    let bundles = places(site);
    files::each(0..bundles.len(), |number| {
        let places = &bundles[number];
        let inputs = site.press.content_of(places);
        data::write(site, &format!("play/{number}"), &inputs, || bundle(site, places))
    })
}

fn bundle<'a>(site: &'a Site, places: &[usize]) -> BTreeMap<&'a str, Playable<'a>> {
    let entries = places.iter().map(|&place| &site.entries[place]);
    entries.filter_map(|entry| Some((entry.id.as_str(), playable(site, entry)?))).collect()
}

fn playable<'a>(site: &'a Site, entry: &'a Entry) -> Option<Playable<'a>> {
    match &entry.block {
        Block::Pages { .. } => None,
        Block::Encounters(it) => Some(Playable::Encounter(Authored::of(site, entry, it))),
        _ => Some(Playable::Recruit {
            fingerprint: block_fingerprint(entry),
            recruit: recruit(site, entry),
        }),
    }
}
