//! The keys of 2d20 NPCs and rulesets.

use super::play::PLAY;
use crate::bounds::{BOUNDS, MAX, MIN};
use crate::forms;
use crate::keys::{Form, Key, Known, NOTE, ScoreSet, Shape};
use crate::keywords::{KEYWORD_RULES, KEYWORDS};

const TRAITS: Key = Key::new("traits", Shape::NAMES, "Who or what it is, in a few words each.");
const STRESS: Key = Key::new("stress", Shape::SCORE, "Its Stress.").stated();
const HARMS: Key = Key::new("harms", Shape::SCORE, "The Harms that Defeat it.").stated();

const ESCALATION: Key = Key::new(
    "escalation",
    Shape::Flag,
    "It is an Escalation option, which grants nothing until bought.",
);
const WHOLE_GROUP: Key = Key::new(
    "whole_group",
    Shape::Flag,
    "One payment buys this Escalation option for a whole group.",
);

const ATTACK_TYPE: Shape = Shape::Word(&[&["melee"], &["ranged"], &["mental"]]);
const TYPE: Key = Key::new("type", ATTACK_TYPE, "What sort of attack it is.");
const BASE: Key =
    Key::new("base", Shape::SCORE, "The weapon's own Challenge Dice, before the NPC's are added.");
/// Each range as it is published, and then its other spellings.
pub const RANGES: &[&[&str]] =
    &[&["C", "close"], &["M", "medium"], &["L", "long"], &["E", "extreme"], &["face-to-face"]];
