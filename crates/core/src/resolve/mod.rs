//! What entries say of each other: ids, parents, links and the cast of an encounter.

mod cast;
mod copies;
mod index;
mod lineage;
mod links;
mod loadout;
mod mentions;
mod variant;

pub(crate) use cast::{Cast, Member};
pub(crate) use copies::conflicted_copy;
pub(crate) use index::{Index, Wanted};
pub(crate) use lineage::Parent;
pub(crate) use links::{Linked, Linker};
pub use loadout::Loadouts;
pub(crate) use mentions::Mentions;
pub(crate) use variant::{Variant, bequest};
