//! The commented TOML of a new entry. It keeps to TOML 1.0, which every editor reads.

use std::fmt::Display;

use toml_writer::{ToTomlKey, ToTomlValue};

#[derive(Default)]
pub(super) struct EntryText(String);

impl EntryText {
    /// `value` is TOML already.
    pub fn key(&mut self, key: &str, value: impl Display) -> &mut Self {
        self.line(format_args!("{key} = {value}"))
    }

    /// A key that is there to be uncommented.
    pub fn example(&mut self, key: &str, value: impl Display) -> &mut Self {
        self.comment(format_args!("{key} = {value}"))
    }

    /// It may quote a ruleset's names, and TOML allows no control character in a comment.
    pub fn comment(&mut self, comment: impl Display) -> &mut Self {
        self.line(format_args!("# {}", comment.to_string().replace(char::is_control, " ")))
    }

    pub fn gap(&mut self) -> &mut Self {
        self.line("")
    }

    /// A `[table]` of changes, unless there are none.
    pub fn table(&mut self, header: &str, comment: &str, fields: &[(&str, String)]) {
        if !fields.is_empty() {
            self.gap().comment(comment).line(format_args!("[{header}]"));
            fields.iter().for_each(|(key, value)| _ = self.key(key, value));
        }
    }

    pub fn finish(self) -> String {
        format!("{}\n", self.0.trim_end()).replace("\n\n\n", "\n\n")
    }

    pub fn line(&mut self, line: impl Display) -> &mut Self {
        self.0 += &format!("{line}\n");
        self
    }
}

pub(super) fn string(text: impl AsRef<str>) -> String {
    text.as_ref().to_toml_value()
}

pub(super) fn strings(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    format!("[{}]", texts.into_iter().map(string).collect::<Vec<_>>().join(", "))
}

/// A list with one item a line.
pub(super) fn lines(items: impl IntoIterator<Item = String>) -> String {
    let items: String = items.into_iter().map(|item| format!("\n  {item},")).collect();
    if items.is_empty() { "[]".into() } else { format!("[{items}\n]") }
}

pub(super) fn scores(scores: impl IntoIterator<Item = (impl AsRef<str>, i32)>) -> String {
    let fields: Vec<_> = scores
        .into_iter()
        .map(|(name, score)| format!("{} = {score}", name.as_ref().to_toml_key()))
        .collect();
    if fields.is_empty() { "{}".into() } else { format!("{{ {} }}", fields.join(", ")) }
}

/// "Focus 1", "Focus 2"…: names to be replaced, which differ from those taken.
pub(super) fn placeholders(noun: &str, count: usize, taken: &[crate::base::Text]) -> Vec<String> {
    let is_free = |name: &String| !taken.iter().any(|other| crate::base::names::same(name, other));
    (taken.len() + 1..)
        .map(|number| format!("{noun} {number}"))
        .filter(is_free)
        .take(count)
        .collect()
}
