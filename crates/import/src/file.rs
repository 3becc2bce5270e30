//! An entry's file as it is put together, and its layout in TOML 1.0.

use std::ops::RangeInclusive;

use bestiary_core::wording::quoted;
use bestiary_core::{Id, prose};
use toml_writer::{ToTomlKey, ToTomlValue};

use crate::blocks::Block;
use crate::text::DIE;
use crate::{Ids, Imported, Remark, Topic};

const LINE_WIDTH: usize = 100;

/// A value, already in TOML.
#[derive(Clone)]
pub struct Value(String);

/// An inline table. One that holds only a `name` is written as that name.
#[derive(Clone, Default)]
pub struct Table(Vec<(String, Value)>);

pub struct Draft {
    /// The lines of the text that it was read from.
    pub lines: RangeInclusive<usize>,
    pub remarks: Vec<Remark>,
    name: String,
    toml: String,
}

impl Value {
    pub fn text(text: &str) -> Self {
        Self(text.to_toml_value())
    }

    /// Printed text as Markdown that shows the same.
    pub fn prose(text: &str) -> Self {
        let lines = text.split('\n').map(|line| {
            let escaped = prose::escape(line).replace(&prose::escape(DIE), DIE);
            // A sign is escaped only for fear of starting a list, which "+1" doesn't.
            if line.starts_with("+ ") { escaped } else { escaped.replace("\\+", "+") }
        });
        Self::text(&lines.collect::<Vec<_>>().join("\n"))
    }

    pub fn texts<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> Self {
        let texts: Vec<_> = texts.into_iter().map(|text| Self::text(text.as_ref()).0).collect();
        Self(format!("[{}]", texts.join(", ")))
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self(number.to_string())
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self(flag.to_string())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::text(text)
    }
}

impl From<Table> for Value {
    fn from(Table(mut pairs): Table) -> Self {
        if matches!(&pairs[..], [(key, _)] if key == "name") {
            return pairs.remove(0).1;
        }
        let pairs = pairs.iter().map(|(key, value)| format!("{} = {}", key.to_toml_key(), value.0));
        Self(format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", ")))
    }
}

impl Table {
    pub fn named(name: &str) -> Self {
        Self::default().with("name", Some(name))
    }

    pub fn with(mut self, key: &str, value: Option<impl Into<Value>>) -> Self {
        self.0.extend(value.map(|value| (key.into(), value.into())));
        self
    }

    /// Returns `None` for no pairs.
    pub fn of<K: AsRef<str>>(pairs: impl IntoIterator<Item = (K, i32)>) -> Option<Self> {
        let add = |table: Self, (key, number): (K, i32)| table.with(key.as_ref(), Some(number));
        Some(pairs.into_iter().fold(Self::default(), add)).filter(|table| !table.0.is_empty())
    }
}

impl Draft {
    pub fn new(block: &Block, kind: &str) -> Self {
        let (name, line) = (block.name.clone(), block.line);
        let mut draft = Self { lines: line..=line, remarks: Vec::new(), name, toml: String::new() };
        draft.set("name", Some(block.name.as_str()));
        draft.set("kind", Some(kind));
        block.aside.iter().for_each(|aside| draft.remark(block.kind_line, Topic::Unplaced, aside));
        draft
    }

    pub fn set(&mut self, key: &str, value: Option<impl Into<Value>>) {
        if let Some(value) = value {
            self.toml += &format!("{key} = {}\n", value.into().0);
        }
    }

    /// A list: on one line if it is short, and else an item to a line. An empty one is left out.
    pub fn list(&mut self, key: &str, items: impl IntoIterator<Item = impl Into<Value>>) {
        let items: Vec<_> = items.into_iter().map(|item| item.into().0).collect();
        let line = format!("[{}]", items.join(", "));
        let fits = key.len() + " = ".len() + line.len() <= LINE_WIDTH
            && (items.len() == 1 || items.iter().all(|item| !item.starts_with('{')));
        let tall = || format!("[\n  {},\n]", items.join(",\n  "));
        self.set(key, (!items.is_empty()).then(|| Value(if fits { line } else { tall() })));
    }

    /// A blank line between groups of keys.
    pub fn gap(&mut self) {
        if !self.toml.ends_with("\n\n") {
            self.toml.push('\n');
        }
    }

    pub fn remark(&mut self, line: usize, topic: Topic, text: impl Into<String>) {
        self.remarks.push(Remark::new(line, topic, text));
    }

    pub fn toml(&self) -> &str {
        &self.toml
    }

    pub fn finish(mut self, ids: &mut Ids) -> Imported {
        let (id, line) = (ids.give(&self.name), *self.lines.start());
        if Id::new(&self.name).as_ref() != Ok(&id) {
            let name = quoted(&self.name);
            self.remark(line, Topic::Assumed, format!("{name} can't be its id, so that is `{id}`"));
        }
        self.remarks.sort_by_key(|remark| remark.line);
        self.gap();
        for remark in &self.remarks {
            for line in remark.comment().lines().filter(|line| !line.is_empty()) {
                self.toml += &format!("# {line}\n");
            }
        }
        Imported { id, line, toml: format!("{}\n", self.toml.trim_end()), remarks: self.remarks }
    }
}
