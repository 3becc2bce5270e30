//! A compendium in; a PDF book or sheets of cards out, set by typst.
//!
//! The compiler's Markdown templates decide what is said. That is parsed into a tree of plain
//! values, which the typst templates read as data, so nothing that a writer types is ever typst
//! markup. This crate touches no files, clock, environment, network or terminal.

mod article;
mod book;
mod columns;
mod error;
mod fonts;
mod pictures;
mod prose;
mod sheets;
mod world;

use bestiary_compiler::{Manuscript, Theme};
use bestiary_core::{Compendium, ReadFile};
use serde::Serialize;
use typst::diag::Warned;
use typst_layout::PagedDocument;
use typst_pdf::PdfOptions;

use article::Articles;
pub use error::Error;
use fonts::Fonts;
use world::{Settings, Shop};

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
    let book = book::Book::new(&articles)?;
    set(&articles, theme, ("pdf/book.typ", "book.pdf"), &book, Ok)
}

/// Each entry on one card or more, and the cards on sheets to cut up.
pub fn cards(compendium: &Compendium, theme: &Theme, read: &ReadFile) -> Result<Pdf, Error> {
    let articles = Articles::new(Manuscript::new(compendium, theme, read, true)?)?;
    let impose = |cards| sheets::impose(&cards, compendium.config.paper);
    set(&articles, theme, ("pdf/cards.typ", "cards.pdf"), &articles.in_reading_order()?, impose)
}

fn set(
    articles: &Articles,
    theme: &Theme,
    (template, name): (&str, &'static str),
    content: &impl Serialize,
    arrange: impl FnOnce(PagedDocument) -> Result<PagedDocument, Error>,
) -> Result<Pdf, Error> {
    let fonts = Fonts::new(theme)?;
    let settings = Settings::new(articles.compendium(), theme, &fonts);
    let shop = Shop::new(theme, &fonts, &articles.pictures, template, &settings, content);
    let Warned { output, warnings } = typst::compile::<PagedDocument>(&shop);
    let document = output.map_err(|errors| shop.blame(&errors[0]))?;
    fonts::check_glyphs(&document, articles.compendium())?;
    let bytes = typst_pdf::pdf(&arrange(document)?, &PdfOptions::default());
    let bytes = bytes.map_err(|errors| shop.blame(&errors[0]))?;
    let mut warnings: Vec<_> =
        warnings.iter().map(|warning| shop.blame(warning).to_string()).collect();
    warnings.dedup();
    Ok(Pdf { name, bytes, warnings })
}
