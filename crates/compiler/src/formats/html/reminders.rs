//! The reminders for play beside an NPC's stat block. Most NPCs of a tier have the same ones.

use bestiary_core::two_d20::{Fortune, GroupSize, Npc, ThreatCosts};
use minijinja::value::Serde;
use minijinja::{Value, context};
use serde::Serialize;

use crate::base::Error;
use crate::cache::Digest;
use crate::render::Renderer;

const TEMPLATE: &str = "html/parts/reminders.html";

/// All that the template reads of `entry`.
#[derive(Hash, Serialize)]
struct Reminders<'a> {
    attribute: Option<i32>,
    skill: Option<i32>,
    /// Of this and `feature`, only whether it has any.
    courage: Option<bool>,
    wound_threshold: i32,
    trauma_threshold: i32,
    cover: i32,
    reactions: bool,
    fortune: &'a Option<Fortune>,
    feature: bool,
    threat: ThreatCosts,
    leads: bool,
    threat_pool: i32,
    entry_threat: i32,
    groups: &'a [GroupSize],
}

pub(super) fn of(npc: &Npc, escalates: bool, renderer: &Renderer) -> Result<Value, Error> {
    let reminders = Reminders {
        attribute: npc.attribute,
        skill: npc.skill,
        courage: npc.courage.map(|_| true),
        wound_threshold: npc.wound_threshold,
        trauma_threshold: npc.trauma_threshold,
        cover: npc.cover,
        reactions: npc.reactions,
        fortune: &npc.fortune,
        feature: npc.feature.is_some(),
        threat: npc.threat,
        leads: npc.leads,
        threat_pool: npc.threat_pool,
        entry_threat: npc.entry_threat,
        groups: &npc.groups,
    };
    let inputs = Digest::of((TEMPLATE, &reminders, escalates));
    renderer.fragments.get_or_make(&inputs, || {
        renderer.render(TEMPLATE, context! { entry => Serde(&reminders), escalates })
    })
}
