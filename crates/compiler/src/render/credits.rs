//! This module lists whose work a compendium draws on.

use std::collections::BTreeMap;

use bestiary_core::{About, Text};
use minijinja::value::Serde;
use minijinja::{Value, context};

use crate::index::EntryIndex;
use crate::render::Renderer;

/// Lists each cited work once, whatever pages of it are cited, and then each picture that has a credit.
pub(crate) fn credits(renderer: &Renderer, entry_indices: &[EntryIndex]) -> Vec<Value> {
    let index = &renderer.index;
    let entries = entry_indices.iter().map(|&entry_index| {
        (&renderer.compendium.entries[entry_index].about, index.link(entry_index))
    });
    let rulesets = renderer
        .compendium
        .rulesets
        .iter()
        .map(|ruleset| &ruleset.about)
        .zip(index.targets.rulesets());
    let (mut works, mut pictures) = (BTreeMap::new(), Vec::new());
    for (entry_index, (about, link)) in entries.chain(rulesets).enumerate() {
        let About { source, image, .. } = about;
        if let Some((name, source)) = source_name(about).zip(source.as_ref()) {
            let listed = entry_index < renderer.compendium.entries.len();
            let work = || context! { name, listed, source => Serde(source), link => &link };
            works.entry((name, &source.authors, &source.license, &source.url)).or_insert_with(work);
        }
        if let Some(credit) = image.as_ref().and_then(|image| image.credit.as_deref()) {
            pictures.push(context! { credit, link });
        }
    }
    works.into_values().chain(pictures).collect()
}

/// Returns what an entry's source is called in lists: the title, or else whatever the citation has.
pub(crate) fn source_name(about: &About) -> Option<&str> {
    let source = about.source.as_ref()?;
    source
        .title
        .as_ref()
        .or(source.authors.first())
        .or(source.url.as_ref())
        .or(source.license.as_ref())
        .map(Text::as_str)
}
