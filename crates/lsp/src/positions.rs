//! Between the protocol's positions and the core's. The protocol counts UTF-16 units from 0.

use std::path::{Path, PathBuf};

use bestiary_core::{Source, Span};
use lsp_types::{Position, Range, Uri};
use url::Url;

pub fn path(uri: &Uri) -> Option<PathBuf> {
    Url::parse(uri.as_str()).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

pub fn uri(path: &Path) -> Option<Uri> {
    // A URL may hold these as they are, but a URI may not.
    let url = [('[', "%5B"), (']', "%5D"), ('|', "%7C"), ('^', "%5E")]
        .iter()
        .fold(String::from(Url::from_file_path(path).ok()?), |url, &(c, code)| {
            url.replace(c, code)
        });
    url.parse().ok()
}

pub fn position(source: &Source, offset: usize) -> Position {
    let before = &source.text[source.lines_around(offset..offset).start..offset];
    Position::new(source.position(offset).line as u32 - 1, before.encode_utf16().count() as u32)
}

pub fn range(source: &Source, span: Span) -> Range {
    Range::new(position(source, span.range().start), position(source, span.range().end))
}

/// A position past the end of its line, or of the text, is at that end.
pub fn offset(text: &str, position: Position) -> usize {
    let lines_before = text.split_inclusive('\n').take(position.line as usize);
    let start: usize = lines_before.map(str::len).sum();
    let mut units = 0;
    let before = text[start..].lines().next().unwrap_or_default().chars().take_while(|c| {
        units += c.len_utf16();
        units <= position.character as usize
    });
    start + before.map(char::len_utf8).sum::<usize>()
}
