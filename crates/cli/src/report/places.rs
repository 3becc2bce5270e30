//! Turning spans into paths, lines and columns, at a cost that doesn't grow with a line's length.

use std::sync::OnceLock;

use bestiary_core::{Diagnostic, FileId, Position, Source, Span};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::input::Selection;

/// The bytes between two points at which a file's characters have been counted.
const STRIDE: usize = 512;

/// Lines and columns start at 1, columns count characters, and the end is exclusive.
#[derive(Clone, Copy, Serialize)]
pub struct Region {
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

pub struct Places<'a> {
    files: FxHashMap<FileId, File<'a>>,
}

struct File<'a> {
    source: &'a Source,
    path: String,
    chars_before_stride: OnceLock<Vec<usize>>,
}

impl<'a> Places<'a> {
    pub fn new(selection: &'a Selection, diagnostics: &[Diagnostic]) -> Self {
        let mut files = FxHashMap::default();
        for diagnostic in diagnostics {
            for Span { file, .. } in
                diagnostic.related.iter().map(|related| related.span).chain([diagnostic.span])
            {
                files.entry(file).or_insert_with(|| File {
                    source: selection.project.source(file),
                    path: selection.shown(file),
                    chars_before_stride: OnceLock::new(),
                });
            }
        }
        Self { files }
    }

    /// From the current folder, with `/`.
    pub fn path(&self, file: FileId) -> &str {
        &self.files[&file].path
    }

    pub fn source(&self, file: FileId) -> &'a Source {
        self.files[&file].source
    }

    pub fn position(&self, file: FileId, offset: usize) -> Position {
        let file = &self.files[&file];
        let line_start = file.source.lines_around(offset..offset).start;
        if offset - line_start <= STRIDE {
            return file.source.position(offset);
        }
        let column = file.chars_before(offset) - file.chars_before(line_start) + 1;
        Position { column, ..file.source.position(line_start) }
    }

    pub fn region(&self, span: Span) -> Region {
        let [start, end] =
            [span.start, span.end].map(|offset| self.position(span.file, offset as usize));
        Region {
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
        }
    }
}

impl File<'_> {
    fn chars_before(&self, offset: usize) -> usize {
        let text = &self.source.text;
        let count = |start, end| {
            text[text.ceil_char_boundary(start)..text.ceil_char_boundary(end)].chars().count()
        };
        let counts = self.chars_before_stride.get_or_init(|| {
            let strides =
                (0..=text.len()).step_by(STRIDE).map(|start| count(start, start + STRIDE));
            strides.scan(0, |total, chars| Some(std::mem::replace(total, *total + chars))).collect()
        });
        counts[offset / STRIDE] + count(offset - offset % STRIDE, offset)
    }
}
