//! A compendium in; a PDF book or sheets of cards out, set by typst.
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
mod pictures;
mod prose;
mod sheets;
mod world;

use bestiary_compiler::{Manuscript, Theme};
use bestiary_core::{Compendium, ReadFile};
use typst_pdf::PdfOptions;

use article::{Article, Articles};
pub use error::Error;
use fonts::Fonts;
use world::Shop;

/// A finished PDF.
#[derive(Debug)]
pub struct Pdf {
    /// Its file name.
    pub name: &'static str,
    pub bytes: Vec<u8>,
    /// What typst had to say of the templates, such as a font that it doesn't have.
    pub warnings: Vec<String>,
}

/// The whole compendium as a book.
pub fn book(compendium: &Compendium, theme: &Theme, read: &ReadFile) -> Result<Pdf, Error> {
    let articles = Articles::new(Manuscript::new(compendium, theme, read, false)?)?;
    let (book, fonts) = (book::Book::new(&articles)?, Fonts::new(theme)?);
    let shop = Shop::new(theme, &fonts, &articles, "pdf/book.typ", &book);
    let (document, mut warnings) = shop.set()?;
    fonts::check_glyphs(&document, compendium)?;
    warnings.dedup();
    Ok(Pdf { name: "book.pdf", bytes: shop.export(&document, &PdfOptions::default())?, warnings })
}

/// Each entry on one card or more, and the cards on sheets to cut up.
pub fn cards(compendium: &Compendium, theme: &Theme, read: &ReadFile) -> Result<Pdf, Error> {
    let articles = Articles::new(Manuscript::new(compendium, theme, read, true)?)?;
    let (deck, fonts) = (articles.in_reading_order()?, Fonts::new(theme)?);
    let shop = |hand: &[Article]| Shop::new(theme, &fonts, &articles, deck::TEMPLATE, &hand);
    let hands = deck::hands(&deck, theme);
    let (cards, warnings) = deck::set(&hands, shop)?;
    fonts::check_glyphs(&cards, compendium)?;
    // The tags of cards that were set apart from each other could clash.
    let options = PdfOptions { tagged: hands.len() == 1, ..PdfOptions::default() };
    let bytes = shop(&[]).export(&sheets::impose(&cards, compendium.config.paper)?, &options)?;
    Ok(Pdf { name: "cards.pdf", bytes, warnings })
}
