//! This module writes the sitemap, for a public site that knows its own address.

use bestiary_core::Audience;
use minijinja::context;

use super::site::Site;
use crate::base::Error;

/// The sitemap protocol allows this many pages in one file.
const PAGES_PER_MAP: usize = 50_000;

pub(super) fn write(site: &Site) -> Result<(), Error> {
    if site.base_url.is_none() || site.renderer.compendium.audience == Audience::Gm {
        return Ok(());
    }
    let map = |name: &str, paths: &[String], of_maps| {
        site.renderer.page(name, "html/sitemap.xml", context! { paths => paths.to_vec(), of_maps })
    };
    let pages = site.published();
    if pages.len() <= PAGES_PER_MAP {
        return map("sitemap.xml", &pages, false);
    }
    let names: Vec<_> = (1..=pages.len().div_ceil(PAGES_PER_MAP))
        .map(|number| format!("sitemap.{number}.xml"))
        .collect();
    names
        .iter()
        .zip(pages.chunks(PAGES_PER_MAP))
        .try_for_each(|(name, pages)| map(name, pages, false))?;
    map("sitemap.xml", &names, true)
}
