//! The website.
//!
//! Every page but the home page lies one folder deep, so that what they share is rendered once.

mod addresses;
mod assets;
mod balance;
mod bundles;
mod charts;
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
mod sheets;
mod site;
mod sitemap;

use bestiary_core::Id;

use crate::{Error, Press, files};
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
    |site| site.press.pictures.send_all(),
];

/// The pages of `urgent` come first, with the styles and scripts that they load.
pub(crate) fn write(press: Press, urgent: &[Id]) -> Result<(), Error> {
    let site = &Site::new(press)?;
    if !urgent.is_empty() {
        let places = urgent.iter().filter_map(|id| site.press.index.place(id.as_str()));
        files::each(places.collect::<Vec<_>>(), |place| entries::page(site, place))?;
        assets::write(site)?;
    }
    files::each(PARTS, |write| write(site))?;
    sitemap::write(site)
}
