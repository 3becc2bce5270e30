//! The reference of every key, from the tables that the reader uses.

use std::fmt::Write;

use bestiary_core::forms;
use bestiary_core::keys::{Heredity, Key, Shape};
use bestiary_core::names::capitalized;
use bestiary_core::wording::listed;

pub fn page() -> String {
    let mut page = String::from(
        "# Keys\n\nA **stated** key is worked out for you: leave it out, or write it and have it checked. A **required** key may be inherited.\n\
         `a.b` is the key `b` in the table `a`, or in each item of the list `a`. See [The format](format.md) for how keys may be typed.\n",
    );
    section(&mut page, "`bestiary.toml`", forms::CONFIG.keys());
    section(&mut page, "Every entry", forms::COMMON.iter());
    let mut common_to_rulesets = Some(forms::RULESET.iter());
    for form in forms::ALL {
        if let Some(keys) = common_to_rulesets.take_if(|_| form.key("waive").is_none()) {
            section(&mut page, "Every ruleset", keys);
        }
        section(&mut page, &capitalized(form.title), form.groups[1..].iter().copied().flatten());
    }
    page
}

fn section<'k>(page: &mut String, title: &str, keys: impl Iterator<Item = &'k Key>) {
    _ = writeln!(page, "\n## {title}\n\n| Key | Value | Meaning |\n|---|---|---|");
    keys.for_each(|key| rows(page, "", key));
}

fn rows(page: &mut String, path: &str, key: &Key) {
    let mark = match (key.required, key.heredity) {
        (true, _) => "; **required**",
        (_, Heredity::Stated) => "; **stated**",
        _ => "",
    };
    _ = writeln!(
        page,
        "| `{path}{}` | {}{mark} | {} |",
        key.name,
        value(key.shape),
        key.help.replace('|', "\\|")
    );
    let path = format!(
        "{path}{}.{}",
        key.name,
        if matches!(key.shape, Shape::Map(_)) { "NAME." } else { "" }
    );
    key.shape.keys().iter().for_each(|inner| rows(page, &path, inner));
}

fn value(shape: Shape) -> String {
    match shape {
        Shape::Name | Shape::Known(_) => "text".into(),
        Shape::Prose => "Markdown".into(),
        Shape::Url => "address".into(),
        Shape::Image => "path".into(),
        Shape::Number { .. } => "number".into(),
        Shape::NumberOrName => "number or text".into(),
        Shape::ScoreOrNone => "number or `\"N/A\"`".into(),
        Shape::Formula => "number or formula".into(),
        Shape::Flag => "`true` or `false`".into(),
        Shape::Word(words) => {
            listed(words.iter().map(|spellings| format!("`{}`", spellings[0])), "or")
        }
        Shape::List(item) => format!("list, each {}", value(*item)),
        Shape::Catalog(item) => format!("list merged by name, each {}", value(*item)),
        Shape::Item(_) => "text or table".into(),
        Shape::Scores(_) | Shape::ScoreChanges(_) => "table of numbers".into(),
        Shape::ByRule(value_shape) => format!("table of {}, by rule", value(*value_shape)),
        Shape::Table(_) | Shape::Whole(_) | Shape::Map(_) | Shape::Changes(_) | Shape::Removal => {
            "table".into()
        }
    }
}
