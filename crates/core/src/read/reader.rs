//! Reads a file as typed against a form's keys, and reports every mistake in it.

use rustc_hash::FxHashMap;

use super::strays::Stray;
use super::{Field, Node, Value};
use crate::diagnostic::Findings;
use crate::keys::{Change, Form, Key, ScoreSet, Shape};
use crate::resolve::Linker;
use crate::sheet::distinct;
use crate::wording::quoted;
use crate::{Rule, Source, Span, Text, forms, limits, names};

/// The names that a table of scores may have.
#[derive(Clone, Copy)]
pub(crate) enum ScoreNames<'a> {
    Listed(&'a [Text]),
    /// Any but the entry's own keys.
    Open,
    /// The ruleset can't be had, so any at all.
    Unknown,
}

pub(crate) struct Reader<'a> {
    pub form: &'static Form,
    /// The kind is unknown, so a key of another form is no mistake.
    pub form_is_a_guess: bool,
    pub attributes: ScoreNames<'a>,
    pub skills: ScoreNames<'a>,
    pub source: &'a Source,
    pub document: &'a Node,
    pub linker: &'a Linker<'a>,
}

/// One pass of a [`Reader`] over its document.
pub(super) struct Reading<'a> {
    pub of: &'a Reader<'a>,
    pub findings: &'a mut Findings,
    pub strays: Vec<Stray>,
    /// The tables being read, outermost first.
    pub enclosing: Vec<Enclosing>,
}

pub(super) struct Enclosing {
    pub slots: Slots,
    pub table: Node,
    /// Its keys that were found in a table within it.
    pub slid: Vec<Field>,
}

/// The keys that one table may have.
#[derive(Clone, Copy)]
pub(super) enum Slots {
    Top,
    Keys(&'static [Key]),
    Scores(ScoreSet, Shape),
    Map(Shape),
    Rules(Shape),
    Changes(Change),
}

impl Reader<'_> {
    /// The document with canonical keys and values, and [`Value::Invalid`] wherever a finding is made.
    pub fn read(&self, findings: &mut Findings) -> Node {
        let mut reading = Reading { of: self, findings, strays: Vec::new(), enclosing: Vec::new() };
        let record = reading.table(self.document, Slots::Top, "");
        reading.strays.iter().fold(record, |record, stray| stray.excuse(record))
    }

    pub(super) fn score_names(&self, set: ScoreSet) -> ScoreNames<'_> {
        if set == ScoreSet::Attributes { self.attributes } else { self.skills }
    }

    pub(super) fn find(&self, slots: Slots, field: &Field) -> Option<(Text, Shape)> {
        let typed = &field.key;
        let declared = |key: &Key| (Text::new_static(key.name), key.shape);
        let is_blank = || typed.trim().is_empty();
        match slots {
            Slots::Top => self.form.key(typed).map(declared),
            Slots::Keys(keys) => Key::find(typed, keys.iter()).map(declared),
            Slots::Scores(set, shape) => match self.score_names(set) {
                ScoreNames::Listed(known) => names::position(typed, known.iter().map(Text::as_str))
                    .map(|place| (known[place].clone(), shape)),
                ScoreNames::Open if is_blank() || self.is_an_entrys_key(typed) => None,
                _ if self.is_stray_text(field) => None,
                _ => Some((super::values::one_line(typed), shape)),
            },
            Slots::Map(_)
                if is_blank()
                    || (self.form.key(typed).is_some()
                        && !matches!(field.node.value, Value::Table(_))) =>
            {
                None
            }
            Slots::Map(shape) => {
                Some((super::values::one_line(typed).to_lowercase().into(), shape))
            }
            Slots::Rules(shape) => {
                Rule::named(typed).map(|rule| (Text::new_static(rule.name()), shape))
            }
            Slots::Changes(change) => self
                .form
                .key(typed)
                .and_then(|key| Some((Text::new_static(key.name), change.shape(key)?))),
        }
    }

    /// A key of this form, or of a kindred one: a Grunt's `size`, a Squad's `rating`.
    fn is_an_entrys_key(&self, typed: &str) -> bool {
        let is_anothers = || forms::ALL.iter().any(|other| other.key(typed).is_some());
        self.form.key(typed).is_some() || self.form.why_denied(typed).is_some() && is_anothers()
    }

    /// What is no number, under a name like one of the form's keys, was never meant as a score.
    fn is_stray_text(&self, field: &Field) -> bool {
        super::values::typed_number(&field.node).is_none()
            && names::nearest_key(&field.key, self.form.keys().map(|key| key.name)).is_some()
    }

    /// The keys of a table, as a writer would type them.
    pub(super) fn names(&self, slots: Slots) -> Vec<Text> {
        let name = |key: &Key| Text::new_static(key.name);
        match slots {
            Slots::Top => self.form.keys().map(name).collect(),
            Slots::Keys(keys) => keys.iter().map(name).collect(),
            Slots::Scores(set, _) => match self.score_names(set) {
                ScoreNames::Listed(known) => known.to_vec(),
                _ => Vec::new(),
            },
            Slots::Map(_) => Vec::new(),
            Slots::Rules(_) => Rule::names().map(Text::new_static).collect(),
            Slots::Changes(change) => {
                self.form.keys().filter(|key| change.shape(key).is_some()).map(name).collect()
            }
        }
    }
}

