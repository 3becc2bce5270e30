//! Rulesets of any system: layering one over another, and printing the result.

mod merge;
mod print;

pub(crate) use merge::{merge, merge_form};
