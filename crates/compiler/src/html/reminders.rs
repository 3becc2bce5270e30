//! The reminders for play beside an NPC's stat block. Most NPCs of a tier have the same ones.

use bestiary_core::two_d20::{Fortune, GroupSize, Npc, ThreatCosts};
use minijinja::Value;
use minijinja::value::Serde;
use serde::Serialize;

use crate::digest::Digest;
use crate::{Error, Press};

const TEMPLATE: &str = "html/parts/reminders.html";

/// All that the template sees.
#[derive(Hash, Serialize)]
struct Reminders<'a> {
    /// An Incidental's.
    target: Option<i32>,
    has_courage: bool,
    wound_threshold: i32,
    trauma_threshold: i32,
    cover: i32,
    reactions: bool,
    fortune: &'a Option<Fortune>,
    has_feature: bool,
    threat: ThreatCosts,
    leads: bool,
    escalates: bool,
    threat_pool: i32,
    entry_threat: i32,
    groups: &'a [GroupSize],
}

pub(super) fn of(npc: &Npc, press: &Press) -> Result<Value, Error> {
    let reminders = Reminders {
        target: npc.attribute.zip(npc.skill).map(|(attribute, skill)| attribute + skill),
        has_courage: npc.courage.is_some(),
        wound_threshold: npc.wound_threshold,
        trauma_threshold: npc.trauma_threshold,
        cover: npc.cover,
        reactions: npc.reactions,
        fortune: &npc.fortune,
        has_feature: npc.feature.is_some(),
        threat: npc.threat,
        leads: npc.leads,
        escalates: npc.offers().next().is_some(),
        threat_pool: npc.threat_pool,
        entry_threat: npc.entry_threat,
        groups: &npc.groups,
    };
    let inputs = Digest::of((TEMPLATE, &reminders));
    press.parts.get_or_make(&inputs, || press.render(TEMPLATE, Serde(&reminders)))
}
