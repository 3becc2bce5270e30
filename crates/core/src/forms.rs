//! Every sort of file, and the keys that they have in common.

use crate::keys::{Change, Form, Key, Known, Shape};
use crate::{Rule, Strictness, crews, encounters, grunts, names, pages, two_d20};

const NAME: Key = Key::new("name", Shape::Name, "Its name, as it is printed.").required().own();
const KIND: Key = Key::new("kind", Shape::Known(Known::Kind), "What it is: a 2d20 tier such as `minor`, or `grunt`, `squad`, `crew`, `encounter`, `page` or `ruleset`.").required();
const ID: Key =
    Key::new("id", Shape::Name, "What other entries call it. Default: the file's name.").own();
const DESCRIPTION: Key = Key::new(
    "description",
    Shape::Prose,
    "Markdown, in which `[[id]]` links to an entry and `[CD]` is the Challenge Die.",
)
.own();
const TAGS: Key = Key::new("tags", Shape::NAMES, "Words to find it by.");
const SOURCE: Key = Key::new(
    "source",
    Shape::Item(&[
        Key::new("title", Shape::Name, "The book or site."),
        Key::new("page", Shape::NumberOrName, "The page in it."),
        Key::new("authors", Shape::NAMES, "Who wrote it."),
        Key::new("license", Shape::Name, "The terms that it is used under."),
        Key::new("url", Shape::Url, "Where to find it."),
    ]),
    "Where it comes from, for the credits.",
);
const IMAGE: Key = Key::new(
    "image",
    Shape::Item(&[
        Key::new(
            "path",
            Shape::Image,
            "A PNG, JPEG, GIF or WebP file in the project, relative to this file.",
        )
        .required(),
        Key::new("alt", Shape::Name, "What it shows, for those who can't see it."),
        Key::new("credit", Shape::Name, "Who made it."),
    ]),
    "Its portrait.",
)
.own();
const GM_NOTES: Key = Key::new(
    "gm_notes",
    Shape::Prose,
    "Markdown that is published only with `--gm`. It may link to secret entries.",
)
.own();
const DRAFT: Key = Key::new(
    "draft",
    Shape::Flag,
    "It is unfinished: its errors are only warnings, and no build has it.",
)
.own();

/// The keys of every entry.
pub const COMMON: &[Key] = &[
    NAME,
    KIND,
    ID,
    DESCRIPTION,
    TAGS,
    SOURCE,
    IMAGE,
    Key::new(
        "ruleset",
        Shape::Known(Known::Ruleset),
        "Another ruleset than the project's default.",
    ),
    Key::new("extends", Shape::Known(Known::Entry), "The entry that this is a variant of.").own(),
    Key::new("secret", Shape::Flag, "It is published only with `--gm`."),
    GM_NOTES,
    DRAFT,
    Key::new(
        "waive",
        Shape::ByRule(&Shape::Name),
        "Rules that it may break, each with the reason.",
    )
    .own(),
    Key::new(
        "remove",
        Shape::Changes(Change::Remove),
        "What to take from its parent's lists, by name; `true` takes a whole key.",
    )
    .own(),
    Key::new("add", Shape::Changes(Change::Add), "What to add to its parent's lists.").own(),
    Key::new(
        "adjust",
        Shape::Changes(Change::Adjust),
        "Numbers to add to its parent's; for scores, a table or one number for all.",
    )
    .own(),
];

/// The keys of every ruleset.
pub const RULESET: &[Key] = &[
    NAME,
    KIND,
    ID,
    Key::new(
        "extends",
        Shape::Known(Known::Ruleset),
        "The ruleset that it changes: `2d20`, `grunts`, `crews`, or one of your own.",
    )
    .own(),
    DESCRIPTION,
    TAGS,
    SOURCE,
    IMAGE,
    GM_NOTES,
    DRAFT,
    Key::new(
        "secret",
        Shape::Flag,
        "It can only be `false`: entries publish what their ruleset says.",
    )
    .own(),
];

pub static ALL: &[&Form] = &[
    &two_d20::NPC,
    &two_d20::INCIDENTAL,
    &grunts::GRUNT,
    &grunts::SQUAD,
    &crews::CREW,
    &encounters::ENCOUNTER,
    &pages::PAGE,
    &two_d20::RULESET,
    &grunts::RULESET,
    &crews::RULESET,
];

pub use crate::config::CONFIG;

