//! The pages about the compendium itself: whose work it draws on, and which rules it bends.

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::site::Site;
use crate::Error;
use crate::credits::credits;

const PER_PAGE: usize = 100;

pub(super) fn write(site: &Site) -> Result<(), Error> {
    let list = |items: &[Value]| context! { items => items.to_vec() };
    site.paged(
        "about/credits",
        "html/lists/credits.html",
        (&credits(&site.press, &site.press.index.by_name), PER_PAGE),
        list,
    )?;

    let bending: Vec<_> = site
        .press
        .index
        .by_name
        .iter()
        .copied()
        .filter(|&place| !site.entries[place].waivers.is_empty())
        .collect();
    let waivers = |&place: &usize| context! { link => site.press.index.link(place), waivers => Serde(&site.entries[place].waivers) };
    site.paged("about/waivers", "html/lists/waivers.html", (&bending, PER_PAGE), |places| {
        list(&places.iter().map(waivers).collect::<Vec<_>>())
    })
}
