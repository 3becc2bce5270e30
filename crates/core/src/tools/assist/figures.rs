//! An entry's derived numbers, each tied to the place in its file where it belongs.

use super::Inspector;
use crate::base::{FileId, Span, Words, names};
use crate::block::{Row, Section};
use crate::syntax::Node;

/// A figure is a derived number, as the editor shows it.
#[derive(Clone, Debug)]
pub struct Figure {
    /// This is the number with its name, such as "Stress 14".
    pub label: String,
    /// This is its arithmetic, as plain text.
    pub working: String,
    /// This is the entry's `kind`, or the name of the item that the number is about.
    pub anchor: Span,
    /// This is its `key = value`, if the file states it.
    pub stated: Option<Span>,
}

impl Inspector<'_> {
    /// Returns as many numbers as can be worked out, whatever else is wrong with the entry.
    pub fn figures(&self, file: FileId) -> Vec<Figure> {
        let checked = self.checker.shared(file);
        let (Some(entry), Some(record)) = (&checked.report.entry, self.record(file)) else {
            return Vec::new();
        };
        let anchor = self.checker.index.project.document(file).anchor(file);
        let mut figures = Vec::new();
        for section in entry.block.rows(&Words::default()) {
            if section.key == Section::PLAY {
                continue;
            } else if section.list_label.is_none() {
                figures.extend(section.rows.iter().filter_map(|row| figure(row, record, anchor)));
                continue;
            }
            for (item, row) in paired(record.items_of(section.key), &section.rows) {
                let name = item.name_node().map(|name| name.span).filter(|name| name.file == file);
                let rows = row.derived.iter().map(|_| row).chain(&row.parts);
                figures.extend(rows.filter_map(|row| figure(row, item, name?)));
            }
        }
        figures
    }
}

/// A number that couldn't be worked out has no working, and so no figure.
fn figure(row: &Row, table: &Node, anchor: Span) -> Option<Figure> {
    let (key, label) = match &row.derived {
        Some((key, value)) => (*key, value.to_string()),
        None => (row.key.as_str(), format!("{} {}", row.label, row.values.first()?)),
    };
    let stated = table.field(key).map(|field| Span { end: field.node.span.end, ..field.key_span });
    let stated = stated.filter(|stated| stated.file == anchor.file);
    (!row.working.is_empty()).then(|| Figure {
        label,
        working: row.working.to_string(),
        anchor,
        stated,
    })
}

/// Pairs each written item with its row. An unreadable item has none.
fn paired<'a>(items: &'a [Node], rows: &'a [Row]) -> impl Iterator<Item = (&'a Node, &'a Row)> {
    let mut rows = rows.iter().peekable();
    items.iter().filter_map(move |item| {
        let typed = item.name()?;
        Some((item, rows.next_if(|row| names::same(&row.label, typed))?))
    })
}
