//! Books and cards, tested by the text that a reader extracts from them.

mod book;
mod cards;
mod content;
#[path = "../../../compiler/tests/suite/picture_files.rs"]
mod picture_files;
mod pictures;
mod printed;
#[path = "../../../compiler/tests/suite/project.rs"]
#[allow(dead_code, reason = "the compiler's tests use the rest")]
mod project;
mod themes;
