//! The keys that all entries have, and those that all rulesets have.

use super::{Change, Key, Known, ValueType};

const NAME: Key = Key::new("name", ValueType::Name, "Its name, as it is printed.").required().own();
const KIND: Key = Key::new("kind", ValueType::Known(Known::Kind), "What it is: a 2d20 tier such as `minor`, or `grunt`, `squad`, `crew`, `encounter`, `page` or `ruleset`.").required();
const ID: Key =
    Key::new("id", ValueType::Name, "What other entries call it. Default: the file's name.").own();
const DESCRIPTION: Key = Key::new(
    "description",
    ValueType::Prose,
    "Markdown, in which `[[id]]` links to an entry and `[CD]` is the Challenge Die.",
)
.own();
const TAGS: Key = Key::new("tags", ValueType::NAMES, "Words to find it by.");
const SOURCE: Key = Key::new(
    "source",
    ValueType::Item(&[
        Key::new("title", ValueType::Name, "The book or site."),
        Key::new("page", ValueType::NumberOrName, "The page in it."),
        Key::new("authors", ValueType::NAMES, "Who wrote it."),
        Key::new("license", ValueType::Name, "The terms that it is used under."),
        Key::new("url", ValueType::Url, "Where to find it."),
    ]),
    "Where it comes from, for the credits.",
);
const IMAGE: Key = Key::new(
    "image",
    ValueType::Item(&[
        Key::new(
            "path",
            ValueType::Image,
            "A PNG, JPEG, GIF or WebP file in the project, relative to this file.",
        )
        .required(),
        Key::new("alt", ValueType::Name, "What it shows, for those who can't see it."),
        Key::new("credit", ValueType::Name, "Who made it."),
    ]),
    "Its portrait.",
)
.own();
const GM_NOTES: Key = Key::new(
    "gm_notes",
    ValueType::Prose,
    "Markdown that is published only with `--gm`. It may link to secret entries.",
)
.own();
const DRAFT: Key = Key::new(
    "draft",
    ValueType::Flag,
    "It is unfinished: its errors are only warnings, and no build has it.",
)
.own();

/// The keys of every entry.
pub const ENTRY_KEYS: &[Key] = &[
    NAME,
    KIND,
    ID,
    DESCRIPTION,
    TAGS,
    SOURCE,
    IMAGE,
    Key::new(
        "ruleset",
        ValueType::Known(Known::Ruleset),
        "Another ruleset than the project's default.",
    ),
    Key::new("extends", ValueType::Known(Known::Entry), "The entry that this is a variant of.")
        .own(),
    Key::new("secret", ValueType::Flag, "It is published only with `--gm`."),
    GM_NOTES,
    DRAFT,
    Key::new(
        "waive",
        ValueType::ByRule(&ValueType::Name),
        "Rules that it may break, each with the reason.",
    )
    .own(),
    Key::new(
        "remove",
        ValueType::Changes(Change::Remove),
        "What to take from its parent's lists, by name; `true` takes a whole key.",
    )
    .own(),
    Key::new("add", ValueType::Changes(Change::Add), "What to add to its parent's lists.").own(),
    Key::new(
        "adjust",
        ValueType::Changes(Change::Adjust),
        "Numbers to add to its parent's; for scores, a table or one number for all.",
    )
    .own(),
];

/// The keys of every ruleset.
pub const RULESET_KEYS: &[Key] = &[
    NAME,
    KIND,
    ID,
    Key::new(
        "extends",
        ValueType::Known(Known::Ruleset),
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
        ValueType::Flag,
        "It can only be `false`: entries publish what their ruleset says.",
    )
    .own(),
];
