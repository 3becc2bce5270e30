//! Books and cards, tested by the text that a reader extracts from them.

mod book;
mod cards;
mod content;
mod printed;
#[path = "../../../compiler/tests/suite/project.rs"]
#[allow(dead_code, reason = "the compiler's tests use the rest")]
mod project;
mod themes;
