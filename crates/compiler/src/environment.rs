//! What every template can use: its escaping, globals, functions and filters.

use std::fmt::Write;
use std::sync::Arc;

use bestiary_core::{Audience, Compendium, Text};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::{Kwargs, Serde, ValueKind};
use minijinja::{AutoEscape, Environment, ErrorKind, Output, State, UndefinedBehavior, Value};
use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;

use crate::prose::{self, Setting};
use crate::{Error, Index, Markup, Theme, Topic, words};

/// A page may take this much work, and more for each entry, since an index lists them all.
const FUEL_PER_PAGE: u64 = 10_000_000;
const FUEL_PER_ENTRY: u64 = 1_000;

type Outcome<T = Value> = Result<T, minijinja::Error>;

pub(crate) fn new<'a>(
    compendium: &Compendium,
    theme: &'a Theme,
    markup: Markup,
    index: &Arc<Index>,
) -> Result<Environment<'a>, Error> {
    let mut environment = Environment::new();
    let syntax = SyntaxConfig::builder()
        .trim_blocks(true)
        .lstrip_blocks(true)
        .keep_trailing_newline(true)
        .build();
    environment.set_syntax(syntax.expect("the default delimiters are valid"));
    environment.set_debug(true);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(FUEL_PER_PAGE + FUEL_PER_ENTRY * compendium.entries.len() as u64));
    environment.set_auto_escape_callback(move |_| AutoEscape::Custom(markup.folder().into()));
    environment.set_formatter(move |out, state, value| print(markup, out, state, value));

    environment.add_global("config", Serde(&compendium.config));
    environment.add_global("gm", compendium.audience == Audience::Gm);
    environment.add_global("words", words::to_value(theme.words()));
    environment.add_global("rulesets", index.targets.rulesets());
    environment.add_global("die", Value::from_safe_string(prose::die(markup).into()));
    add_lookups(&mut environment, index);
    add_filters(&mut environment, markup, index);

    for (name, source) in theme.templates(markup)? {
        environment.add_template_owned(name, source).map_err(|error| theme.blame(&error))?;
    }
    Ok(environment)
}

fn print(markup: Markup, out: &mut Output, state: &State, value: &Value) -> Outcome<()> {
    let verbatim = value.is_safe() || matches!(state.auto_escape(), AutoEscape::None);
    let written = match (value.as_str(), value.kind()) {
        (Some(text), _) if verbatim => out.write_str(text),
        (Some(text), _) => markup.escape(out, text),
        (_, ValueKind::None | ValueKind::Undefined) => Ok(()),
        (_, ValueKind::Bool) => write!(out, "{}", value.is_true()),
        (_, ValueKind::Number) => write!(out, "{value}"),
        _ => markup.escape(out, &value.to_string()),
    };
    Ok(written?)
}

fn add_lookups(environment: &mut Environment, index: &Arc<Index>) {
    let shared = index.clone();
    environment.add_function("link", move |id: &Value| {
        Value::from(id.as_str().and_then(|id| shared.targets.get(id)).map(|target| &target.link))
    });
    let shared = index.clone();
    environment.add_function(
        "holders",
        move |ruleset: &str, topic: &str, name: &str, crew_type: Option<&str>| -> Outcome {
            let topic =
                Topic::named(topic).ok_or_else(|| invalid(format!("nobody holds a `{topic}`")))?;
            let holders = shared.holders(ruleset, topic, name);
            // Crew types may each have their own thing of one name.
            let Some(crew_type) = crew_type else { return Ok(shared.links(holders)) };
            let of_type: FxHashSet<_> =
                shared.holders(ruleset, Topic::CrewType, crew_type).iter().collect();
            Ok(shared.links(
                &holders
                    .iter()
                    .copied()
                    .filter(|place| of_type.contains(place))
                    .collect::<Vec<_>>(),
            ))
        },
    );
}

