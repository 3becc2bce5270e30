//! A crew ruleset's tables, as they are published. A table that the ruleset lacks is empty.

use std::hash::{Hash, Hasher};

use serde::Serialize;

use crate::base::{Span, Text};
use crate::schema::{Bounds, Catalog};
use crate::syntax::Node;

#[derive(Clone, Debug, Serialize)]
pub struct Rules {
    /// A label to be shown wherever this ruleset's numbers are. Markdown.
    pub notice: Option<Text>,
    /// What costs are counted in.
    pub currency: Option<Text>,
    pub levels: Bounds,
    /// The levels at which bands start.
    pub bands: Vec<i32>,
    /// The levels at which each member picks a Special Ability.
    pub ability_levels: Vec<i32>,
    /// The levels at which a Special Ability's Advantage grows.
    pub advantage_levels: Vec<i32>,
    pub experience: Vec<Threshold>,
    pub gang_types: Bounds,
    pub expert_types: Bounds,
    pub cohort_cost: Option<i32>,
    pub second_type_cost: Option<i32>,
    pub cohort_table: Vec<CohortRow>,
    pub cohort_types: Catalog<CohortType>,
    /// The general ones.
    pub upgrades: Catalog<UpgradeRule>,
    pub crew_types: Catalog<CrewType>,
    /// Whether an Upgrade that isn't listed is taken as written.
    #[serde(skip)]
    pub(super) open_upgrades: bool,
}

/// The pool at which a crew reaches a level.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Threshold {
    pub level: i32,
    pub experience: i32,
    #[serde(skip)]
    pub(super) span: Span,
}

/// It holds from its level up to the next row's.
#[derive(Clone, Debug, Serialize)]
pub struct CohortRow {
    pub level: i32,
    /// Adds `hp`, `soak`, `check_bonus` and `scale`.
    #[serde(flatten)]
    pub stats: CohortStats,
    /// Markdown.
    pub note: Option<Text>,
    #[serde(skip)]
    pub(super) terms: Node,
}

#[derive(Clone, Debug, Default, Hash, Serialize)]
pub struct CohortStats {
    pub hp: Option<i32>,
    pub soak: Option<i32>,
    pub check_bonus: Option<CheckBonus>,
    pub scale: Option<Text>,
}

#[derive(Clone, Copy, Debug, Hash, Serialize)]
pub struct CheckBonus {
    pub strong: i32,
    pub average: i32,
    pub weak: i32,
}

#[derive(Clone, Debug, Serialize)]
pub struct CohortType {
    pub name: Text,
    /// Markdown.
    pub text: Option<Text>,
    pub strong: Vec<Text>,
    pub weak: Vec<Text>,
    /// Markdown.
    pub note: Option<Text>,
}

#[derive(Clone, Debug, Serialize)]
pub struct CrewType {
    pub name: Text,
    /// Markdown.
    pub text: Option<Text>,
    /// "Favored Job", unless it chooses a cargo or a line of sales instead.
    pub favored_job_term: Text,
    /// When it is empty, any job is taken as written. The same holds for `abilities`.
    pub favored_jobs: Catalog<Job>,
    pub starting_upgrades: Vec<Text>,
    /// Its own Upgrades, and its versions of general ones.
    pub upgrades: Catalog<UpgradeRule>,
    pub abilities: Catalog<AbilityRule>,
    /// Markdown.
    pub note: Option<Text>,
    #[serde(skip)]
    pub(super) terms: Node,
}

#[derive(Clone, Debug, Serialize)]
pub struct Job {
    pub name: Text,
    /// Markdown.
    pub text: Option<Text>,
    /// Markdown.
    pub note: Option<Text>,
}

#[derive(Clone, Debug, Serialize)]
pub struct AbilityRule {
    pub name: Text,
    /// Markdown, with "X" for the Advantage.
    pub text: Option<Text>,
    /// Its minimum Crew Level.
    pub level: Option<i32>,
    /// At first, and then from each of the ruleset's `advantage_levels`.
    pub advantage: Vec<i32>,
    /// Markdown.
    pub note: Option<Text>,
    #[serde(skip)]
    pub(super) terms: Node,
}

#[derive(Clone, Debug, Serialize)]
pub struct UpgradeRule {
    pub name: Text,
    /// Whether it is taken once for each cohort type, whose name follows its own: "Elite Haulers".
    pub per_cohort_type: bool,
    /// The cohort type that it is for, when a ruleset gives "Elite Haulers" terms of its own.
    pub cohort_type: Option<Text>,
    /// What each of its choices is: "item".
    pub choose: Option<Text>,
    /// All that may be chosen. When it is empty, anything may.
    pub options: Vec<Text>,
    /// The base tier, then the higher ones. Never empty.
    pub tiers: Vec<Tier>,
    /// Markdown.
    pub note: Option<Text>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Tier {
    /// From 1.
    pub tier: i32,
    /// Its minimum Crew Level.
    pub level: Option<i32>,
    /// On top of the tiers below.
    pub cost: Option<i32>,
    /// Markdown.
    pub text: Option<Text>,
    /// How many choices are recorded in all, at this tier.
    pub choices: i32,
    /// The Advantage that cohorts have from it in all, at this tier.
    pub cohort_advantage: Option<i32>,
    /// The bonus that members have from it in all, at this tier.
    pub trains: Option<Training>,
    #[serde(skip)]
    pub(super) level_span: Option<Span>,
    #[serde(skip)]
    pub(super) choices_span: Option<Span>,
}

/// Without the spans, whose files are numbered with the secret ones counted in.
impl Hash for Tier {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self {
            tier,
            level,
            cost,
            text,
            choices,
            cohort_advantage,
            trains,
            level_span: _,
            choices_span: _,
        } = self;
        (tier, level, cost, text, choices, cohort_advantage, trains).hash(state);
    }
}

/// A lasting bonus to one ability score of every member.
#[derive(Clone, Debug, Hash, Serialize)]
pub struct Training {
    /// The Upgrade that gives it.
    pub upgrade: Text,
    pub score: Text,
    pub bonus: i32,
}
