//! Recognizing a file that a build wrote, where no record of it is left.

use crate::formats::Format;

/// The folders in which the site has its pages.
const PAGE_FOLDERS: &[&str] =
    &["about", "browse", "entries", "holders", "kinds", "related", "rulesets", "sources", "tags"];
/// Every page of the site has this in its head.
const PAGE_MARK: &str = r#"<meta property="og:site_name""#;
/// Every Markdown page has a link to the front page.
const MARKDOWN_MARK: &str = "](../README.md)";
/// Every entry's note in a public vault has these properties.
const NOTE_PROPERTIES: &[&str] = &["aliases:", "kind:", "secret: false"];
/// The start of the line under an item of a ruleset that links to the entries that have it.
const HOLDERS_MARK: &str = "*Who has it:* ";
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
                let text = text();
                is_entry(stem) || text.contains(MARKDOWN_MARK) || is_built_note(&text)
            }
            (Self::Markdown | Self::Obsidian, _, "md") => is_built_note(&text()),
            (Self::Json, ..) => path == "compendium.json",
            (Self::Pdf, ..) => path == "book.pdf",
            (Self::Cards, ..) => path == "cards.pdf",
            _ => false,
        }
    }

    /// A line of a note, less what a build may spell differently from the same content: the names of
    /// pictures, and the list of who has a thing. It is empty if no one's words can be in the line.
    pub fn lasting_part(line: &str) -> String {
        let line = line.trim();
        let is_link =
            |rest: &str| rest.split_once("]]").is_some_and(|(_, after)| matches!(after, "" | ", "));
        let holders = line.trim_start_matches("- ").strip_prefix(HOLDERS_MARK);
        if holders
            .is_some_and(|links| links.split("[[entries/").all(|it| it.is_empty() || is_link(it)))
        {
            return String::new();
        }
        let mut parts = line.split("images/");
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |kept, part| {
            kept + part.trim_start_matches(|c: char| c.is_ascii_hexdigit())
        })
    }
}

/// Whether `text` is an entry's note, wherever it has been moved to and whatever it is now called.
/// Obsidian rewrites the links of a note that it moves, so their addresses prove nothing.
fn is_built_note(text: &str) -> bool {
    let front_matter = text.strip_prefix("---").and_then(|rest| rest.split("\n---").next());
    let has =
        |key: &&str| front_matter.is_some_and(|it| it.lines().any(|line| line.starts_with(key)));
    let is_footer =
        |line: &str| line.contains("README") && (line.starts_with("← [") || line.ends_with(" →"));
    NOTE_PROPERTIES.iter().all(has) || text.lines().any(is_footer)
}
