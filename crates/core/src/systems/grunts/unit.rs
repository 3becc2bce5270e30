//! These types describe a Grunt or a Squad, with every number worked out.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::Text;
use crate::systems::shared::keywords::Keywords;

/// A unit is the stat block of a Grunt or a Squad.
#[derive(Clone, Debug, Hash, Serialize)]
pub struct Unit {
    /// Only a Grunt has a Rating.
    pub rating: Option<i32>,
    /// Only a Squad has a size.
    pub size: Option<i32>,
    /// This is the size that merging Squads may not pass. It is `None` for a Grunt, or if the
    /// ruleset sets none.
    pub max_size: Option<i32>,
    pub defense: i32,
    pub soak: i32,
    /// These are keyed by lower-case name. `pools` has them in order, as they are printed.
    pub skills: BTreeMap<Text, i32>,
    /// This is its number of Ability dice: the Rating, or the full size. An untrained check rolls
    /// these alone, at +1 Risk.
    pub ability: i32,
    /// There is one pool for each Skill, at full strength.
    pub pools: Vec<Pool>,
    /// These are a Squad's pools at each size, from full down to 1. A Grunt has none.
    pub pools_by_size: Vec<Strength>,
    pub weapons: Vec<Weapon>,
    pub wears: Option<Armor>,
    pub working: Working,
}

/// A pool is the dice of one check. The rules don't say how they resolve, so there are no odds.
#[derive(Clone, Debug, Hash, Serialize)]
pub struct Pool {
    /// This is the Skill, as it is printed.
    pub name: Text,
    /// This is the number of Ability dice.
    pub ability: i32,
    /// This is the number of Skill dice.
    pub skill: i32,
    /// This is the sum of the two.
    pub dice: i32,
}

/// This describes a Squad with some number of members left.
#[derive(Clone, Debug, Hash, Serialize)]
pub struct Strength {
    /// This is also its number of Ability dice.
    pub size: i32,
    /// These are in the order of the unit's own `pools`.
    pub pools: Vec<Pool>,
    /// This says whether 1 Momentum can rout it.
    pub routable: bool,
}

/// This is a weapon that a unit carries, or that a ruleset lists.
#[derive(Clone, Debug, Hash, Serialize)]
pub struct Weapon {
    pub name: Text,
    /// This is the ruleset's weapon that it is, if any.
    pub weapon: Option<Text>,
    /// This is printed as "Damage 3".
    pub damage: Option<i32>,
    /// This is printed as "+1".
    pub bonus: Option<i32>,
    #[serde(flatten)]
    pub keywords: Keywords,
    /// These are its numbers and keywords as they are printed: "Damage 3, Piercing 1".
    pub profile: String,
    /// This is Markdown.
    pub note: Option<Text>,
}

/// This is a piece of armor that a unit wears, or that a ruleset lists.
#[derive(Clone, Debug, Hash, Serialize)]
pub struct Armor {
    pub name: Text,
    pub soak: i32,
    /// This is Markdown.
    pub note: Option<Text>,
}

/// This says where each derived number comes from: "Rating 2", "Body Armor 2".
#[derive(Clone, Debug, Default, Hash, Serialize)]
pub struct Working {
    pub defense: String,
    pub soak: String,
}
