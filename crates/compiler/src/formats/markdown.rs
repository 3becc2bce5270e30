//! Markdown that reads on a git host and builds as an mdBook; and the pages that an Obsidian vault shares with it.

use minijinja::{Value, context};

use crate::base::{Error, parallel};
use crate::index::{EntryIndex, Kind};
use crate::render::Renderer;
use crate::render::variables::Variables;

pub(crate) fn write(renderer: &Renderer) -> Result<(), Error> {
    pages(renderer, "markdown/entry.md", |_, surroundings| surroundings)?;
    renderer.page("SUMMARY.md", "markdown/SUMMARY.md", contents(renderer))?;
    let config = &renderer.compendium.config;
    let (title, language) =
        (toml::Value::from(config.title.as_str()), toml::Value::from(config.language.as_str()));
    let authors =
        toml::Value::from(config.authors.iter().map(|author| author.as_str()).collect::<Vec<_>>());
    let safe = |value: toml::Value| Value::from_safe_string(value.to_string());
    renderer.page(
        "book.toml",
        "markdown/book.toml",
        context! { title => safe(title), language => safe(language), authors => safe(authors) },
    )
}

/// A page for each entry and ruleset, the front page, and the files that they need.
/// `add` gives the page of the entry at an index more to see.
pub(crate) fn pages(
    renderer: &Renderer,
    entry_template: &str,
    add: impl Fn(usize, Variables) -> Variables + Sync,
) -> Result<(), Error> {
    renderer.page("README.md", "markdown/README.md", contents(renderer))?;
    let entry = |entry_index: EntryIndex| {
        let (entry, path) = (
            &renderer.compendium.entries[entry_index],
            &renderer.index.targets.at(entry_index).url,
        );
        renderer.page_of(
            (path, entry_template),
            &[entry_index],
            add(entry_index, renderer.surroundings(entry)),
            |known| Ok(renderer.with_entry(known, entry)),
        )
    };
    let entries = || parallel::try_each(0..renderer.compendium.entries.len(), entry);
    let rulesets = || {
        parallel::try_each(&renderer.compendium.rulesets, |ruleset| {
            renderer.page(
                &format!("rulesets/{}.md", ruleset.id),
                "markdown/ruleset.md",
                renderer.ruleset_context(ruleset),
            )
        })
    };
    let (entries, rulesets) = rayon::join(entries, rulesets);
    entries.and(rulesets)?;
    renderer.statics()?;
    renderer.pictures.send_all()
}

fn contents(renderer: &Renderer) -> Value {
    let index = &renderer.index;
    let outline = index.outline.iter().map(
        |chapter| context! { link => index.link(chapter.entry_index), depth => chapter.depth },
    );
    let kind = |kind: &Kind| context! { kind => kind.kind.as_str(), kind_name => kind.kind_name.as_str(), entries => index.links(&kind.entry_indices) };
    context! { outline => outline.collect::<Vec<_>>(), unplaced => index.unplaced.iter().map(kind).collect::<Vec<_>>() }
}
