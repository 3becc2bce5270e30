//! Validated entries and templates in; files streamed out to a sink.
//!
//! [`compile`] publishes a whole compendium, and [`show`] renders one entry. This crate touches no
//! files, clock, environment, network or terminal.

mod credits;
mod digest;
mod environment;
mod error;
mod files;
mod filters;
mod format;
mod html;
mod index;
mod json;
mod lazy;
mod manuscript;
mod markdown;
mod obsidian;
mod parts;
pub mod pictures;
mod press;
mod prose;
mod recipes;
mod recognize;
mod shortcuts;
mod theme;
mod variables;
mod words;

use std::sync::Arc;

use bestiary_core::{Compendium, Entry, Id, ReadFile};

pub use error::Error;
pub use files::{Chunks, Sink, is_kept, send_made};
use format::Markup;
pub use format::{Format, View};
pub use index::{Chapter, Index, Kind, Related};
pub use manuscript::Manuscript;
pub use pictures::Pictures;
use press::Press;
pub use recipes::Recipe;
pub use theme::Theme;

/// Publishes `compendium` in one format. It may fail after `sink` has taken some of the files.
pub fn compile(
    compendium: &Compendium,
    theme: &Theme,
    format: Format,
    pictures: &Pictures,
    sink: &dyn Sink,
) -> Result<(), Error> {
    let press = |markup| Press::new(compendium, theme, markup, pictures, sink);
    match format {
        Format::Html => html::write(press(Markup::Html)?, &[]),
        Format::Markdown => markdown::write(&press(Markup::Markdown)?),
        Format::Json => json::write(compendium, pictures, sink),
        Format::Obsidian => obsidian::write(press(Markup::Obsidian)?),
        Format::Pdf | Format::Cards => Err(Error::NeedsTypst(format)),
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
    html::write(Press::new(compendium, theme, Markup::Html, &Pictures::new(read), sink)?, urgent)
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
    let press = Press::without_files(compendium, theme, markup)?;
    let alone = variables::named![explain => explain, root => "../", previous => (), next => () ];
    press.render(template, press.context_of(entry).with(alone))
}
