//! This module writes the pages about the compendium itself: whose work it draws on, and which
//! rules it bends.

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::site::Site;
use crate::base::Error;
use crate::index::EntryIndex;
use crate::render::credits::credits;

const PER_PAGE: usize = 100;

pub(super) fn write(site: &Site) -> Result<(), Error> {
    let list = |items: &[Value]| context! { items => items.to_vec() };
    site.paged(
        "about/credits",
        "html/lists/credits.html",
        (&credits(&site.renderer, &site.renderer.index.by_name), PER_PAGE),
        list,
    )?;

    let bending: Vec<_> = site
        .renderer
        .index
        .by_name
        .iter()
        .copied()
        .filter(|&entry_index| !site.entries[entry_index].waivers.is_empty())
        .collect();
    let waivers = |&entry_index: &EntryIndex| {
        context! {
            link => site.renderer.index.link(entry_index),
            waivers => Serde(&site.entries[entry_index].waivers),
        }
    };
    site.paged("about/waivers", "html/lists/waivers.html", (&bending, PER_PAGE), |entry_indices| {
        list(&entry_indices.iter().map(waivers).collect::<Vec<_>>())
    })
}
