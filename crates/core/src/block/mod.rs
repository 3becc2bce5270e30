//! The one description of a stat block: sections of keyed rows.
//!
//! Each system's `rows.rs` makes them. Templates, Compare, search, `diff` and the editor's hints read them.

mod differences;
mod passages;
mod row;

pub use differences::{Difference, differences};
pub use row::{Row, Section};
