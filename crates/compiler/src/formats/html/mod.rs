//! The website.
//!
//! Every page but the home page lies one folder deep, so that what they share is rendered once.

mod addresses;
mod assets;
mod balance;
mod bundles;
mod charts;
mod combatants;
mod credits;
mod data;
mod entries;
mod facts;
mod filters;
mod home;
mod listing;
mod lists;
mod loadouts;
mod names;
mod paging;
mod reference;
mod reminders;
mod runner;
mod scenes;
mod site;
mod sitemap;

use bestiary_core::Id;

use crate::base::{Error, parallel};
use crate::render::Renderer;
use site::Site;

type Part = fn(&Site) -> Result<(), Error>;

const PARTS: [Part; 11] = [
    entries::write,
    home::write,
    lists::write,
    reference::write,
    credits::write,
    data::write_index,
    bundles::write,
    runner::write,
    balance::write,
    assets::write,
    |site| site.renderer.pictures.send_all(),
];

/// The pages of `urgent` come first, with the styles and scripts that they load.
pub(crate) fn write(renderer: Renderer, urgent: &[Id]) -> Result<(), Error> {
    let site = &Site::new(renderer)?;
    if !urgent.is_empty() {
        let entry_indices =
            urgent.iter().filter_map(|id| site.renderer.index.entry_index(id.as_str()));
        parallel::try_each(entry_indices.collect::<Vec<_>>(), |entry_index| {
            entries::page(site, entry_index)
        })?;
        assets::write(site)?;
    }
    parallel::try_each(PARTS, |write| write(site))?;
    sitemap::write(site)
}
