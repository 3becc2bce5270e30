//! The keys of Grunts, Squads and their rulesets.

use crate::bounds::BOUNDS;
use crate::forms;
use crate::keys::{Form, Key, Known, NOTE, ScoreSet, Shape};
use crate::keywords::{KEYWORD_RULES, KEYWORDS};

const DAMAGE: Key = Key::new("damage", Shape::SCORE, "The weapon's own Damage.");
const BONUS: Key = Key::new(
    "bonus",
    Shape::SIGNED,
    "What it adds instead of having its own Damage, as a Blade's +1.",
);
const SOAK: Key = Key::new("soak", Shape::SCORE, "What it takes off each hit.");

const WEAPON: Shape = Shape::Item(&[
    Key::new(
        "name",
        Shape::Known(Known::Weapon),
        "A weapon of the ruleset, or a new one with `damage` or `bonus`.",
    ),
    Key::new(
        "weapon",
        Shape::Known(Known::Weapon),
        "The ruleset's weapon that it is, under another name.",
    ),
    DAMAGE,
    BONUS,
    KEYWORDS,
    NOTE,
]);

const ARMOR: Shape = Shape::Item(&[
    Key::new(
        "name",
        Shape::Known(Known::Armor),
        "Armor of the ruleset, or a new piece with `soak`.",
    )
    .required(),
    SOAK,
    NOTE,
]);

const UNIT: &[Key] = &[
    Key::new(
        "defense",
        Shape::SCORE,
        "A Defense above the default, which is a Grunt's Rating or a Squad's 1.",
    ),
    Key::new("skills", Shape::Scores(ScoreSet::Skills), "Its Skills and their ratings."),
    Key::new("weapons", Shape::List(&WEAPON), "What it fights with."),
    Key::new("wears", Shape::List(&ARMOR), "Its one piece of armor."),
    Key::new("soak", Shape::SCORE, "Its armor's Soak, or 0.").stated(),
];

const NO_WILLPOWER: &str = "Grunts and Squads go without Willpower";
const NO_REACTION: &str = "Grunts and Squads never react, so they can neither Dodge nor Parry";
const ONE_HIT_GRUNT: &str =
    "any damage that gets past its Soak drops a Grunt, so there is nothing to track";
const ONE_HIT_SQUAD: &str =
    "each hit that gets past its Soak removes one member, so `size` is all there is to track";

pub static GRUNT: Form = Form {
    title: "Grunt",
    groups: &[
        forms::COMMON,
        &[Key::new("rating", Shape::SCORE, "Its Ability for every check.").required()],
        UNIT,
    ],
    denied: &[
        ("willpower", NO_WILLPOWER),
        ("reaction", NO_REACTION),
        ("reactions", NO_REACTION),
        ("dodge", NO_REACTION),
        ("parry", NO_REACTION),
        ("condition_track", ONE_HIT_GRUNT),
        ("size", "a Grunt is one person; several who act as one are `kind = \"squad\"`"),
    ],
};

pub static SQUAD: Form = Form {
    title: "Squad",
    groups: &[
        forms::COMMON,
        &[Key::new(
            "size",
            Shape::SCORE,
            "How many members it has, which is its Ability for every check.",
        )
        .required()],
        UNIT,
    ],
    denied: &[
        ("willpower", NO_WILLPOWER),
        ("reaction", NO_REACTION),
        ("reactions", NO_REACTION),
        ("dodge", NO_REACTION),
        ("parry", NO_REACTION),
        ("condition_track", ONE_HIT_SQUAD),
        ("rating", "a Squad rolls its `size` where a Grunt rolls its Rating"),
    ],
};

const WEAPON_RULE: Shape = Shape::Item(&[
    Key::new("name", Shape::Name, "What the weapon is called.").required(),
    DAMAGE,
    BONUS,
    KEYWORDS,
    NOTE,
]);

const ARMOR_RULE: Shape = Shape::Item(&[
    Key::new("name", Shape::Name, "What the armor is called.").required(),
    SOAK.required(),
    NOTE,
]);

pub static RULESET: Form = Form {
    title: "Grunt ruleset",
    groups: &[
        forms::RULESET,
        &[
            Key::new("rating", BOUNDS, "The Ratings that a Grunt may have."),
            Key::new("size", BOUNDS, "The sizes that a Squad may be built at."),
            Key::new("skill_count", BOUNDS, "How many Skills each has."),
            Key::new("skill_rating", BOUNDS, "The ratings that a Skill may have."),
            Key::new("squad_defense", Shape::SCORE, "A Squad's default Defense, and its least."),
            Key::new(
                "skills",
                Shape::NAMES,
                "The only Skills there are. Without it, any name will do.",
            ),
            Key::new(
                "weapons",
                Shape::Catalog(&WEAPON_RULE),
                "Weapons that can be written by name.",
            ),
            Key::new("armor", Shape::Catalog(&ARMOR_RULE), "Armor that can be written by name."),
            KEYWORD_RULES,
        ],
    ],
    denied: &[],
};
