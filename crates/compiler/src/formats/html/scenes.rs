//! This module has what the runner knows of an encounter. `types/table.d.ts` has the same shapes.

use std::borrow::Cow;

use bestiary_core::encounters::{Allegiance, Encounter, Line};
use bestiary_core::{Block, Entry, Id, Text, Waiver};
use serde::{Serialize, Serializer};

use super::combatants::{Combatant, participant, plain};
use super::site::Site;

/// A scene is an encounter as the runner loads it.
#[derive(Serialize)]
pub(super) struct Scene<'a> {
    id: &'a Id,
    name: &'a str,
    lines: Lines<'a>,
    waivers: &'a [Waiver],
}

/// These are an encounter's lines. Each is made only as it is written, since it holds a whole stat
/// block.
struct Lines<'a>(&'a Site<'a>, &'a [Line<Block>]);

/// This is one line of an encounter: who takes part, how many, and how they arrive.
#[derive(Serialize)]
struct SceneLine<'a> {
    who: Combatant<'a>,
    leader: Option<Combatant<'a>>,
    count: i32,
    group: bool,
    allegiance: Allegiance,
    commanded: bool,
    reinforcement: bool,
    arrives: &'a Option<Text>,
    unexpected: bool,
    note: Option<Cow<'a, str>>,
}

impl<'a> Scene<'a> {
    pub fn of(site: &'a Site, entry: &'a Entry, encounter: &'a Encounter<Block>) -> Self {
        Self {
            id: &entry.id,
            name: &entry.about.name,
            lines: Lines(site, &encounter.npcs),
            waivers: &entry.waivers,
        }
    }
}

impl Serialize for Lines<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().filter_map(|line| SceneLine::of(self.0, line)))
    }
}

impl<'a> SceneLine<'a> {
    fn of(site: &'a Site, line: &'a Line<Block>) -> Option<Self> {
        Some(Self {
            who: participant(site, &line.who, line.as_group)?,
            leader: line.leader.as_ref().and_then(|leader| participant(site, leader, None)),
            count: line.count,
            group: line.group,
            allegiance: line.allegiance,
            commanded: line.commanded,
            reinforcement: line.reinforcement,
            arrives: &line.arrives,
            unexpected: line.unexpected,
            note: line.who.note.as_ref().map(|note| plain(site, note)),
        })
    }
}
