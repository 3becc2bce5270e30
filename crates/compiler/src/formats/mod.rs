//! The formats that a compendium is published in. This is the only entry_index that lists them.

mod html;
mod json;
mod manuscript;
mod markdown;
mod obsidian;
mod recognize;

use std::sync::Arc;

use bestiary_core::{Compendium, Entry, Id, ReadFile};

use crate::base::{Error, Markup, Sink};
use crate::pictures::Pictures;
use crate::render::Renderer;
use crate::render::variables::named;
use crate::theme::Theme;
pub use manuscript::Manuscript;

/// What a whole compendium can be compiled to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Format {
    Html,
    Markdown,
    Json,
    Obsidian,
    Pdf,
    Cards,
}

impl Format {
    pub const ALL: [Self; 6] =
        [Self::Html, Self::Markdown, Self::Json, Self::Obsidian, Self::Pdf, Self::Cards];
    /// Those that [`compile`] writes. `bestiary-pdf` sets the others.
    pub const WITHOUT_TYPST: [Self; 4] = [Self::Html, Self::Markdown, Self::Json, Self::Obsidian];

    /// Also the name of its folder.
    pub fn name(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Markdown => "markdown",
            Self::Json => "json",
            Self::Obsidian => "obsidian",
            Self::Pdf => "pdf",
            Self::Cards => "cards",
        }
    }
}

/// What one entry can be shown as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Text,
    Markdown,
    Json,
}

/// Publishes `compendium` in one format. It may fail after `sink` has taken some of the files.
pub fn compile(
    compendium: &Compendium,
    theme: &Theme,
    format: Format,
    pictures: &Pictures,
    sink: &dyn Sink,
) -> Result<(), Error> {
    let renderer = |markup| Renderer::new(compendium, theme, markup, pictures, sink);
    match format {
        Format::Html => html::write(renderer(Markup::Html)?, &[]),
        Format::Markdown => markdown::write(&renderer(Markup::Markdown)?),
        Format::Json => json::write(compendium, pictures, sink),
        Format::Obsidian => obsidian::write(renderer(Markup::Obsidian)?),
        Format::Pdf | Format::Cards => Err(Error::NeedsTypst(format.name())),
    }
}

/// The website, for a live preview. The pages of `urgent` reach `sink` first, and again in their turn.
pub fn preview(
    compendium: &Compendium,
    theme: &Theme,
    urgent: &[Id],
    read: &ReadFile,
    sink: &dyn Sink,
) -> Result<(), Error> {
    html::write(Renderer::new(compendium, theme, Markup::Html, &Pictures::new(read), sink)?, urgent)
}

/// One entry, safe to print on a terminal. `explain` adds the arithmetic behind each number.
pub fn show(
    compendium: &Compendium,
    theme: &Theme,
    entry: &Arc<Entry>,
    view: View,
    explain: bool,
) -> Result<String, Error> {
    let (markup, template) = match view {
        View::Text => (Markup::Text, "text/entry.txt"),
        View::Markdown => (Markup::Markdown, "markdown/entry.md"),
        View::Json => return Ok(json::pretty(entry)),
    };
    let renderer = Renderer::without_files(compendium, theme, markup)?;
    let alone = named![explain => explain, root => "../", previous => (), next => () ];
    renderer.render(template, renderer.context_of(entry).with(alone))
}
