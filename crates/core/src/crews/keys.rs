//! The keys of crews and their rulesets.

use crate::bounds::BOUNDS;
use crate::forms;
use crate::keys::{Form, Key, Known, NOTE, Shape};

const OWN_TEXT: Key =
    Key::new("text", Shape::Prose, "What it does, in place of the ruleset's words.");

const UPGRADE: Shape = Shape::Item(&[
    Key::new(
        "name",
        Shape::Known(Known::Upgrade),
        "A general Upgrade, or one of this crew type's.",
    )
    .required(),
    Key::new("tier", Shape::SCORE, "The highest tier bought. Default: 1."),
    Key::new(
        "choices",
        Shape::NAMES,
        "What was chosen for it, such as items, a region or an authority.",
    ),
    OWN_TEXT,
    NOTE,
]);

const ABILITY: Shape = Shape::Item(&[
    Key::new("name", Shape::Known(Known::Ability), "One of the crew type's Special Abilities.")
        .required(),
    OWN_TEXT,
    NOTE,
]);

const MEMBER: Shape = Shape::Item(&[
    Key::new("name", Shape::Name, "The character's name.").required(),
    Key::new("abilities", Shape::List(&ABILITY), "Their Special Abilities."),
    Key::new("level", Shape::SCORE, "Their level, which is the crew's.").stated(),
    NOTE,
]);

const COHORT: Shape = Shape::Item(&[
    Key::new("name", Shape::Name, "What the cohort is called.").required(),
    Key::new("form", Shape::Word(&[&["gang"], &["expert"]]), "A Gang of many, or one Expert.")
        .required(),
    Key::new(
        "specialty",
        Shape::Name,
        "What an Expert does, such as doctor. Every Expert has one.",
    ),
    Key::new(
        "types",
        Shape::List(&Shape::Known(Known::CohortType)),
        "They set the skills it is Strong and Weak in.",
    ),
    Key::new("band", Shape::SCORE, "The level at which its band starts.").stated(),
    Key::new("hp", Shape::SCORE, "Its HP, from the cohort table.").stated(),
    Key::new("soak", Shape::SCORE, "Its Soak, from the cohort table.").stated(),
    NOTE,
]);

pub static CREW: Form = Form {
    title: "crew",
    groups: &[
        forms::COMMON,
        &[
            Key::new("type", Shape::Known(Known::CrewType), "The crew type, such as Smugglers.")
                .required(),
            Key::new("level", Shape::SCORE, "The Crew Level, which every member shares.")
                .required(),
            Key::new(
                "experience",
                Shape::AMOUNT,
                "The shared pool, checked against the ruleset's thresholds.",
            ),
            Key::new(
                "favored_job",
                Shape::Known(Known::FavoredJob),
                "One job, cargo or line of sales from the crew type's list.",
            ),
            Key::new("lair", Shape::Prose, "The crew's home base."),
            Key::new("patron", Shape::Prose, "Who backs the crew."),
            Key::new(
                "upgrades",
                Shape::List(&UPGRADE),
                "What it has bought. List a Starting Upgrade only for its choices or a higher tier.",
            ),
            Key::new("members", Shape::List(&MEMBER), "The characters in it."),
            Key::new("cohorts", Shape::List(&COHORT), "The Gangs and Experts who serve it."),
        ],
    ],
    denied: &[],
};

const NAME: Key = Key::new("name", Shape::Name, "What it is called.").required();
const TEXT: Key = Key::new("text", Shape::Prose, "What it is, or what it does.");
const LEVEL: Key = Key::new("level", Shape::SCORE, "The minimum Crew Level.");
const LEVELS: Shape = Shape::List(&Shape::SCORE);
const COST: Key = Key::new("cost", Shape::AMOUNT, "The price, on top of any lower tiers.");
const CHOICES: Key =
    Key::new("choices", Shape::SCORE, "How many choices a crew records in all, from this tier on.");
const COHORT_ADVANTAGE: Key = Key::new(
    "cohort_advantage",
    Shape::POSITIVE,
    "The Advantage that it gives cohorts in all, from this tier on.",
);
const TRAINS: Key = Key::new(
    "trains",
    Shape::Table(&[
        Key::new("score", Shape::Name, "The ability score.").required(),
        Key::new("bonus", Shape::POSITIVE, "What is added to it.").required(),
    ]),
    "The bonus that it gives every member in all, from this tier on.",
);

const TIER: Shape = Shape::Table(&[LEVEL, COST, TEXT, CHOICES, COHORT_ADVANTAGE, TRAINS]);

