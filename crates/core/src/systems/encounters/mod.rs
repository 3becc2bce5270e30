//! An encounter lists a scene's NPCs with their allegiances, groups and arrivals, and their cost in
//! Threat.

mod check;
mod encounter;
mod escalation;
mod keys;
mod members;
mod rows;
mod threat;

pub(crate) use check::check;
pub use encounter::{Allegiance, Charge, Encounter, Line, Participant, Threat, Working};
pub use keys::ENCOUNTER;
pub use members::TakesPart;
pub(crate) use members::{FindMember, Member};
pub use threat::{Eligibility, Price, prices};
