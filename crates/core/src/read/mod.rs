//! From bytes to a tree as typed, and from that to a tree of known keys and shapes.

mod curly;
pub(crate) mod edits;
mod parse;
mod punctuation;
mod reader;
mod required;
mod slid;
mod strays;
mod syntax;
mod tree;
mod values;

pub(crate) use parse::{decode, parse};
pub(crate) use reader::{Reader, ScoreNames};
pub(crate) use required::require;
pub(crate) use tree::{Field, Node, Value};
pub(crate) use values::{one_line, typed_flag};
