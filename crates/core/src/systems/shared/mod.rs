//! What the systems have in common: the context of a check, keywords, and names with a rating.

mod context;
pub mod keywords;
mod rated_name;

pub(crate) use context::{CheckContext, Stated, Tally};
pub use rated_name::Rated;
pub(crate) use rated_name::{BadArgument, RatedName, fill};
