//! The keys of 2d20 NPCs.

use crate::forms;
use crate::keys::{Form, Key, Known, NOTE, ScoreSet, Shape};
use crate::keywords::KEYWORDS;

const TRAITS: Key = Key::new("traits", Shape::NAMES, "Who or what it is, in a few words each.");
const STRESS: Key = Key::new("stress", Shape::SCORE, "Its Stress.").stated();
const HARMS: Key = Key::new("harms", Shape::SCORE, "The Harms that Defeat it.").stated();

pub(super) const ESCALATION: Key = Key::new(
    "escalation",
    Shape::Flag,
    "It is an Escalation option, which grants nothing until bought.",
);
pub(super) const WHOLE_GROUP: Key = Key::new(
    "whole_group",
    Shape::Flag,
    "One payment buys this Escalation option for a whole group.",
);

pub(super) const ATTACK_TYPE: Shape = Shape::Word(&[&["melee"], &["ranged"], &["mental"]]);
pub(super) const TYPE: Key = Key::new("type", ATTACK_TYPE, "What sort of attack it is.");
pub(super) const BASE: Key =
    Key::new("base", Shape::SCORE, "The weapon's own Challenge Dice, before the NPC's are added.");
/// Each range as it is published, and then its other spellings.
pub const RANGES: &[&[&str]] =
    &[&["C", "close"], &["M", "medium"], &["L", "long"], &["E", "extreme"], &["face-to-face"]];
pub(super) const RANGE: Key = Key::new("range", Shape::Word(RANGES), "Its best range.");
pub(super) const ARMOR: Key = Key::new("armor", Shape::SCORE, "The Armor that it gives.");

pub(super) const GRANTS: &[Key] = &[
    Key::new("stress", Shape::Formula, "Added to Stress."),
    Key::new("harms", Shape::Formula, "Added to Harms."),
    Key::new("armor", Shape::Formula, "Added to Armor."),
    Key::new("courage", Shape::Formula, "Added to Courage."),
    Key::new("melee_damage", Shape::Formula, "Dice added to melee attacks."),
    Key::new("ranged_damage", Shape::Formula, "Dice added to ranged attacks."),
    Key::new("mental_damage", Shape::Formula, "Dice added to mental attacks."),
    Key::new(
        "wound_threshold",
        Shape::Formula,
        "Added to the damage that one hit needs for a Wound.",
    ),
    Key::new("threat_pool", Shape::Formula, "Added to its personal pool of Threat."),
    Key::new("entry_threat", Shape::Formula, "Added to Threat when it enters a scene."),
];
pub(super) const GRANTED: Key = Key::new(
    "grants",
    Shape::Table(GRANTS),
    "What it adds to derived numbers. In a formula, `x` is its rating.",
);

const ATTACK: &[Key] = &[
    Key::new(
        "name",
        Shape::Known(Known::Weapon),
        "A weapon of the ruleset, or a name of your own.",
    ),
    Key::new(
        "weapon",
        Shape::Known(Known::Weapon),
        "The ruleset's weapon that this is, under another name.",
    ),
    TYPE,
    RANGE,
    BASE,
    KEYWORDS,
    Key::new("damage", Shape::SCORE, "All its Challenge Dice.").stated(),
    Key::new("choice", Shape::Name, "Of the attacks that share this name, the NPC carries one."),
    ESCALATION,
    WHOLE_GROUP,
    NOTE,
];

const WORN: &[Key] = &[
    Key::new("name", Shape::Known(Known::Armor), "Armor of the ruleset, or a name of your own.")
        .required(),
    ARMOR,
    KEYWORDS,
    ESCALATION,
    WHOLE_GROUP,
    NOTE,
];

const ABILITY: &[Key] = &[
    Key::new(
        "name",
        Shape::Known(Known::Ability),
        "An ability of the ruleset, with its number or argument, or a name of your own.",
    )
    .required(),
    Key::new("text", Shape::Prose, "What it does. An ability of your own needs it."),
    GRANTED,
    ESCALATION,
    WHOLE_GROUP,
    NOTE,
];

pub static NPC: Form = Form {
    title: "2d20 NPC",
    groups: &[
        forms::COMMON,
        &[
            TRAITS,
            Key::new(
                "attributes",
                Shape::Scores(ScoreSet::Attributes),
                "A score for every attribute.",
            )
            .required(),
            Key::new(
                "skills",
                Shape::Scores(ScoreSet::Skills),
                "Its skills. One that is left out is 0.",
            ),
            Key::new("focuses", Shape::NAMES, "What it is especially good at."),
            Key::new("feature", Shape::Name, "The flaw or drive that the game master can invoke."),
            Key::new(
                "attacks",
                Shape::List(&Shape::Item(ATTACK)),
                "Its weapons and other attacks.",
            ),
            Key::new(
                "abilities",
                Shape::List(&Shape::Item(ABILITY)),
                "Its talents and special abilities.",
            ),
            Key::new("wears", Shape::List(&Shape::Item(WORN)), "The armor that it has on."),
            Key::new(
                "equipment",
                Shape::NAMES,
                "Whatever else it carries. This changes no number.",
            ),
            STRESS,
            HARMS,
            Key::new(
                "armor",
                Shape::SCORE,
                "Its Armor Resistance. The armor that it has on goes in `wears`.",
            )
            .stated(),
            Key::new("courage", Shape::ScoreOrNone, "Its Courage Resistance, or `\"N/A\"`.")
                .stated(),
        ],
    ],
    denied: &[
        (
            "quality",
            "only an Incidental has a quality; the other tiers have `attributes` and `skills`",
        ),
        ("weapons", "a 2d20 NPC's weapons go in `attacks`"),
    ],
};

const NO_SCORES: &str = "its `quality` gives it one attribute and one skill";

pub static INCIDENTAL: Form = Form {
    title: "Incidental NPC",
    groups: &[
        forms::COMMON,
        &[
            TRAITS,
            Key::new(
                "quality",
                Shape::Known(Known::Quality),
                "How good it is at its job, from `poor` to `exceptional`.",
            )
            .required(),
            Key::new("attribute", Shape::SCORE, "Its one attribute.").stated(),
            Key::new("skill", Shape::SCORE, "Its one skill.").stated(),
            STRESS,
            HARMS,
        ],
    ],
    denied: &[
        ("attributes", NO_SCORES),
        ("skills", NO_SCORES),
        ("focuses", "it always counts as having a Focus for its job"),
        (
            "abilities",
            "it is too slight for talents or special abilities; make it a Minor NPC to give it some",
        ),
    ],
};
