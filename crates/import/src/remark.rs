//! What the importer tells the writer: text that it couldn't place, and choices that it made.

use std::fmt;

use bestiary_core::wording::quoted;

use crate::text::Line;

/// A message to the writer about one line of the imported text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// The line of the imported text, counted from 1.
    pub line: usize,
    pub topic: Topic,
    pub text: String,
}

/// What a remark is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The remark's text is a part of the block that no key holds.
    Unplaced,
    /// Its text says what seems to be missing, or what the writer has to decide.
    Missing,
    /// Its text says how something that could be read two ways was read.
    Assumed,
    /// Its text is the block's own wording of an ability that the ruleset already explains.
    Reworded,
}

impl Remark {
    pub(crate) fn new(line: usize, topic: Topic, text: impl Into<String>) -> Self {
        Self { line, topic, text: text.into() }
    }

    pub(crate) fn unplaced(line: &Line) -> Self {
        Self::new(line.number, Topic::Unplaced, &line.text)
    }

    /// Returns whether the entries lack something until the writer acts on it.
    pub fn needs_attention(&self) -> bool {
        matches!(self.topic, Topic::Unplaced | Topic::Missing)
    }

    /// Returns the remark in full, for a comment in the entry's file.
    pub(crate) fn comment(&self) -> String {
        let Self { line, text, .. } = self;
        match self.topic {
            Topic::Unplaced => format!("Not imported, from line {line}: {text}"),
            Topic::Reworded => format!("As printed on line {line}: {text}"),
            Topic::Missing | Topic::Assumed => format!("Line {line}: {text}"),
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = quoted(&self.text);
        match self.topic {
            Topic::Unplaced => write!(f, "couldn't place {text}; it is kept as a comment"),
            Topic::Reworded => {
                let name = quoted(self.text.split(": ").next().unwrap_or_default());
                write!(f, "{name} is the ruleset's, so its printed wording is kept as a comment")
            }
            Topic::Missing | Topic::Assumed => f.write_str(&self.text),
        }
    }
}
