//! This module writes the home page, and the page for an address that leads nowhere.

use minijinja::{Value, context};

use super::addresses::kind_url;
use super::listing;
use super::names::SHORT_LIST_LENGTH;
use super::site::Site;
use crate::base::Error;

/// A compendium of up to this many entries has every name on its home page.
const SMALL: usize = 200;
/// The home page has at most this many chapters, and as many kinds. The others are in the lists.
const CARDS: usize = 48;

pub(super) fn write(site: &Site) -> Result<(), Error> {
    let index = &site.renderer.index;
    let shown = if site.entries.len() <= SMALL { SMALL } else { SHORT_LIST_LENGTH };
    let kinds = index.kinds.iter().take(CARDS).map(|kind| {
        let links = index.links(&kind.entry_indices[..kind.entry_indices.len().min(shown)]);
        context! {
            kind => kind.kind.as_str(),
            name => kind.kind_name.as_str(),
            url => kind_url(kind),
            count => kind.entry_indices.len(),
            links,
        }
    });
    let chapters = index
        .outline
        .iter()
        .filter(|chapter| chapter.depth == 0)
        .take(CARDS)
        .map(|chapter| listing::card(site, chapter.entry_index));
    let context = context! {
        count => site.entries.len(),
        kinds => Value::from_iter(kinds),
        chapters => Value::from_iter(chapters),
    };
    site.page("index.html".into(), "html/index.html", context)?;
    not_found(site)
}

/// A host serves this page at any depth, so it is the one page whose links are absolute.
fn not_found(site: &Site) -> Result<(), Error> {
    let Some(root) = &site.base_url else { return Ok(()) };
    let context = site.with_frame(context! { path => "404.html", root }, root)?;
    site.renderer.file("404.html", site.renderer.render("html/404.html", context)?.into_bytes())
}
