//! The pages about the compendium itself: whose work it draws on, and which rules it bends.

use std::collections::BTreeMap;

use bestiary_core::About;
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::listing::source_name;
use super::site::Site;
use crate::Error;

const PER_PAGE: usize = 100;

pub(super) fn write(site: &Site) -> Result<(), Error> {
    let list = |items: &[Value]| context! { items => items.to_vec() };
    site.paged("about/credits", "html/lists/credits.html", (&credits(site), PER_PAGE), list)?;

    let bending: Vec<_> = site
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

/// Each work once, whatever pages of it are cited; then each picture.
fn credits(site: &Site) -> Vec<Value> {
    let index = &site.press.index;
    let entries = site.by_name.iter().map(|&place| (&site.entries[place].about, index.link(place)));
    let rulesets = site
        .press
        .compendium
        .rulesets
        .iter()
        .map(|ruleset| &ruleset.about)
        .zip(index.targets.rulesets());
    let (mut works, mut pictures) = (BTreeMap::new(), Vec::new());
    for (place, (about, link)) in entries.chain(rulesets).enumerate() {
        let About { source, image, .. } = about;
        if let Some((name, source)) = source_name(about).zip(source.as_ref()) {
            let listed = place < site.entries.len();
            let work = || context! { name, listed, source => Serde(source), link => &link };
            works.entry((name, &source.authors, &source.license, &source.url)).or_insert_with(work);
        }
        if let Some(credit) = image.as_ref().and_then(|image| image.credit.as_deref()) {
            pictures.push(context! { credit, link });
        }
    }
    works.into_values().chain(pictures).collect()
}
