//! An encounter: who is in the scene, and what that does to Threat.

use std::sync::Arc;

use serde::Serialize;

use crate::base::{Id, Text};
use crate::systems::two_d20::GroupSize;

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Encounter<B> {
    pub npcs: Arc<[Line<B>]>,
    /// For the whole scene.
    pub threat: Threat,
}

/// Some number of one NPC, Grunt or Squad, or a crew's cohorts.
#[derive(Clone, Debug, Hash, Serialize)]
pub struct Line<B> {
    /// Adds `id`, `name`, `heading`, `escalation`, `threat_pool`, `block` and `note`.
    #[serde(flatten)]
    pub who: Participant<B>,
    pub count: i32,
    pub group: bool,
    /// What fighting as a group gives them, their leader counted in. `None` unless they are 2d20 NPCs in a group.
    pub as_group: Option<GroupSize>,
    pub leader: Option<Participant<B>>,
    pub allegiance: Allegiance,
    /// An ally under the players' orders.
    pub commanded: bool,
    /// Bought with Threat during the scene.
    pub reinforcement: bool,
    /// The trigger on which they come, free.
    pub arrives: Option<Text>,
    pub unexpected: bool,
    /// For this line alone, its leader included.
    pub threat: Threat,
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Participant<B> {
    pub id: Id,
    pub name: Text,
    /// Its type and allegiance: "Minor Adversary".
    pub heading: Text,
    /// The Escalation options bought for it.
    pub escalation: Vec<Text>,
    /// The personal pool of Threat that each one brings.
    pub threat_pool: i32,
    /// Its stat block with those options bought: `system`, and the keys of that system's block.
    pub block: Arc<B>,
    /// Markdown.
    pub note: Option<Text>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Allegiance {
    Adversary,
    Ally,
    Bystander,
}

#[derive(Clone, Debug, Default, Hash, Serialize)]
pub struct Threat {
    pub spent: i64,
    pub added: i64,
    pub charges: Vec<Charge>,
    pub working: Working,
}

/// The sums behind `spent` and `added`: "3 + 2 + 1 = 6".
#[derive(Clone, Debug, Default, Hash, Serialize)]
pub struct Working {
    pub spent: String,
    pub added: String,
}

/// One thing that moves Threat.
#[derive(Clone, Debug, Hash, Serialize)]
pub struct Charge {
    /// "Thug: reinforcement, 2 × 1".
    pub reason: String,
    pub amount: i64,
    /// Whether it is added to Threat, rather than spent from it.
    pub added: bool,
}

impl Allegiance {
    /// Returns the path of the word that heads a line of this side.
    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::Adversary => "kind.adversary",
            Self::Ally => "kind.ally",
            Self::Bystander => "kind.bystander",
        }
    }
}

impl<B> Encounter<B> {
    /// Everyone in it, each leader before its group.
    pub fn cast(&self) -> impl Iterator<Item = &Participant<B>> {
        self.npcs.iter().flat_map(|line| line.leader.iter().chain([&line.who]))
    }
}
