//! What the systems have in common: the context of a check, and keywords.

mod context;
pub mod keywords;

pub(crate) use context::{CheckContext, Stated, Tally};
