//! A merged ruleset as TOML 1.0, to copy and change.

use std::fmt::Write;

use toml_writer::ToTomlValue;

use crate::syntax::{Field, Node, Value, edits};
use crate::systems::Ruleset;

const LINE_WIDTH: usize = 100;

impl Ruleset {
    /// A ruleset file that has the same effect as this one, and extends only the built-in one.
    pub fn to_toml(&self) -> String {
        let mut toml = format!(
            "name = {}\nkind = \"ruleset\"\nextends = \"{}\"\n",
            self.about.name.as_str().to_toml_value(),
            self.system().id()
        );
        let body = self.record.retain(|field| {
            !matches!(
                &*field.key,
                "name" | "kind" | "extends" | "id" | "image" | "gm_notes" | "draft" | "secret"
            )
        });
        write_table(&mut toml, "", &body);
        toml
    }
}

fn write_table(toml: &mut String, path: &str, table: &Node) {
    let is_too_wide = |field: &Field| field.key.len() + 3 + inline(&field.node).len() > LINE_WIDTH;
    let has_tables = |node: &Node| {
        !node.fields().is_empty()
            || node.items().first().is_some_and(|item| !item.fields().is_empty())
    };
    let (sections, pairs): (Vec<_>, Vec<_>) =
        table.fields().iter().partition(|field| has_tables(&field.node) && is_too_wide(field));
    for field in pairs {
        let value = match &field.node.value {
            Value::List(items) if is_too_wide(field) => format!(
                "[\n{}]",
                items.iter().map(|item| format!("  {},\n", inline(item))).collect::<String>()
            ),
            _ => inline(&field.node),
        };
        _ = writeln!(toml, "{} = {value}", edits::key(&field.key));
    }
    for field in sections {
        let path = format!("{path}{}", edits::key(&field.key));
        let headed = match &field.node.value {
            Value::List(items) => items.iter().map(|item| (format!("[[{path}]]"), item)).collect(),
            _ => vec![(format!("[{path}]"), &field.node)],
        };
        for (header, table) in headed {
            _ = writeln!(toml, "\n{header}");
            write_table(toml, &format!("{path}."), table);
        }
    }
}

fn inline(node: &Node) -> String {
    match &node.value {
        Value::Number(number) => number.to_string(),
        Value::Flag(flag) => flag.to_string(),
        Value::List(items) => {
            format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        Value::Table(fields) if fields.is_empty() => "{}".into(),
        Value::Table(fields) => {
            let pairs: Vec<_> = fields
                .iter()
                .map(|field| format!("{} = {}", edits::key(&field.key), inline(&field.node)))
                .collect();
            format!("{{ {} }}", pairs.join(", "))
        }
        _ => node.as_text().map_or("", |text| text).to_toml_value(),
    }
}