impl Form {
    /// The system whose entries or rulesets have this form.
    pub(crate) fn system(&self) -> Option<System> {
        let is_among = |forms: &[&Form]| forms.iter().any(|&form| std::ptr::eq(form, self));
        System::ALL.into_iter().find(|system| match system {
            System::TwoD20 => is_among(&[&two_d20::NPC, &two_d20::INCIDENTAL, &two_d20::RULESET]),
            System::Grunts => is_among(&[&grunts::GRUNT, &grunts::SQUAD, &grunts::RULESET]),
            System::Crews => is_among(&[&crews::CREW, &crews::RULESET]),
        })
    }

    pub(crate) fn is_ruleset(&self) -> bool {
        self.system().is_some_and(|system| std::ptr::eq(system.ruleset_form(), self))
    }

    /// The rules that such a file's `[waive]` or `[rules]` may name.
    pub(crate) fn bendable_rules(&self) -> impl Iterator<Item = Rule> + use<> {
        let sets_warnings = std::ptr::eq(self, &CONFIG);
        Rule::ALL.iter().copied().filter(move |rule| match rule.strictness() {
            Strictness::Fixed => false,
            Strictness::Waivable => true,
            Strictness::Warning => sets_warnings,
        })
    }
}

/// A game system: what a ruleset is a ruleset of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    TwoD20,
    Grunts,
    Crews,
}

impl System {
    pub const ALL: [System; 3] = [Self::TwoD20, Self::Grunts, Self::Crews];

    /// The id of its built-in ruleset.
    pub const fn id(self) -> &'static str {
        match self {
            Self::TwoD20 => "2d20",
            Self::Grunts => "grunts",
            Self::Crews => "crews",
        }
    }

    pub(crate) fn built_in(self) -> &'static str {
        match self {
            Self::TwoD20 => include_str!("../rulesets/2d20.toml"),
            Self::Grunts => include_str!("../rulesets/grunts.toml"),
            Self::Crews => include_str!("../rulesets/crews.toml"),
        }
    }

    pub fn ruleset_form(self) -> &'static Form {
        match self {
            Self::TwoD20 => &two_d20::RULESET,
            Self::Grunts => &grunts::RULESET,
            Self::Crews => &crews::RULESET,
        }
    }
}

/// What a `kind` says before any ruleset is consulted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Any other word, which must be a tier of a 2d20 ruleset.
    Npc,
    Grunt,
    Squad,
    Crew,
    Encounter,
    Page,
    Ruleset,
}

impl Family {
    /// Each kind that isn't a tier, and how it is printed.
    pub const KINDS: [(&str, &str, Family); 6] = [
        ("grunt", "Grunt", Self::Grunt),
        ("squad", "Squad", Self::Squad),
        ("crew", "Crew", Self::Crew),
        ("encounter", "Encounter", Self::Encounter),
        ("page", "Page", Self::Page),
        ("ruleset", "Ruleset", Self::Ruleset),
    ];

    pub fn of(kind: &str) -> Self {
        let kind = names::fold(kind);
        Self::KINDS
            .iter()
            .find(|(word, ..)| *word == kind)
            .map_or(Self::Npc, |&(.., family)| family)
    }

    /// Its `kind`, and how that is printed.
    pub(crate) fn words(self) -> (&'static str, &'static str) {
        Self::KINDS
            .iter()
            .find(|(.., family)| *family == self)
            .map_or(("npc", "2d20 NPC"), |&(kind, name, _)| (kind, name))
    }

    /// The system whose ruleset such an entry is checked against.
    pub fn system(self) -> Option<System> {
        match self {
            Self::Npc => Some(System::TwoD20),
            Self::Grunt | Self::Squad => Some(System::Grunts),
            Self::Crew => Some(System::Crews),
            Self::Encounter | Self::Page | Self::Ruleset => None,
        }
    }

    /// Its keys. Those of an NPC depend on its tier, and those of a ruleset on its system.
    pub fn form(self) -> Option<&'static Form> {
        match self {
            Self::Grunt => Some(&grunts::GRUNT),
            Self::Squad => Some(&grunts::SQUAD),
            Self::Crew => Some(&crews::CREW),
            Self::Encounter => Some(&encounters::ENCOUNTER),
            Self::Page => Some(&pages::PAGE),
            Self::Npc | Self::Ruleset => None,
        }
    }

    pub(crate) fn can_extend(self, parent: Self) -> bool {
        self == parent || (self.system().is_some() && self.system() == parent.system())
    }
}
