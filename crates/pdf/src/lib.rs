//! Typesets a compendium as a PDF book or as sheets of cards, with typst.
//!
//! The compiler's Markdown templates decide what is said. That is parsed into a tree of plain
//! values, which the typst templates read as data, so nothing that a writer types is ever typst
//! markup. This crate touches no files, clock, environment, network or terminal.

mod article;
mod book;
mod columns;
mod deck;
mod error;
mod fonts;
mod job;
mod long_paragraphs;
mod pictures;
mod prose;
mod sheets;
mod world;

use bestiary_compiler::{Manuscript, Theme};
use bestiary_core::Compendium;

use article::Articles;
pub use error::Error;
use job::Product;
pub use job::{Job, Pages, Pdf};
use world::to_json;

/// Prepares the whole compendium as a book.
pub fn book(compendium: &Compendium, theme: &Theme) -> Result<Job, Error> {
    let articles = Articles::new(Manuscript::new(compendium, theme, false)?);
    let content = to_json(&book::Book::new(&articles)?);
    Job::new(Product::Book, vec![content], articles, theme)
}

/// Prepares a deck, with each entry on one card or more, and the cards on sheets to cut up.
pub fn cards(compendium: &Compendium, theme: &Theme) -> Result<Job, Error> {
    let articles = Articles::new(Manuscript::new(compendium, theme, true)?);
    let batches = deck::batches(&articles.in_reading_order()?, theme).iter().map(to_json).collect();
    Job::new(Product::Cards, batches, articles, theme)
}
