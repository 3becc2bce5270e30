//! Grunts and Squads are opponents built from one number, a Rating or a size.

mod check;
mod gear;
mod keys;
mod rows;
mod ruleset;
mod unit;

pub(crate) use check::check;
pub use keys::{GRUNT, RULESET, SQUAD};
pub use ruleset::Tables;
pub use unit::{Armor, Pool, Strength, Unit, Weapon, Working};
