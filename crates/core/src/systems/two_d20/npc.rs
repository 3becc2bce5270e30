//! A 2d20 NPC, with every number worked out.

use std::sync::Arc;

use serde::Serialize;

use super::{Loadouts, Odds, Play};
use crate::base::Text;
use crate::systems::shared::keywords::Keywords;

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Npc {
    pub traits: Vec<Text>,
    pub focuses: Vec<Text>,
    pub feature: Option<Text>,
    /// `quality`, `attribute` and `skill` are an Incidental's, whose `attributes` and `skills` are empty.
    pub quality: Option<Text>,
    pub attribute: Option<i32>,
    pub skill: Option<i32>,
    /// Adds `attributes` and `skills`, which map lower-case names to numbers, and the same scores
    /// in order and in full as `attribute_scores` and `skill_scores`.
    #[serde(flatten)]
    pub scores: Scores,
    pub stress: i32,
    pub harms: i32,
    pub armor: i32,
    /// `None` is N/A, which is not 0.
    pub courage: Option<i32>,
    /// The damage in one hit that causes a Wound.
    pub wound_threshold: i32,
    /// The same for a Trauma.
    pub trauma_threshold: i32,
    /// Cover dice, from a helmet.
    pub cover: i32,
    /// Its personal pool of Threat.
    pub threat_pool: i32,
    /// What its entering a scene adds to Threat.
    pub entry_threat: i32,
    pub reactions: bool,
    /// `None` if it can't buy Fortune.
    pub fortune: Option<Fortune>,
    pub threat: ThreatCosts,
    /// One row for each size of group that it can fight in.
    pub groups: Vec<GroupSize>,
    /// Whether it can lead a group.
    pub leads: bool,
    pub attacks: Arc<[Attack]>,
    pub wears: Arc<[Armor]>,
    pub abilities: Arc<[Ability]>,
    pub equipment: Vec<Text>,
    pub working: Working,
    /// In a published entry: the NPC with each mix of its Escalation armor and abilities bought.
    #[serde(skip)]
    pub loadouts: Option<Box<Loadouts>>,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Scores {
    pub attributes: Arc<[Score]>,
    pub skills: Arc<[Score]>,
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Score {
    /// In lower case.
    pub key: Text,
    pub name: Text,
    pub value: i32,
    /// Extraordinary points, which `value` leaves out.
    pub extraordinary: i32,
}

/// The arithmetic behind each derived number: "max(Brawn 10, Will 11) + Survive 3 = 14".
#[derive(Clone, Debug, Default, Hash, Serialize)]
pub struct Working {
    pub stress: Text,
    pub harms: Text,
    pub armor: Text,
    pub courage: Text,
    pub wound_threshold: Text,
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Fortune {
    /// In Threat.
    pub cost: i32,
    /// Once a "scene" or a "round".
    pub once_per: Text,
}

#[derive(Clone, Copy, Debug, Hash, Serialize)]
pub struct ThreatCosts {
    /// For one NPC. `None` if it can never be a reinforcement.
    pub reinforcement: Option<i32>,
    /// For turning up where it doesn't belong. `None` unless it is an Incidental.
    pub unexpected: Option<i32>,
    /// For each Escalation option.
    pub escalation: i32,
    /// What invoking its Feature gains.
    pub feature: i32,
    pub interpose: i32,
    pub disperse: i32,
}

#[derive(Clone, Copy, Debug, Hash, Serialize)]
pub struct GroupSize {
    pub size: i32,
    pub assist_dice: i32,
    /// Challenge Dice added to each attack.
    pub extra_damage: i32,
    /// Its cost as a reinforcement.
    pub threat: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum AttackType {
    Melee,
    Ranged,
    Mental,
}

/// Whether an attack, armor or ability is an Escalation option, which grants nothing until bought.
#[derive(Clone, Copy, Debug, Default, Hash, Serialize)]
pub struct Escalation {
    pub escalation: bool,
    /// One payment buys it for a whole group.
    pub whole_group: bool,
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Attack {
    pub name: Text,
    /// The ruleset's weapon that it is, if any.
    pub weapon: Option<Text>,
    pub r#type: AttackType,
    /// "C", "M", "L", "E" or "face-to-face".
    pub range: Option<Text>,
    pub base: i32,
    /// In Challenge Dice.
    pub damage: i32,
    /// The arithmetic behind `damage`.
    pub working: Text,
    #[serde(flatten)]
    pub keywords: Keywords,
    /// The best test that it can be rolled with. `None` if the ruleset names none.
    pub roll: Option<Roll>,
    /// The other tests that it may be rolled with.
    pub other_rolls: Vec<Roll>,
    /// With `roll`. Worked out only for publishing.
    pub odds: Option<Arc<Odds>>,
    /// Of the attacks that share a choice, the NPC carries one.
    pub choice: Option<Text>,
    #[serde(flatten)]
    pub option: Escalation,
    /// Markdown.
    pub note: Option<Text>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Roll {
    pub attribute: Text,
    pub skill: Text,
    /// Attribute + skill.
    pub target: i32,
    /// With a Focus, a die at or under this is two successes.
    pub skill_value: i32,
    /// From Extraordinary points.
    pub free_successes: i32,
    pub difficulty: i32,
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Armor {
    pub name: Text,
    pub armor: i32,
    #[serde(flatten)]
    pub keywords: Keywords,
    #[serde(flatten)]
    pub option: Escalation,
    /// Markdown.
    pub note: Option<Text>,
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Ability {
    /// As it is printed: "Brutal 1", "Keen Senses (Scent)".
    pub name: Text,
    /// The ruleset's ability that it is, if any: "Brutal".
    pub known_as: Option<Text>,
    pub rating: Option<i32>,
    /// Its senses, immunities, forms or circumstance.
    pub arguments: Vec<Text>,
    /// Markdown, with the rating and arguments filled in.
    pub text: Text,
    /// What it adds to, by the keys of `grants`.
    pub grants: std::collections::BTreeMap<&'static str, i32>,
    #[serde(skip)]
    pub play: Play,
    #[serde(flatten)]
    pub option: Escalation,
    /// Markdown.
    pub note: Option<Text>,
}

impl Scores {
    pub fn all(&self) -> impl Iterator<Item = &Score> {
        self.attributes.iter().chain(&*self.skills)
    }
}

impl Serialize for Scores {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        struct ByKey<'a>(&'a [Score]);
        impl Serialize for ByKey<'_> {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.iter().map(|score| (&score.key, score.value)))
            }
        }
        let mut keys = serializer.serialize_struct("Scores", 4)?;
        keys.serialize_field("attributes", &ByKey(&self.attributes))?;
        keys.serialize_field("skills", &ByKey(&self.skills))?;
        keys.serialize_field("attribute_scores", &self.attributes)?;
        keys.serialize_field("skill_scores", &self.skills)?;
        keys.end()
    }
}
