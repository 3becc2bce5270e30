//! Keys that a table doesn't have: misspelt, of another kind, or under the wrong header.
//!
//! Whatever such a key was meant to be is marked invalid, so that it is not also missing.

use super::reader::{Reading, ScoreNames, Slots};
use super::slid::would_reveal;
use super::{Holds, Key, ScoreSet};
use crate::base::wording::{listed, quoted, with_article};
use crate::base::{Span, Text, names};
use crate::diagnostic::{Diagnostic, Rule};
use crate::syntax::{Field, Node, Value, edits};

/// A key that belongs somewhere else in the file: at the top level, or in a table of scores.
pub(super) struct Stray {
    key: &'static str,
    score: Option<Text>,
    span: Span,
}

impl Stray {
    pub fn excuse(&self, record: Node) -> Node {
        match (record.get(self.key), &self.score) {
            _ if record.is_invalid() => record,
            (None, _) => record.with(self.key, Node::invalid(self.span)),
            (Some(table), Some(score)) if !table.is_invalid() && table.get(score).is_none() => {
                record.with(self.key, table.with(score, Node::invalid(self.span)))
            }
            _ => record,
        }
    }
}

impl Reading<'_> {
    /// Reports `field`, which `table` (the value of `table_key`) has no slot for. `read` is the rest of it.
    pub(super) fn unknown_key(
        &mut self,
        field: &Field,
        table: &Node,
        table_key: &str,
        slots: Slots,
        read: &mut Vec<Field>,
    ) {
        let is_top = matches!(slots, Slots::Top);
        let known = self.of.names(slots);
        let is_absent = |name: &&str, read: &[Field]| read.iter().all(|field| field.key != *name);
        // An item that is named by its `id` is often given a `name` instead.
        let id = known.first().map(Text::as_str).filter(|first| {
            *first == "id" && is_absent(first, read) && names::same(&field.key, "name")
        });
        if self.slid_within(field, table) {
            return;
        }
        if let Some(key) =
            self.top_level_key(field, slots, &known).filter(|_| !is_top && id.is_none())
        {
            self.slid(field, key, table, table_key, slots);
            return self.strays.push(Stray { key: key.name, score: None, span: field.node.span });
        }
        let meant = id.or_else(|| names::nearest_key(&field.key, known.iter().map(Text::as_str)));
        let meant = meant.filter(|meant| keeps_secrets(field, meant));
        let mut excused: Vec<_> =
            meant.into_iter().filter(|meant| is_absent(meant, read)).collect();
        if self.misplaced_score(field, table_key, slots) {
            return;
        }
        if !((matches!(slots, Slots::Top | Slots::Changes(_)) || known.is_empty())
            && self.of_another_kind(field, excused.first().copied()))
        {
            let is_score = matches!(slots, Slots::Scores(..));
            let spelling = |name: &str| if is_score { name.to_lowercase() } else { name.into() };
            let is_private_text = sounds_private(&field.key) && field.node.as_text().is_some();
            let finding = self.no_such_key(field, table_key, slots);
            match (meant.map(spelling), excused.is_empty()) {
                (Some(meant), false) => _ = finding.suggest_as(&meant, edits::key(&meant)),
                (Some(meant), true) => {
                    _ = finding.help(format!("did you mean {}? It is already here", quoted(&meant)))
                }
                (None, _) if matches!(slots, Slots::Rules(_)) => {
                    _ = finding.help("`bestiary explain` lists the rules")
                }
                (None, _) if !is_top && is_private_text => {
                    _ = finding.help("put what players mustn't read in the entry's `gm_notes`")
                }
                (None, _) if known.is_empty() => _ = finding.help("give it a name"),
                (None, _) => {
                    _ = finding.help(format!(
                        "the keys here are {}",
                        listed(known.iter().map(|name| quoted(&spelling(name))), "and")
                    ))
                }
            }
            // A score under a wholly different name could be any of those that are absent.
            if meant.is_none() && is_score && matches!(field.node.value, Value::Number(_)) {
                excused.extend(known.iter().map(Text::as_str).filter(|name| is_absent(name, read)));
            }
        }
        read.extend(excused.into_iter().map(|name| Field {
            key: name.into(),
            key_span: field.key_span,
            node: Node::invalid(field.node.span),
        }));
    }

    fn no_such_key(&mut self, field: &Field, table_key: &str, slots: Slots) -> &mut Diagnostic {
        let typed = quoted(&field.key);
        let (rule, message) = match slots {
            Slots::Rules(_) => (Rule::UnknownReference, format!("there is no rule called {typed}")),
            Slots::Top => (Rule::UnknownKey, format!("there is no key called {typed}")),
            Slots::Scores(set, _) => {
                (Rule::UnknownKey, format!("{typed} is not one of the ruleset's {}", set.key()))
            }
            _ => (
                Rule::UnknownKey,
                format!("there is no key called {typed} in {}", quoted(table_key)),
            ),
        };
        self.findings.add(rule, field.key_span, message)
    }

    /// The top-level key that `field` is. Among open names, text comes here with a slip in its key too.
    fn top_level_key(&self, field: &Field, slots: Slots, known: &[Text]) -> Option<&'static Key> {
        let schema = self.of.schema;
        let is_open = matches!(slots, Slots::Scores(..)) && known.is_empty();
        schema.key(&field.key).or_else(|| {
            let meant = names::nearest_key(&field.key, schema.keys().map(|key| key.name))?;
            schema.key(meant).filter(|_| is_open && schema.why_denied(&field.key).is_none())
        })
    }

    /// A score outside its own table.
    fn misplaced_score(&mut self, field: &Field, table_key: &str, slots: Slots) -> bool {
        let found = [ScoreSet::Attributes, ScoreSet::Skills].into_iter().find_map(|set| {
            let ScoreNames::Listed(known) = self.of.score_names(set) else { return None };
            let score = &known[names::position(&field.key, known.iter().map(Text::as_str))?];
            self.of.schema.key(set.key()).map(|key| (key.name, score.clone()))
        });
        let Some((key, score)) = found else { return false };
        let is_change = matches!(slots, Slots::Changes(_));
        let path = if is_change { format!("{table_key}.{key}") } else { key.into() };
        self.findings
            .add(
                Rule::UnknownKey,
                field.key_span,
                format!("{score} is one of the {key}, so it doesn't belong here"),
            )
            .help(format!("move it into `{key} = {{ … }}`, or under `[{path}]`"));
        self.strays.push(Stray { key, score: Some(score), span: field.node.span });
        true
    }

    /// A key that the rules deny this form, or that another form has.
    fn of_another_kind(&mut self, field: &Field, meant: Option<&str>) -> bool {
        let schema = self.of.schema;
        let denied = schema.why_denied(&field.key);
        let is_entry = schema.holds != Holds::Settings;
        let others =
            self.of.others.iter().filter(|other| is_entry && other.key(&field.key).is_some());
        let others: Vec<_> = others.map(|other| with_article(other.title)).collect();
        if denied.is_none() && others.is_empty() {
            return false;
        }
        if !self.of.schema_is_a_guess {
            let why = denied
                .map_or_else(|| format!("that key is for {}", listed(others, "or")), String::from);
            let message =
                format!("{} has no {}: {why}", with_article(schema.title), quoted(&field.key));
            let finding = self.findings.add(Rule::NotForKind, field.key_span, message);
            finding.help("take it out, or change `kind`");
            meant.inspect(|meant| _ = finding.suggest_as(meant, edits::key(meant)));
        }
        true
    }
}

/// Whether a key's name says that its value is for the game master, as `gm_note` does.
fn sounds_private(key: &str) -> bool {
    let key = names::fold(key);
    let marks = ["gm", "dmnote", "secret", "hidden", "private"];
    marks.iter().any(|mark| key.starts_with(mark) || key.ends_with(mark))
}

/// Whether renaming `field` to `meant` keeps from players all that the writer meant to.
fn keeps_secrets(field: &Field, meant: &str) -> bool {
    (sounds_private(meant) || !sounds_private(&field.key)) && !would_reveal(meant, field)
}
