//! The files from which the roller and the runner load an entry.

use bestiary_core::{Block, Id};

use super::data;
use super::scenes::Authored;
use super::sheets::recruit;
use super::site::Site;
use crate::{Error, files};

/// Making a file costs more than filling it, so entries share files, about this many to each.
const ENTRIES_PER_BUNDLE: usize = 16;
/// Room for nearly any entry.
const USUAL_BYTES: usize = 3000;

/// A power of two, so that it seldom changes as a compendium grows.
pub(super) fn count(site: &Site) -> usize {
    site.entries.len().div_ceil(ENTRIES_PER_BUNDLE).next_power_of_two()
}

/// `Catalog.play` works out the same hash, FNV-1a, to find an entry's bundle from its id alone.
fn hash(id: &Id) -> u32 {
    id.as_str()
        .bytes()
        .fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

pub(super) fn write(site: &Site) -> Result<(), Error> {
    let count = count(site);
    let mut bundled = vec![Vec::new(); count];
    for (place, entry) in site.entries.iter().enumerate() {
        bundled[hash(&entry.id) as usize % count].push(place);
    }
    files::each(0..count, |bundle| {
        let (path, places) = (format!("data/play/{bundle}.js"), &bundled[bundle]);
        site.press.file_from(&path, &site.press.made_from(places), || Ok(script(site, places)))
    })
}

fn script(site: &Site, places: &[usize]) -> Vec<u8> {
    let mut script = Vec::with_capacity(places.len() * USUAL_BYTES);
    for entry in places.iter().map(|&place| &site.entries[place]) {
        let name = ["play/", entry.id.as_str()].concat();
        match &entry.block {
            Block::Pages { .. } => {}
            Block::Encounters(encounter) => {
                data::deliver(&mut script, &name, &Authored::of(site, entry, encounter))
            }
            _ => data::deliver(&mut script, &name, &recruit(site, entry)),
        }
    }
    script
}
