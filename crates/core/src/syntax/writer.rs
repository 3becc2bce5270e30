//! The one writer of TOML files. It keeps to TOML 1.0, which every editor reads.

use std::fmt::{self, Display};

use toml_writer::ToTomlValue;

use super::{Node, Value, edits};

/// A list that would make its line longer than this is written with an item on each line.
const LINE_WIDTH: usize = 100;

/// A value to be written. It displays as inline TOML.
#[derive(Clone, Debug)]
pub struct TomlValue(Form);

#[derive(Clone, Debug)]
enum Form {
    /// A string, a number or a flag, already in TOML.
    Scalar(String),
    List(Vec<TomlValue>),
    /// The keys are already quoted where they need to be.
    Table(Vec<(String, TomlValue)>),
}

impl TomlValue {
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self(Form::List(items.into_iter().map(Into::into).collect()))
    }

    pub fn table(fields: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Self>)>) -> Self {
        let fields =
            fields.into_iter().map(|(key, value)| (edits::key(key.as_ref()), value.into()));
        Self(Form::Table(fields.collect()))
    }

    pub(crate) fn from_node(node: &Node) -> Self {
        match &node.value {
            Value::Number(number) => Self(Form::Scalar(number.to_string())),
            Value::Flag(flag) => (*flag).into(),
            Value::List(items) => Self::list(items.iter().map(Self::from_node)),
            Value::Table(fields) => {
                Self::table(fields.iter().map(|field| (&field.key, Self::from_node(&field.node))))
            }
            _ => node.as_text().map_or("", |text| text).into(),
        }
    }

    /// Returns whether this is a table with keys, or a list that holds one.
    fn has_table(&self) -> bool {
        match &self.0 {
            Form::Scalar(_) => false,
            Form::List(items) => items.iter().any(Self::has_table),
            Form::Table(fields) => !fields.is_empty(),
        }
    }

    fn fits_after(&self, key: &str) -> bool {
        format!("{key} = {self}").len() <= LINE_WIDTH
    }
}

impl<T: AsRef<str> + ?Sized> From<&T> for TomlValue {
    fn from(text: &T) -> Self {
        Self(Form::Scalar(text.as_ref().to_toml_value()))
    }
}

impl From<i32> for TomlValue {
    fn from(number: i32) -> Self {
        Self(Form::Scalar(number.to_string()))
    }
}

impl From<bool> for TomlValue {
    fn from(flag: bool) -> Self {
        Self(Form::Scalar(flag.to_string()))
    }
}

impl Display for TomlValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Form::Scalar(toml) => f.write_str(toml),
            Form::List(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Form::Table(fields) if fields.is_empty() => f.write_str("{}"),
            Form::Table(fields) => {
                let pairs: Vec<_> =
                    fields.iter().map(|(key, value)| format!("{key} = {value}")).collect();
                write!(f, "{{ {} }}", pairs.join(", "))
            }
        }
    }
}

/// The text of a TOML file, written from top to bottom.
#[derive(Clone, Debug, Default)]
pub struct TomlWriter(String);

impl TomlWriter {
    /// Writes `key = value`. A list that is long, or that holds a table, gets a line for each item.
    pub fn key(&mut self, key: &str, value: impl Into<TomlValue>) -> &mut Self {
        let (key, value) = (edits::key(key), value.into());
        self.pair(&key, &value, value.has_table() || !value.fits_after(&key))
    }

    /// Writes a key as a comment, for the writer to uncomment.
    pub(crate) fn example(&mut self, key: &str, value: impl Into<TomlValue>) -> &mut Self {
        self.comment(format_args!("{key} = {}", value.into()))
    }

    /// Writes each line that isn't empty as a comment. TOML allows no control character in one.
    pub fn comment(&mut self, text: impl Display) -> &mut Self {
        for line in text.to_string().lines().filter(|line| !line.is_empty()) {
            self.line(format_args!("# {}", line.replace(char::is_control, " ")));
        }
        self
    }

    /// Writes a blank line, unless the last line is one.
    pub fn gap(&mut self) -> &mut Self {
        if self.0.ends_with("\n\n") { self } else { self.line("") }
    }

    /// Writes the keys of `table`, whose dotted path is `prefix`. Tables that don't fit on a line
    /// come last, under headers.
    pub(crate) fn keys_of(&mut self, prefix: &str, table: &TomlValue) {
        let Form::Table(fields) = &table.0 else { return };
        let (sections, pairs): (Vec<_>, Vec<_>) =
            fields.iter().partition(|(key, value)| value.has_table() && !value.fits_after(key));
        for (key, value) in pairs {
            self.pair(key, value, !value.fits_after(key));
        }
        for (key, value) in sections {
            let (header, tables) = match &value.0 {
                Form::List(items) => (format!("[[{prefix}{key}]]"), &items[..]),
                _ => (format!("[{prefix}{key}]"), std::slice::from_ref(value)),
            };
            for table in tables {
                self.gap().line(&header).keys_of(&format!("{prefix}{key}."), table);
            }
        }
    }

    /// Writes a line that is already TOML.
    pub(crate) fn line(&mut self, line: impl Display) -> &mut Self {
        self.0 += &format!("{line}\n");
        self
    }

    /// Returns the text, with one line end at its end.
    pub fn finish(self) -> String {
        format!("{}\n", self.0.trim_end())
    }

    fn pair(&mut self, key: &str, value: &TomlValue, splits_list: bool) -> &mut Self {
        match &value.0 {
            Form::List(items) if splits_list => {
                let lines: String = items.iter().map(|item| format!("  {item},\n")).collect();
                self.line(format_args!("{key} = [\n{lines}]"))
            }
            _ => self.line(format_args!("{key} = {value}")),
        }
    }
}
