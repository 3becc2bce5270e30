//! A Grunt or a Squad, with every number worked out.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::Text;
use crate::systems::shared::keywords::Keywords;

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Unit {
    /// A Grunt's. `None` for a Squad.
    pub rating: Option<i32>,
    /// A Squad's. `None` for a Grunt.
    pub size: Option<i32>,
    /// The size that merging Squads may not pass. `None` for a Grunt, or if the ruleset sets none.
    pub max_size: Option<i32>,
    pub defense: i32,
    pub soak: i32,
    /// By lower-case name. `pools` has them in order, as they are printed.
    pub skills: BTreeMap<Text, i32>,
    /// Its Ability dice: the Rating, or the full size. An untrained check rolls these alone, at +1 Risk.
    pub ability: i32,
    /// One for each Skill, at full strength.
    pub pools: Vec<Pool>,
    /// A Squad's pools at each size, from full down to 1. Empty for a Grunt.
    pub pools_by_size: Vec<Strength>,
    pub weapons: Vec<Weapon>,
    pub wears: Option<Armor>,
    pub working: Working,
}

/// The dice of one check. The rules don't say how they resolve, so there are no odds.
#[derive(Clone, Debug, Hash, Serialize)]
pub struct Pool {
    /// The Skill, as it is printed.
    pub name: Text,
    /// Ability dice.
    pub ability: i32,
    /// Skill dice.
    pub skill: i32,
    /// Both together.
    pub dice: i32,
}

/// A Squad with some number of members left.
#[derive(Clone, Debug, Hash, Serialize)]
pub struct Strength {
    /// Also its Ability dice.
    pub size: i32,
    /// In the order of the unit's own `pools`.
    pub pools: Vec<Pool>,
    /// Whether 1 Momentum can rout it.
    pub routable: bool,
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Weapon {
    pub name: Text,
    /// The ruleset's weapon that it is, if any.
    pub weapon: Option<Text>,
    /// Printed as "Damage 3".
    pub damage: Option<i32>,
    /// Printed as "+1".
    pub bonus: Option<i32>,
    #[serde(flatten)]
    pub keywords: Keywords,
    /// Its numbers and keywords as they are printed: "Damage 3, Piercing 1".
    pub profile: String,
    /// Markdown.
    pub note: Option<Text>,
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Armor {
    pub name: Text,
    pub soak: i32,
    /// Markdown.
    pub note: Option<Text>,
}

/// Where each derived number comes from: "Rating 2", "Body Armor 2".
#[derive(Clone, Debug, Default, Hash, Serialize)]
pub struct Working {
    pub defense: String,
    pub soak: String,
}
