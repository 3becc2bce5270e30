//! From bytes to a tree with a span on every key and value; syntax errors; and edits to the text.

mod curly;
pub(crate) mod edits;
mod errors;
mod linked;
mod parse;
mod punctuation;
mod tree;

pub(crate) use linked::{Link, Linked, Shows};
pub(crate) use parse::{decode, parse};
pub(crate) use tree::{Field, Node, Value};