impl Reading<'_> {
    /// Reads the value of `key`, or one item of its list.
    fn node(&mut self, node: &Node, shape: Shape, key: &str) -> Node {
        let is_table = matches!(node.value, Value::Table(_));
        match (shape, &node.value) {
            (Shape::List(item), _) => self.list(node, *item, key),
            (Shape::Catalog(item), _) => self.catalog(node, *item, key),
            (Shape::Table(keys) | Shape::Whole(keys) | Shape::Item(keys), _) if is_table => {
                self.table(node, Slots::Keys(keys), key)
            }
            (Shape::Item([first, ..]), Value::Text(_)) => {
                let named = self.node(node, first.shape, key);
                Node::table(
                    node.span,
                    [Field { key: Text::new_static(first.name), key_span: node.span, node: named }],
                )
            }
            (Shape::Map(value), _) if is_table => self.table(node, Slots::Map(*value), key),
            (Shape::Scores(set), _) if is_table => {
                self.table(node, Slots::Scores(set, Shape::SCORE), key)
            }
            (Shape::ScoreChanges(set), _) if is_table => {
                self.table(node, Slots::Scores(set, Shape::SIGNED), key)
            }
            (Shape::ScoreChanges(_), _) => self.scalar(node, Shape::SIGNED, key),
            (Shape::Removal, _) if super::typed_flag(node).is_some() => {
                self.scalar(node, Shape::Flag, key)
            }
            (Shape::Removal, _) => self.list(node, Shape::Name, key),
            (Shape::ByRule(value), _) if is_table => self.table(node, Slots::Rules(*value), key),
            (Shape::Changes(change), _) if is_table => {
                self.table(node, Slots::Changes(change), key)
            }
            _ => self.scalar(node, shape, key),
        }
    }

    fn list(&mut self, node: &Node, item: Shape, key: &str) -> Node {
        let items =
            if let Value::List(items) = &node.value { items } else { std::slice::from_ref(node) };
        if !self.findings.fits_in_a_list(items.len(), node.span) {
            return Node::invalid(node.span);
        }
        let list = Node::list(
            node.span,
            items.iter().map(|node| self.node(node, item, key)).collect::<std::sync::Arc<_>>(),
        );
        // A lone value of the wrong type says nothing of how long the list was meant to be.
        if !matches!(node.value, Value::List(_)) && list.items()[0].is_invalid() {
            Node::invalid(node.span)
        } else {
            list
        }
    }

    fn catalog(&mut self, node: &Node, item: Shape, key: &str) -> Node {
        let list = self.list(node, item, key);
        let named =
            list.items().iter().filter_map(|item| Some((names::fold(item.name()?), item, ())));
        distinct(named.collect(), "name", self.findings);
        list
    }

    fn table(&mut self, table: &Node, slots: Slots, key: &str) -> Node {
        if !self.findings.fits_in_a_list(table.fields().len(), table.span) {
            return Node::invalid(table.span);
        }
        let is_open = matches!(slots, Slots::Map(_))
            || matches!(slots, Slots::Scores(set, _) if !matches!(self.of.score_names(set), ScoreNames::Listed(_)));
        let mut open_keys = FxHashMap::default();
        let mut fields: Vec<Field> = Vec::with_capacity(table.fields().len());
        let mut unknown = Vec::new();
        self.enclosing.push(Enclosing { slots, table: table.clone(), slid: Vec::new() });
        for field in table.fields() {
            let Some((name, shape)) = self.of.find(slots, field) else {
                unknown.push(field);
                continue;
            };
            if is_open {
                self.of.linker.unlinked(name.clone(), field.key_span, self.findings);
            }
            let earlier = if is_open {
                Some(*open_keys.entry(names::fold(&name)).or_insert(fields.len()))
                    .filter(|&place| place < fields.len())
            } else {
                fields.iter().position(|earlier| earlier.key == name)
            };
            match earlier {
                Some(place) => self.spelt_twice(&mut fields[place], field),
                None => fields.push(Field {
                    node: self.node(&field.node, shape, &name),
                    key: name,
                    key_span: field.key_span,
                }),
            }
        }
        fields.extend(self.enclosing.pop().into_iter().flat_map(|this| this.slid));
        for field in unknown {
            self.unknown_key(field, table, key, slots, &mut fields);
        }
        Node::table(table.span, fields)
    }

    fn spelt_twice(&mut self, earlier: &mut Field, again: &Field) {
        self.findings
            .add(
                Rule::DuplicateItem,
                again.key_span,
                format!("{} is written twice, in two spellings", quoted(&earlier.key)),
            )
            .label("again here")
            .related(earlier.key_span, "first here")
            .help("keep one of them");
        earlier.node = Node::invalid(earlier.node.span);
    }
}

impl Findings {
    /// Reports a list or a table that is over the limit.
    pub(crate) fn fits_in_a_list(&mut self, items: usize, span: Span) -> bool {
        if items > limits::LIST_ITEMS {
            self.add(
                Rule::LimitExceeded,
                span,
                format!("this has {items} items, and the limit is {}", limits::LIST_ITEMS),
            );
        }
        items <= limits::LIST_ITEMS
    }
}
