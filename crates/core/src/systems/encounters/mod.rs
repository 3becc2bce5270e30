//! An encounter lists a scene's NPCs with their allegiances, groups and arrivals, and their cost in
//! Threat.

mod cast;
mod check;
mod encounter;
mod escalation;
mod keys;
mod rows;
mod threat;

pub use cast::TakesPart;
pub(crate) use cast::{Cast, Member};
pub(crate) use check::check;
pub use encounter::{Allegiance, Charge, Encounter, Line, Participant, Threat, Working};
pub use keys::ENCOUNTER;
pub use threat::{Eligibility, Price, prices};
