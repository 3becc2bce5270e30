//! Recognizing a file that a build wrote, where no record of it is left.

use crate::formats::Format;

/// The folders in which the site has its pages.
const PAGE_FOLDERS: &[&str] =
    &["about", "browse", "entries", "holders", "kinds", "related", "rulesets", "sources", "tags"];
/// Every page of the site has this in its head.
const PAGE_MARK: &str = r#"<meta property="og:site_name""#;
/// Every Markdown page has a link to the front page.
const MARKDOWN_MARK: &str = "](../README.md)";
const PICTURE_NAME_DIGITS: usize = 32;

impl Format {
    /// Whether the file at `path`, below this format's folder, looks like one that a build wrote.
    ///
    /// `is_entry` says whether the project has or had an entry of an id, and `text` reads the file.
    pub fn recognizes(
        self,
        path: &str,
        is_entry: impl FnOnce(&str) -> bool,
        text: impl FnOnce() -> String,
    ) -> bool {
        let (folder, name) = path.split_once('/').unwrap_or(("", path));
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        match (self, folder, extension) {
            (_, "images", _) => {
                stem.bytes().take_while(u8::is_ascii_hexdigit).count() >= PICTURE_NAME_DIGITS
            }
            (Self::Html, "entries", "html") => is_entry(stem) || text().contains(PAGE_MARK),
            (Self::Html, _, "html") => PAGE_FOLDERS.contains(&folder) && text().contains(PAGE_MARK),
            (Self::Html, "data", "js") => text().starts_with("Catalog."),
            (Self::Markdown | Self::Obsidian, "entries" | "rulesets", "md") => {
                is_entry(stem) || text().contains(MARKDOWN_MARK)
            }
            (Self::Json, ..) => path == "compendium.json",
            (Self::Pdf, ..) => path == "book.pdf",
            (Self::Cards, ..) => path == "cards.pdf",
            _ => false,
        }
    }
}
