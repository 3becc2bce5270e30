//! 2d20 adversaries. Every name and number comes from the ruleset.

mod abilities;
mod ability_rule;
mod attacks;
mod budget;
mod check;
mod derive;
mod formula;
mod keys;
mod layers;
mod loadouts;
mod npc;
mod odds;
mod offers;
mod parts;
mod play;
mod ruleset;
mod ruleset_keys;
mod scores;
mod tier;
mod tokens;
mod wears;

pub use ability_rule::{AbilityOption, AbilityRule, Argument};
pub use budget::Budget;
pub(crate) use check::check;
pub use formula::Formula;
pub use keys::{INCIDENTAL, NPC, RANGES};
pub(crate) use layers::layer;
pub use loadouts::Loadouts;
pub use npc::*;
pub use odds::{Dice, Distributions, Odds};
pub use offers::Offer;
pub use play::{Harms, Play};
pub use ruleset::{ArmorRule, ByAttackType, RollRule, Rules, ThreatRules, Weapon};
pub use ruleset_keys::RULESET;
pub(crate) use tier::GroupPrice;
pub use tier::{FeatureRule, Quality, Tier};
