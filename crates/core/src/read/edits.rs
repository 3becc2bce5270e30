//! Small edits to TOML text, which leave everything around them as it was.

use super::{Field, Node};
use crate::{Edit, Source, Span};

/// A key as it must be typed.
pub(crate) fn key(name: &str) -> String {
    toml_writer::ToTomlKey::to_toml_key(&name)
}

/// Whether the table was opened by a `[header]`, which is then its span.
pub(super) fn has_header(source: &Source, table: &Node) -> bool {
    !table.fields().is_empty() && source.text[table.span.range()].starts_with('[')
}

fn is_inline(source: &Source, table: &Node) -> bool {
    source.text[table.span.range()].starts_with('{')
}

/// Whether the field is typed as `key = value`, rather than through a header or a dotted key.
fn is_plain(field: &Field) -> bool {
    field.node.span.start > field.key_span.end
}

/// Adds `key = value` pairs to a table of `source`, after its last one.
pub(crate) fn add_fields(source: &Source, table: &Node, pairs: &[String]) -> Option<Edit> {
    let file = table.span.file;
    let own = table.fields().iter().filter(|field| field.node.span.file == file && is_plain(field));
    let last = own.map(|field| field.node.span.range().end).max()?;
    if is_inline(source, table) {
        return Some(Edit::new(Span::new(file, last..last), format!(", {}", pairs.join(", "))));
    }
    let line = source.lines_around(last..last);
    let end = line.start + source.text[line].trim_end_matches(['\r', '\n']).len();
    let lines: String = pairs.iter().flat_map(|pair| [source.line_end(), pair]).collect();
    has_header(source, table).then(|| Edit::new(Span::new(file, end..end), lines))
}

/// Adds one `key = value` to a top-level table, even an empty one or one made of dotted keys.
pub(crate) fn add_field(source: &Source, table: &Field, pair: &str) -> Option<Edit> {
    let (node, text) = (&table.node, &source.text);
    let insert = |place, text| Some(Edit::new(Span::new(node.span.file, place..place), text));
    let line = source.lines_around(node.span.range().start..node.span.range().start);
    match node.fields() {
        _ if !matches!(node.value, super::Value::Table(_)) => None,
        [] if is_inline(source, node) => insert(node.span.range().start + 1, format!(" {pair} ")),
        [] => {
            let end = line.start + text[line].trim_end_matches(['\r', '\n']).len();
            insert(end, format!("{}{pair}", source.line_end()))
        }
        _ => add_fields(source, node, &[pair.into()]).or_else(|| {
            insert(
                line.start,
                format!("{}.{pair}{}", &text[table.key_span.range()], source.line_end()),
            )
        }),
    }
}

/// Removes one field of a table, and keeps any comment beside it.
pub(crate) fn remove_field(source: &Source, table: &Node, field: &Field) -> Option<Edit> {
    let text = &source.text;
    let (start, end) = (field.key_span.range().start, field.node.span.range().end);
    let blanks = [' ', '\t'];
    let range = if is_inline(source, table) {
        match (
            text[..start].trim_end_matches(blanks).strip_suffix(','),
            text[end..].trim_start_matches(blanks).strip_prefix(','),
        ) {
            (_, Some(after)) => start..text.len() - after.trim_start_matches(blanks).len(),
            (Some(before), None) => before.len()..end,
            (None, None) => start..end,
        }
    } else {
        let lines = source.lines_around(start..end);
        let rest = text[end..lines.end].trim_start();
        lines.start..lines.end - rest.len()
    };
    is_plain(field).then(|| Edit::new(Span::new(table.span.file, range), ""))
}

/// Moves a field's lines from under a header to the end of the document's top-level keys.
pub(super) fn hoist(source: &Source, document: &Node, field: &Field) -> Option<Vec<Edit>> {
    let file = document.span.file;
    let lines = source.lines_around(
        field.key_span.range().start..field.node.span.range().end.max(field.key_span.range().end),
    );
    let starts_its_line = source.text[lines.start..field.key_span.range().start].trim().is_empty();
    let top_level = document
        .fields()
        .iter()
        .filter(|field| is_plain(field))
        .map(|field| field.node.span.range().end);
    let place = top_level.max().map_or(0, |end| source.lines_around(end..end).end);
    let moved = format!(
        "{}{}",
        source.text[lines.clone()].trim_end_matches(['\r', '\n']),
        source.line_end()
    );
    (is_plain(field) && starts_its_line).then(|| {
        vec![Edit::new(Span::new(file, place..place), moved), Edit::new(Span::new(file, lines), "")]
    })
}