fn add_filters(environment: &mut Environment, markup: Markup, index: &Arc<Index>) {
    let shared = index.clone();
    environment.add_filter(
        "prose",
        move |state: &State, markdown: &Value, shift: Option<usize>, named: Kwargs| -> Outcome {
            let shift = shift.or(named.get("shift")?).unwrap_or(1);
            named.assert_all_used()?;
            let setting = Setting {
                markup,
                targets: &shared.targets,
                root: &|| root(state),
                shift,
                inline: false,
            };
            Ok(Value::from_safe_string(prose::render(text_of(markdown)?, &setting)))
        },
    );
    let shared = index.clone();
    environment.add_filter("inline", move |state: &State, markdown: &Value| -> Outcome {
        let setting = Setting {
            markup,
            targets: &shared.targets,
            root: &|| root(state),
            shift: 3,
            inline: true,
        };
        Ok(Value::from_safe_string(prose::render(text_of(markdown)?, &setting)))
    });
    let shared = index.clone();
    environment.add_filter("plain", move |markdown: &Value| -> Outcome<String> {
        Ok(prose::plain(text_of(markdown)?, &shared.targets))
    });
    environment.add_filter("linked", move |state: &State, link: &Value| -> Outcome {
        let (name, url) = (link.get_attr("name")?, link.get_attr("url")?);
        Ok(Value::from_safe_string(prose::link(
            markup,
            &root(state),
            text_of(&url)?,
            text_of(&name)?,
        )))
    });
    environment.add_filter("dice", move |text: &Value| -> Outcome {
        Ok(Value::from_safe_string(prose::with_dice(text_of(text)?, markup)))
    });
    environment.add_filter("signed", |number: Option<i64>| {
        Value::from_safe_string(number.map(|number| format!("{number:+}")).unwrap_or_default())
    });
    environment
        .add_filter("destination", |url: &str| Value::from_safe_string(prose::destination(url)));
    environment.add_filter("fill", fill);
    environment.add_filter("keywords", keywords);
    environment.add_filter("columns", |rows: &str| Value::from_safe_string(columns(rows)));
}

/// The way from the page being rendered to its format's folder.
fn root(state: &State) -> Text {
    state.lookup("root").and_then(|root| root.as_str().map(Text::from)).unwrap_or_default()
}

fn text_of(value: &Value) -> Outcome<&str> {
    match value.as_str() {
        Some(text) => Ok(text),
        None if value.is_none() => Ok(""),
        None if value.is_undefined() => Err(ErrorKind::UndefinedError.into()),
        None => Err(invalid(format!("this filter takes text, not a {}", value.kind()))),
    }
}

/// Replaces each `{name}` in a word. A translation may leave a name out, but can't invent one.
fn fill(word: &str, values: Kwargs) -> Outcome<String> {
    let mut filled = String::with_capacity(word.len() + 16);
    let mut rest = word;
    while let Some((before, (name, after))) =
        rest.split_once('{').and_then(|(before, tail)| Some((before, tail.split_once('}')?)))
    {
        let value: &Value = values.peek(name).map_err(|_| {
            invalid(format!("nothing is called {{{name}}} in the words \"{word}\""))
        })?;
        filled.push_str(before);
        if !value.is_none() {
            write!(filled, "{value}")?;
        }
        rest = after;
    }
    filled.push_str(rest);
    Ok(filled)
}

/// The keywords of some weapons or armor, each once.
fn keywords(gear: &Value) -> Outcome<Vec<Value>> {
    let (mut keywords, mut labels) = (Vec::new(), FxHashSet::default());
    for item in gear.try_iter()? {
        for keyword in item.get_attr("keyword_details")?.try_iter()? {
            if labels.insert(Text::from(text_of(&keyword.get_attr("label")?)?)) {
                keywords.push(keyword);
            }
        }
    }
    Ok(keywords)
}

/// Lines up rows whose cells are divided by tabs. One very wide cell doesn't push the other rows apart.
fn columns(rows: &str) -> String {
    const WIDEST: usize = 60;
    let mut widths = Vec::new();
    for (column, cell) in rows.lines().flat_map(|row| row.split('\t').enumerate()) {
        widths.resize(widths.len().max(column + 1), 0);
        widths[column] = widths[column].max(cell.width().min(WIDEST));
    }
    let padded = |(cell, width): (&str, &usize)| {
        format!("{cell}{}  ", " ".repeat(width.saturating_sub(cell.width())))
    };
    rows.lines()
        .map(|row| {
            row.split('\t').zip(&widths).map(padded).collect::<String>().trim_end().to_owned()
                + "\n"
        })
        .collect()
}

fn invalid(message: String) -> minijinja::Error {
    minijinja::Error::new(ErrorKind::InvalidOperation, message)
}
