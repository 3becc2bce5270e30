//! The website.
//!
//! Every page but the home page lies one folder deep, so that what they share is rendered once.

mod addresses;
mod assets;
mod balance;
mod charts;
mod credits;
mod data;
mod entries;
mod facts;
mod filters;
mod home;
mod listing;
mod lists;
mod portraits;
mod preview;
mod reference;
mod reminders;
mod runner;
mod scenes;
mod sheets;
mod site;
mod sitemap;

use crate::{Error, Press, files};
pub use preview::Preview;
use site::Site;

type Part = fn(&Site) -> Result<(), Error>;

const PARTS: [Part; 10] = [
    entries::write,
    home::write,
    lists::write,
    reference::write,
    credits::write,
    data::write_index,
    sheets::write,
    runner::write,
    balance::write,
    assets::write,
];

pub(crate) fn write(press: Press) -> Result<(), Error> {
    let sizes = portraits::write(&press, |_, bytes| portraits::fit(bytes).ok())?;
    write_parts(&Site::new(press, sizes)?)
}

fn write_parts(site: &Site) -> Result<(), Error> {
    files::each(PARTS, |write| write(site))?;
    sitemap::write(site)
}
