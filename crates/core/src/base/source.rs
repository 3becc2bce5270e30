//! Source text, and places in it.

use std::ops::Range;
use std::sync::OnceLock;

use super::ProjectPath;

/// The bytes between two points at which a file's characters have been counted.
const STRIDE: usize = 512;

/// A file of a [`Project`](crate::project::Project). It stays the same when the file's text changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

impl FileId {
    /// The file at this position among a project's. The lowest bit says whether it is built in.
    pub(crate) fn new(index: usize, is_built_in: bool) -> Self {
        Self((index as u32) << 1 | u32::from(is_built_in))
    }

    pub fn is_built_in(self) -> bool {
        self.0 & 1 == 1
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize >> 1
    }
}

/// A range of bytes in a file's decoded text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Offsets fit in 32 bits because files are limited to [`FILE_BYTES`](crate::base::limits::FILE_BYTES).
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// A file's text, decoded and without its byte-order mark. Line ends are as they were written.
#[derive(Debug)]
pub struct Source {
    pub path: ProjectPath,
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
    chars_before_stride: OnceLock<Vec<usize>>,
}

impl Source {
    pub(crate) fn new(path: ProjectPath, text: String) -> Self {
        Self { path, text, line_starts: OnceLock::new(), chars_before_stride: OnceLock::new() }
    }

    /// Its cost doesn't grow with the length of the line.
    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_starts().partition_point(|&start| start <= offset);
        let start = self.line_starts()[line - 1];
        let before = if offset - start <= STRIDE {
            self.text[start..offset].chars().count()
        } else {
            self.chars_before(offset) - self.chars_before(start)
        };
        Position { line, column: before + 1 }
    }

    /// The whole lines that `range` touches, with the last one's line end.
    pub fn lines_around(&self, range: Range<usize>) -> Range<usize> {
        let starts = self.line_starts();
        let line_after = |offset| starts.partition_point(|&start| start <= offset);
        let end = starts.get(line_after(range.end)).copied().unwrap_or(self.text.len());
        starts[line_after(range.start) - 1]..end
    }

    /// The line end that an edit to this file should use.
    pub fn line_end(&self) -> &'static str {
        if self.text[self.lines_around(0..0)].ends_with("\r\n") { "\r\n" } else { "\n" }
    }

    fn chars_before(&self, offset: usize) -> usize {
        let text = &self.text;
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

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let later = self.text.match_indices('\n').map(|(offset, _)| offset + 1);
            std::iter::once(0).chain(later).collect()
        })
    }
}
