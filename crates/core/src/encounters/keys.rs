//! The keys of an encounter.

use crate::forms;
use crate::keys::{Form, Key, Known, NOTE, Shape};

const ESCALATION: Key = Key::new(
    "escalation",
    Shape::NAMES,
    "The Escalation options bought for each of them, by name.",
);

const LEADER: Shape = Shape::Item(&[
    Key::new("id", Shape::Known(Known::Entry), "A Notable or Major NPC.").required(),
    ESCALATION,
    NOTE,
]);

const LINE: Shape = Shape::Item(&[
    Key::new(
        "id",
        Shape::Known(Known::Entry),
        "An NPC, a Grunt or a Squad, or a crew for its cohorts.",
    )
    .required(),
    Key::new("count", Shape::POSITIVE, "How many there are. Default: 1."),
    Key::new("group", Shape::Flag, "They fight as one group."),
    Key::new(
        "leader",
        LEADER,
        "Who leads the group. A leader comes with it, and is not listed again.",
    ),
    Key::new(
        "allegiance",
        Shape::Word(&[&["adversary"], &["ally"], &["bystander"]]),
        "Their side. Default: adversary.",
    ),
    Key::new("commanded", Shape::Flag, "They are allies under the players' orders."),
    Key::new("reinforcement", Shape::Flag, "They are bought with Threat during the scene."),
    Key::new("arrives", Shape::Name, "The trigger that brings them in, at no cost."),
    ESCALATION,
    Key::new("unexpected", Shape::Flag, "They are Incidental NPCs who are out of place here."),
    NOTE,
]);

pub static ENCOUNTER: Form = Form {
    title: "encounter",
    groups: &[
        forms::COMMON,
        &[Key::new("npcs", Shape::List(&LINE), "Who is in the scene, or may join it.").required()],
    ],
    denied: &[],
};
