//! What the systems have in common: the context of a check, looking gear up, and keywords.

mod context;
mod gear;
pub mod keywords;

pub(crate) use context::{CheckContext, Stated, Tally};
pub(crate) use gear::GearLookup;