const UPGRADE_RULES: Shape = Shape::Catalog(&Shape::Item(&[
    NAME,
    LEVEL,
    COST,
    TEXT,
    CHOICES,
    Key::new(
        "choose",
        Shape::Name,
        "What each choice is, such as item or region. It implies one choice.",
    ),
    Key::new("options", Shape::NAMES, "All that may be chosen. Without it, anything may."),
    Key::new(
        "per_cohort_type",
        Shape::Flag,
        "A cohort type follows its name, as in Elite Haulers, and only that type gains.",
    ),
    COHORT_ADVANTAGE,
    TRAINS,
    Key::new(
        "higher_tiers",
        Shape::List(&TIER),
        "Tier 2, tier 3 and so on. The Upgrade's own keys are tier 1.",
    ),
    NOTE,
]));

const ABILITY_RULE: Shape = Shape::Item(&[
    NAME,
    Key::new("text", Shape::Prose, "What it does. `{x}` stands for its Advantage."),
    LEVEL,
    Key::new(
        "advantage",
        Shape::List(&Shape::SCORE),
        "Its Advantage at first, and then from each of `advantage_levels`.",
    ),
    NOTE,
]);

const CREW_TYPE: Shape = Shape::Item(&[
    NAME,
    TEXT,
    Key::new("favored_job_term", Shape::Name, "What it calls its Favored Job, such as Cargo."),
    Key::new(
        "favored_jobs",
        Shape::Catalog(&Shape::Item(&[NAME, TEXT, NOTE])),
        "Its jobs. Without a list, any will do.",
    ),
    Key::new(
        "starting_upgrades",
        Shape::List(&Shape::Known(Known::Upgrade)),
        "What its crews have free, at the base tier.",
    ),
    Key::new(
        "upgrades",
        UPGRADE_RULES,
        "Its own Upgrades. One named like a general Upgrade changes that, key by key.",
    ),
    Key::new(
        "abilities",
        Shape::Catalog(&ABILITY_RULE),
        "Its Special Abilities. Without a list, any will do.",
    ),
    NOTE,
]);

const COHORT_TYPE: Shape = Shape::Item(&[
    NAME,
    TEXT,
    Key::new("strong", Shape::NAMES, "The skills that it is Strong in."),
    Key::new("weak", Shape::NAMES, "The skills that it is Weak in."),
    NOTE,
]);

const CHECK_BONUS: Shape = Shape::Table(&[
    Key::new("strong", Shape::SIGNED, "In a Strong skill.").required(),
    Key::new("average", Shape::SIGNED, "In a skill that is neither Strong nor Weak.").required(),
    Key::new("weak", Shape::SIGNED, "In a Weak skill.").required(),
]);

const COHORT_ROW: Shape = Shape::Table(&[
    Key::new("level", Shape::SCORE, "The row holds from this level up to the next row's.")
        .required(),
    Key::new("check_bonus", CHECK_BONUS, "What a cohort adds to its checks."),
    Key::new("hp", Shape::POSITIVE, "A cohort's HP."),
    Key::new("soak", Shape::SCORE, "A cohort's Soak."),
    Key::new("scale", Shape::Name, "How many people a Gang is."),
    NOTE,
]);

pub static RULESET: Form = Form {
    title: "crew ruleset",
    groups: &[
        forms::RULESET,
        &[
            Key::new(
                "notice",
                Shape::Prose,
                "A label shown wherever this ruleset's numbers are, such as whose they are.",
            ),
            Key::new("currency", Shape::Name, "What costs are counted in, such as coin."),
            Key::new("levels", BOUNDS, "The levels that a crew may be at."),
            Key::new("bands", LEVELS, "The levels at which bands start."),
            Key::new(
                "ability_levels",
                LEVELS,
                "The levels at which each member picks a Special Ability.",
            ),
            Key::new(
                "advantage_levels",
                LEVELS,
                "The levels at which a Special Ability's Advantage grows.",
            ),
            Key::new(
                "experience",
                Shape::List(&Shape::AMOUNT),
                "The pool that reaches each level, from the first level's 0.",
            ),
            Key::new("gang_types", BOUNDS, "How many types a Gang has."),
            Key::new("expert_types", BOUNDS, "How many types an Expert has."),
            Key::new("cohort_cost", Shape::AMOUNT, "The price of recruiting a cohort."),
            Key::new("second_type_cost", Shape::AMOUNT, "The price of a cohort's second type."),
            Key::new(
                "cohort_table",
                Shape::List(&COHORT_ROW),
                "A cohort's numbers by level, lowest first.",
            ),
            Key::new(
                "cohort_types",
                Shape::Catalog(&COHORT_TYPE),
                "The cohort types. Without a list, any name will do.",
            ),
            Key::new(
                "upgrades",
                UPGRADE_RULES,
                "The general Upgrades. Once a project lists any Upgrade, no unlisted one is allowed.",
            ),
            Key::new(
                "crew_types",
                Shape::Catalog(&CREW_TYPE),
                "The crew types, each with its own lists.",
            ),
        ],
    ],
    denied: &[],
};
