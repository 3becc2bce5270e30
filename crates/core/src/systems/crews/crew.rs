//! A crew, with everything that follows from its level and type worked out.
//!
//! A number that the ruleset has no table for, and that the writer didn't state, is `None`.

use std::sync::Arc;

use serde::Serialize;

use super::tables::{CohortStats, Tier, Training};
use crate::base::Text;

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Crew {
    pub r#type: Text,
    /// What the ruleset says of this crew type. Markdown.
    pub type_text: Option<Text>,
    pub level: i32,
    /// The level at which the crew's band starts.
    pub band: i32,
    /// The shared pool.
    pub experience: Option<i32>,
    /// The pool that brings the next level.
    pub next_experience: Option<i32>,
    pub abilities_per_member: i32,
    /// The next level that brings a Special Ability. `None` once all are had.
    pub next_ability_level: Option<i32>,
    /// The level at which the next band starts. `None` in the last.
    pub next_band_level: Option<i32>,
    /// `None` only under a waiver.
    pub favored_job: Option<Text>,
    /// What this crew type calls it: "Favored Job", "Cargo".
    pub favored_job_term: Text,
    /// Markdown.
    pub favored_job_text: Option<Text>,
    /// Markdown.
    pub lair: Option<Text>,
    /// Markdown.
    pub patron: Option<Text>,
    /// The Starting Upgrades, then the others.
    pub upgrades: Vec<Upgrade>,
    /// What training adds to every member's ability scores.
    pub training: Vec<Training>,
    pub members: Vec<Member>,
    pub cohorts: Vec<Cohort>,
    pub cost: Cost,
    /// The ruleset's label for its numbers, to be shown wherever they are. Markdown.
    pub notice: Option<Text>,
    pub working: Working,
}

/// The reasoning behind each derived number: "one each at levels 1, 4 and 8 = 3".
#[derive(Clone, Debug, Default, Hash, Serialize)]
pub struct Working {
    pub band: String,
    pub abilities_per_member: String,
    /// Empty when nothing was bought.
    pub cost: String,
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Upgrade {
    /// As it is printed: "Rigging", "Elite Haulers".
    pub name: Text,
    /// The ruleset's Upgrade that it is, if any: "Elite".
    pub known_as: Option<Text>,
    /// The crew type whose Upgrade that is. `None` for a general one.
    #[serde(skip)]
    pub owner: Option<Text>,
    pub tier: i32,
    /// Whether its base tier came free with the crew type.
    pub starting: bool,
    /// The minimum Crew Level of the tier held.
    pub level: Option<i32>,
    /// All that was paid for it, tier upon tier.
    pub cost: Option<i64>,
    pub choices: Vec<Text>,
    /// What the base tier does. Markdown.
    pub text: Option<Text>,
    /// The tiers held above the base one, each with its own `text`.
    pub higher_tiers: Vec<Tier>,
    /// Markdown.
    pub note: Option<Text>,
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Member {
    pub name: Text,
    pub level: i32,
    pub abilities: Vec<SpecialAbility>,
    /// Markdown.
    pub note: Option<Text>,
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct SpecialAbility {
    pub name: Text,
    /// Markdown, with the Advantage filled in.
    pub text: Option<Text>,
    /// Its minimum Crew Level.
    pub level: Option<i32>,
    /// At the crew's level.
    pub advantage: Option<i32>,
    /// The next level at which its Advantage grows.
    pub grows_at: Option<i32>,
    /// Markdown.
    pub note: Option<Text>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CohortForm {
    Gang,
    Expert,
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Cohort {
    pub name: Text,
    pub form: CohortForm,
    pub specialty: Option<Text>,
    pub types: Vec<Text>,
    pub band: i32,
    /// Adds `hp`, `soak`, `check_bonus` and `scale`.
    #[serde(flatten)]
    pub stats: CohortStats,
    /// The skills that it is Strong in, and Weak in. It is Average in any other.
    pub strong: Vec<Text>,
    pub weak: Vec<Text>,
    /// The same skills, each with its Check Bonus.
    pub skills: Vec<CohortSkill>,
    /// From Elite and Reputation Upgrades, on checks that suit its type.
    pub advantages: Vec<Advantage>,
    /// Its numbers at every Crew Level.
    pub by_band: Arc<[Stage]>,
    /// Why it is in its band: "an Expert is one band above the crew's 4 = 8".
    pub working: String,
    /// Markdown.
    pub note: Option<Text>,
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct CohortSkill {
    pub name: Text,
    /// "Strong" or "Weak".
    pub grade: &'static str,
    pub bonus: Option<i32>,
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Advantage {
    /// The Upgrade that gives it.
    pub upgrade: Text,
    pub advantage: i32,
    /// When it applies: "on checks as Haulers", "on its type's checks involving the Port Watch".
    pub context: String,
}

/// A run of Crew Levels over which a cohort's numbers stay the same.
#[derive(Clone, Debug, Hash, Serialize)]
pub struct Stage {
    /// As it is printed: "4–7", "20".
    pub levels: String,
    pub band: i32,
    /// Adds `hp`, `soak`, `check_bonus` and `scale`.
    #[serde(flatten)]
    pub stats: CohortStats,
    /// Whether the crew is here now.
    pub current: bool,
}

/// What the crew has paid, beyond its Starting Upgrades.
#[derive(Clone, Debug, Default, Hash, Serialize)]
pub struct Cost {
    /// `None` if any purchase has no known cost.
    pub total: Option<i64>,
    /// "coin". It follows a number.
    pub currency: Option<Text>,
    /// Upgrades, cohorts and second types.
    pub purchases: Vec<Purchase>,
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Purchase {
    pub name: String,
    pub cost: Option<i64>,
}
