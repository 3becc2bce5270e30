//! From bytes to a tree with a span on every key and value; syntax errors; edits; and writing.

mod curly;
pub(crate) mod edits;
mod errors;
mod linked;
mod parse;
mod punctuation;
mod tree;
mod writer;

pub(crate) use linked::{Link, Linked, Shows};
pub(crate) use parse::{decode, parse};
pub(crate) use tree::{Field, Node, Value};
pub use writer::{TomlValue, TomlWriter};
