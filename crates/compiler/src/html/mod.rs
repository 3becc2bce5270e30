//! The website.
//!
//! Every page but the home page lies one folder deep, so that what they share is rendered once.

mod addresses;
mod assets;
mod credits;
mod data;
mod entries;
mod facts;
mod filters;
mod home;
mod listing;
mod lists;
mod portraits;
mod reference;
mod site;
mod sitemap;

use crate::{Error, Press, files};
use site::Site;

type Part = fn(&Site) -> Result<(), Error>;

const PARTS: [Part; 7] = [
    entries::write,
    home::write,
    lists::write,
    reference::write,
    credits::write,
    data::write_index,
    assets::write,
];

pub(crate) fn write(press: &Press) -> Result<(), Error> {
    let site = Site::new(press, portraits::write(press)?)?;
    files::each(PARTS, |write| write(&site))?;
    sitemap::write(&site)
}
