//! Keys that a table doesn't have: misspelt, of another kind, or under the wrong header.
//!
//! Whatever such a key was meant to be is marked invalid, so that it is not also missing.

use super::reader::{Reading, ScoreNames, Slots};
use super::{Field, Node, Value, edits};
use crate::diagnostic::Findings;
use crate::keys::{Change, Key, ScoreSet};
use crate::wording::{listed, quoted, with_article};
use crate::{Diagnostic, Fix, Rule, Source, Span, Text, forms, names};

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
            return self.slid(field, key, table, table_key, slots);
        }
        let meant = id.or_else(|| names::nearest_key(&field.key, known.iter().map(Text::as_str)));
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
            let finding = self.no_such_key(field, table_key, slots);
            match (meant.map(spelling), excused.is_empty()) {
                (Some(meant), false) => _ = finding.suggest_as(&meant, edits::key(&meant)),
                (Some(meant), true) => {
                    _ = finding.help(format!("did you mean {}? It is already here", quoted(&meant)))
                }
                (None, _) if matches!(slots, Slots::Rules(_)) => {
                    _ = finding.help("`bestiary explain` lists the rules")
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
        let form = self.of.form;
        let is_open = matches!(slots, Slots::Scores(..)) && known.is_empty();
        form.key(&field.key).or_else(|| {
            let meant = names::nearest_key(&field.key, form.keys().map(|key| key.name))?;
            form.key(meant).filter(|_| is_open && form.why_denied(&field.key).is_none())
        })
    }

    /// A key of a table with a header, under the header of a table within that.
    fn slid_within(&mut self, field: &Field, table: &Node) -> bool {
        let of = self.of;
        let homes = self.enclosing.iter_mut().rev().filter(|outer| {
            matches!(outer.slots, Slots::Keys(_) | Slots::Changes(_))
                && [table, &outer.table].iter().all(|table| edits::has_header(of.source, table))
        });
        for home in homes {
            let Some((key, _)) = of.find(home.slots, field) else { continue };
            if home.table.fields().iter().any(|written| names::same(&written.key, &key)) {
                continue;
            }
            let header = quoted(&of.source.text[home.table.span.range()]);
            self.findings
                .slid_under(field, table, of.source)
                .help(format!("move the line up, to just below {header}"));
            home.slid.push(Field { key, node: Node::invalid(field.node.span), ..*field });
            return true;
        }
        false
    }

    /// One of the form's top-level keys, inside a table.
    fn slid(
        &mut self,
        field: &Field,
        key: &'static Key,
        table: &Node,
        table_key: &str,
        slots: Slots,
    ) {
        let (source, document) = (self.of.source, self.of.document);
        let name = quoted(key.name);
        let is_written = document.fields().iter().any(|top| names::same(&top.key, key.name));
        if edits::has_header(source, table) && !is_written {
            self.findings
                .slid_under(field, table, source)
                .help("move the line up, above the first header")
                .fix(
                    edits::hoist(source, document, field).map(|edits| {
                        Fix::safe(format!("move {name} above the first header"), edits)
                    }),
                );
        } else {
            let help = match slots {
                Slots::Changes(Change::Remove) if !is_written => {
                    "it can't be removed; leave it out, or write it at the top of the file"
                }
                _ if is_written => {
                    "the file already has it at the top level, above the first header; keep that one"
                }
                _ => "write it on a line of its own, above the first header",
            };
            self.findings
                .add(
                    Rule::UnknownKey,
                    field.key_span,
                    format!("{name} doesn't belong inside {}", quoted(table_key)),
                )
                .help(help);
        }
        self.strays.push(Stray { key: key.name, score: None, span: field.node.span });
    }

    /// A score outside its own table.
    fn misplaced_score(&mut self, field: &Field, table_key: &str, slots: Slots) -> bool {
        let found = [ScoreSet::Attributes, ScoreSet::Skills].into_iter().find_map(|set| {
            let ScoreNames::Listed(known) = self.of.score_names(set) else { return None };
            let score = &known[names::position(&field.key, known.iter().map(Text::as_str))?];
            self.of.form.key(set.key()).map(|key| (key.name, score.clone()))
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
        let form = self.of.form;
        let denied = form.why_denied(&field.key);
        let is_entry = forms::ALL.iter().any(|&other| std::ptr::eq(other, form));
        let others = forms::ALL.iter().filter(|other| is_entry && other.key(&field.key).is_some());
        let others: Vec<_> = others.map(|other| with_article(other.title)).collect();
        if denied.is_none() && others.is_empty() {
            return false;
        }
        if !self.of.form_is_a_guess {
            let why = denied
                .map_or_else(|| format!("that key is for {}", listed(others, "or")), String::from);
            let message =
                format!("{} has no {}: {why}", with_article(form.title), quoted(&field.key));
            let finding = self.findings.add(Rule::NotForKind, field.key_span, message);
            finding.help("take it out, or change `kind`");
            meant.inspect(|meant| _ = finding.suggest_as(meant, edits::key(meant)));
        }
        true
    }
}

impl Findings {
    fn slid_under(&mut self, field: &Field, table: &Node, source: &Source) -> &mut Diagnostic {
        let (key, header) = (quoted(&field.key), quoted(&source.text[table.span.range()]));
        let message = format!("{key} slid under the {header} header, where it doesn't belong");
        self.add(Rule::UnknownKey, field.key_span, message).related(
            table.span,
            "every line below a header is part of its table, up to the next header",
        )
    }
}
