//! Markdown that reads on a git host and builds as an mdBook; and the pages that an Obsidian vault shares with it.

use minijinja::{Value, context};

use crate::variables::Variables;
use crate::{Error, Kind, Press, files};

pub(crate) fn write(press: &Press) -> Result<(), Error> {
    pages(press, "markdown/entry.md", |_, surroundings| surroundings)?;
    press.page("SUMMARY.md", "markdown/SUMMARY.md", contents(press))?;
    let config = &press.compendium.config;
    let (title, language) =
        (toml::Value::from(config.title.as_str()), toml::Value::from(config.language.as_str()));
    let authors =
        toml::Value::from(config.authors.iter().map(|author| author.as_str()).collect::<Vec<_>>());
    let safe = |value: toml::Value| Value::from_safe_string(value.to_string());
    press.page(
        "book.toml",
        "markdown/book.toml",
        context! { title => safe(title), language => safe(language), authors => safe(authors) },
    )
}

/// A page for each entry and ruleset, the front page, and the files that they need.
/// `add` gives the page of the entry at a place more to see.
pub(crate) fn pages(
    press: &Press,
    entry_template: &str,
    add: impl Fn(usize, Variables) -> Variables + Sync,
) -> Result<(), Error> {
    press.page("README.md", "markdown/README.md", contents(press))?;
    let entry = |place: usize| {
        let (entry, path) = (&press.compendium.entries[place], &press.index.targets.at(place).url);
        press.page_of(
            (path, entry_template),
            &[place],
            add(place, press.surroundings(entry)),
            |known| Ok(press.with_entry(known, entry)),
        )
    };
    let entries = || files::each(0..press.compendium.entries.len(), entry);
    let rulesets = || {
        files::each(&press.compendium.rulesets, |ruleset| {
            press.page(
                &format!("rulesets/{}.md", ruleset.id),
                "markdown/ruleset.md",
                press.ruleset_context(ruleset),
            )
        })
    };
    let (entries, rulesets) = rayon::join(entries, rulesets);
    entries.and(rulesets)?;
    press.statics()?;
    press.pictures.send_all()
}

fn contents(press: &Press) -> Value {
    let index = &press.index;
    let outline = index
        .outline
        .iter()
        .map(|chapter| context! { link => index.link(chapter.place), depth => chapter.depth });
    let kind = |kind: &Kind| context! { kind => kind.kind.as_str(), kind_name => kind.kind_name.as_str(), entries => index.links(&kind.places) };
    context! { outline => outline.collect::<Vec<_>>(), unplaced => index.unplaced.iter().map(kind).collect::<Vec<_>>() }
}
