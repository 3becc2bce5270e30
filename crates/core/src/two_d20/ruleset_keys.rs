//! The keys of a 2d20 ruleset.

use super::keys::{ARMOR, ATTACK_TYPE, BASE, ESCALATION, GRANTED, RANGE, TYPE, WHOLE_GROUP};
use super::play::PLAY;
use crate::bounds::{BOUNDS, MAX, MIN};
use crate::forms;
use crate::keys::{Form, Key, Known, NOTE, Shape};
use crate::keywords::{KEYWORD_RULES, KEYWORDS};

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
