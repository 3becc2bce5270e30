//! The systems share the context of a check, the lookup of gear, and keywords.

mod context;
mod gear;
pub mod keywords;

pub(crate) use context::{CheckContext, ItemCount, Stated};
pub(crate) use gear::GearLookup;