const RANGE: Key = Key::new("range", Shape::Word(RANGES), "Its best range.");
const ARMOR: Key = Key::new("armor", Shape::SCORE, "The Armor that it gives.");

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
const GRANTED: Key = Key::new(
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

const BUDGET: Shape = Shape::Whole(&[
    Key::new("array", Shape::List(&Shape::SCORE), "The scores to hand out, in any order."),
    Key::new("total", Shape::SCORE, "What the scores add up to, exactly."),
    MIN,
    MAX,
]);

const QUALITY: &[Key] = &[
    Key::new("name", Shape::Name, "What `quality` says.").required(),
    Key::new("attribute", Shape::SCORE, "The attribute that it gives.").required(),
    Key::new("skill", Shape::SCORE, "The skill that it gives.").required(),
];

pub(super) const TIER: &[Key] = &[
    Key::new("like", Shape::Known(Known::Kind), "Another tier to start from."),
    Key::new("name", Shape::Name, "As it is printed. Default: its key, with a capital.").own(),
    Key::new("text", Shape::Prose, "What such an NPC is for.").own(),
    Key::new(
        "attributes",
        BUDGET,
        "An `array`, or a `total` with a `min` and `max` for each. `{}` allows anything.",
    ),
    Key::new("skills", BUDGET, "The same, for skills."),
    Key::new(
        "qualities",
        Shape::Catalog(&Shape::Table(QUALITY)),
        "With these, its NPCs have a quality in place of scores, as Incidentals do.",
    ),
    Key::new("traits", BOUNDS, "How many Traits."),
    Key::new("focuses", BOUNDS, "How many Focuses."),
    Key::new("abilities", BOUNDS, "How many abilities, leaving out Escalation options."),
    Key::new(
        "feature",
        Shape::Word(&[&["optional"], &["required"], &["none"]]),
        "Whether it has a Feature. Default: optional.",
    ),
    Key::new("stress", Shape::Formula, "Its Stress, before abilities.").required(),
    Key::new("harms", Shape::Formula, "The Harms that Defeat it, before abilities.").required(),
    Key::new("armor", Shape::Formula, "Its Armor, before gear and abilities. Default: 0."),
    Key::new("courage", Shape::Formula, "Its Courage, before abilities. Default: 0."),
    Key::new("reactions", Shape::Flag, "It can take Reactions."),
    Key::new(
        "fortune",
        Shape::Word(&[&["none"], &["scene"], &["round"]]),
        "It can buy Fortune once in each of these.",
    ),
    Key::new("reinforcement", Shape::Flag, "It can be bought as a reinforcement. Default: true."),
    Key::new("threat", Shape::SCORE, "Its cost as a reinforcement. Default: 0."),
    Key::new("unexpected_threat", Shape::SCORE, "Its cost where it is out of place."),
    Key::new("group", BOUNDS, "The sizes of group that it can fight in."),
    Key::new(
        "group_threat",
        Shape::Formula,
        "The cost of a group of `x` as a reinforcement. Default: `threat` for each.",
    ),
    Key::new("leads", Shape::Flag, "It can lead a group."),
];

const ROLL: Shape = Shape::Table(&[
    Key::new("attribute", Shape::Name, "The attribute that is rolled.").required(),
    Key::new("skill", Shape::Name, "The skill that is rolled.").required(),
    Key::new("difficulty", Shape::SCORE, "The successes needed. Default: 1."),
]);

const fn by_attack_type(shape: Shape) -> [Key; 3] {
    [
        Key::new("melee", shape, "For melee attacks."),
        Key::new("ranged", shape, "For ranged attacks."),
        Key::new("mental", shape, "For mental attacks."),
    ]
}

const REMOVES: Key = Key::new(
    "removes",
    Shape::List(&Shape::Word(&[&["courage"], &["reactions"]])),
    "What it takes away. Courage becomes N/A.",
);

const STAND_IN: &[Key] = &[
    Key::new("attack", ATTACK_TYPE, "The attacks that it applies to.").required(),
    Key::new("score", Shape::Name, "The score that may be used.").required(),
    Key::new("replaces", Shape::Name, "The score that it stands in for.").required(),
    Key::new("damage", Shape::Flag, "Damage uses the higher of the two as well."),
];

const ABILITY_RULE: &[Key] = &[
    Key::new("name", Shape::Name, "The ability, without a rating or an argument.").required(),
    Key::new(
        "text",
        Shape::Prose,
        "What it does. `{x}` stands for its rating and `{argument}` for its argument.",
    ),
    Key::new(
        "rating",
        Shape::Word(&[&["none"], &["optional"], &["required"], &["or-argument"]]),
        "Whether it takes a number. Default: required if its text or `grants` uses `x`.",
    ),
    Key::new(
        "argument",
        Shape::Word(&[&["none"], &["optional"], &["required"], &["attribute"]]),
        "Whether it takes words. With `attribute` it names one, and its rating is Extraordinary points in it.",
    ),
    Key::new(
        "argument_text",
        Shape::Prose,
        "Its text when it is given an argument, if that differs.",
    ),
    Key::new(
        "options",
        Shape::Catalog(&Shape::Item(&[
            Key::new("name", Shape::Name, "The argument.").required(),
            Key::new("text", Shape::Prose, "Added to the ability's text."),
            REMOVES,
            PLAY,
        ])),
        "The arguments that it allows. Default: any words.",
    ),
    Key::new("open_options", Shape::Flag, "Other words than its `options` are allowed too."),
    Key::new("several", Shape::Flag, "It takes several arguments, with commas between."),
    Key::new("inline", Shape::Flag, "Its argument is written without brackets."),
    GRANTED,
    REMOVES,
    PLAY,
    Key::new(
        "attack_keywords",
        Shape::Table(&by_attack_type(KEYWORDS.shape)),
        "Keywords that it adds to attacks. `{x}` stands for its rating.",
    ),
    Key::new(
        "stand_ins",
        Shape::List(&Shape::Table(STAND_IN)),
        "Scores that it may attack with in place of the usual ones.",
    ),
    ESCALATION,
    WHOLE_GROUP,
    NOTE,
];

const THREAT: &[Key] = &[
    Key::new("escalation", Shape::SCORE, "The cost of one Escalation option."),
    Key::new("fortune", Shape::SCORE, "The cost of a point of Fortune."),
    Key::new("feature", Shape::SCORE, "What invoking a Feature gains."),
    Key::new("interpose", Shape::SCORE, "The cost for a group to Interpose."),
    Key::new("disperse", Shape::SCORE, "The cost for a group to Disperse."),
];

const GEAR_NAME: Key = Key::new("name", Shape::Name, "What NPCs call it.").required();

pub static RULESET: Form = Form {
    title: "2d20 ruleset",
    groups: &[
        forms::RULESET,
        &[
            Key::new(
                "attributes",
                Shape::NAMES,
                "The attributes' names. A new list drops the inherited tiers.",
            ),
            Key::new(
                "skills",
                Shape::NAMES,
                "The skills' names. A new list drops the inherited tiers.",
            ),
            Key::new(
                "wound_threshold",
                Shape::POSITIVE,
                "The damage in one hit that causes a Harm.",
            ),
            Key::new(
                "damage",
                Shape::Table(&by_attack_type(Shape::Formula)),
                "The dice added to a weapon's base.",
            ),
            Key::new(
                "rolls",
                Shape::Table(&by_attack_type(ROLL)),
                "The test that each attack is made with.",
            ),
            Key::new("threat", Shape::Table(THREAT), "Prices in Threat."),
            Key::new(
                "extra_dice",
                Shape::List(&Shape::SCORE),
                "The cost of each d20 that can be bought for a test, in order.",
            ),
            Key::new(
                "tiers",
                Shape::Map(&Shape::Table(TIER)),
                "The tiers of NPC. Each one's key is a `kind`.",
            ),
            Key::new(
                "abilities",
                Shape::Catalog(&Shape::Item(ABILITY_RULE)),
                "Abilities that NPCs can have by name.",
            ),
            KEYWORD_RULES,
            Key::new(
                "weapons",
                Shape::Catalog(&Shape::Item(&[
                    GEAR_NAME,
                    TYPE.required(),
                    RANGE,
                    BASE.required(),
                    KEYWORDS,
                    ESCALATION,
                    WHOLE_GROUP,
                    NOTE,
                ])),
                "Weapons that NPCs can have by name.",
            ),
            Key::new(
                "armor",
                Shape::Catalog(&Shape::Item(&[
                    GEAR_NAME,
                    ARMOR.required(),
                    KEYWORDS,
                    ESCALATION,
                    WHOLE_GROUP,
                    NOTE,
                ])),
                "Armor that NPCs can wear by name.",
            ),
        ],
    ],
    denied: &[],
};
