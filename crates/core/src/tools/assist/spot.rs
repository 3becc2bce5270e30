//! What stands at an offset, and what could be written there.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::context::Context;
use super::words::{Role, Word, Words};
use super::{Survey, Term};
use crate::base::{FileId, Id, Span, Text, names};
use crate::schema::{Known, ValueType};
use crate::syntax::{TomlValue, edits};
use crate::systems::Family;
use crate::systems::shared::RatedName;

/// A key, a value or a link's target, which may still be empty.
#[derive(Debug)]
pub struct Spot {
    /// What a completion replaces, quotes included.
    pub span: Span,
    pub notation: Notation,
    /// The quote that it opens with, if any.
    pub quote: Option<char>,
    /// What is there now, without quotes.
    pub typed: Text,
    /// Whatever may be written there.
    pub terms: Vec<Term>,
    known: Option<Known>,
}

/// How a term is written at a spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// A key that has no `=` after it yet.
    NewKey,
    Key,
    String,
    /// A flag, or the target of a link.
    Bare,
}

impl Spot {
    /// The text that puts `term` here.
    pub fn write(&self, term: &Term) -> String {
        match self.notation {
            Notation::NewKey => format!("{} = ", edits::key(&term.name)),
            Notation::Key => edits::key(&term.name),
            Notation::String => TomlValue::from(&term.written()).to_string(),
            Notation::Bare => term.written(),
        }
    }

    /// The term that is written here, perhaps with a rating or an argument.
    pub fn meaning(&self) -> Option<&Term> {
        let named = |name: &str| self.terms.iter().find(|term| names::same(&term.name, name));
        match self.known {
            Some(Known::Entry | Known::Ruleset) => {
                let id = Id::slug(&self.typed);
                self.terms.iter().find(|term| term.name == id)
            }
            Some(Known::Ability | Known::Keyword) => named(&self.typed).or_else(|| {
                let head = RatedName::parse(&self.typed).head;
                let mut starts =
                    head.rmatch_indices(' ').filter_map(|(end, _)| named(&head[..end]));
                named(head).or_else(|| starts.find(|term| term.takes_words))
            }),
            _ => named(&self.typed),
        }
    }
}

impl Survey<'_> {
    /// `None` in a comment, after a whole value, and in a value that is the writer's own.
    pub fn spot(&self, file: FileId, offset: usize) -> Option<Spot> {
        let text = &self.checker.index.project.source(file).text;
        let words = Words::scan(text, offset);
        let (word, context) = (words.cursor()?, Context::new(self, file, &words));
        let quote = text[word.range.clone()].chars().next().filter(|c| matches!(c, '"' | '\''));
        let is_unclosed =
            quote.is_some_and(|quote| !text[word.range.clone()][1..].ends_with(quote));
        let mut spot = Spot {
            span: Span::new(file, word.range.clone()),
            notation: Notation::String,
            quote,
            typed: word.text.clone(),
            terms: Vec::new(),
            known: None,
        };
        // A string without its closing quote runs on over the rest of the line.
        if is_unclosed {
            spot.span = Span::new(file, word.range.start..offset);
            spot.typed = text.get(word.range.start + 1..offset)?.into();
        }
        match word.role {
            Role::Value => self.value(spot, &context, &words.path(word), offset),
            Role::Key | Role::Header => Some(key(spot, &context, &words, word, text)),
        }
    }

    fn value(
        &self,
        mut spot: Spot,
        context: &Context,
        path: &[&str],
        offset: usize,
    ) -> Option<Spot> {
        let plain = |name: &str| Term::new(name, "");
        spot.terms = match bare(context.value_type(path)?) {
            ValueType::Known(known) => {
                spot.known = Some(known);
                let mut terms = self.terms(known, &context.scope);
                // Below the top level, a kind can only be a tier.
                terms.retain(|term| {
                    known != Known::Kind || path.len() == 1 || Family::of(&term.name) == Family::Npc
                });
                terms
            }
            ValueType::Prose => {
                let text = &self.checker.index.project.source(spot.span.file).text;
                let target = link_target(text, spot.span.range(), offset)?;
                spot.typed = text[target.clone()].into();
                spot.span = Span::new(spot.span.file, target);
                (spot.notation, spot.quote, spot.known) =
                    (Notation::Bare, None, Some(Known::Entry));
                self.terms(Known::Entry, &context.scope)
            }
            ValueType::Flag => {
                spot.notation = Notation::Bare;
                ["true", "false"].map(plain).into()
            }
            ValueType::Word(words) => words.iter().map(|spellings| plain(spellings[0])).collect(),
            ValueType::ScoreOrNone => vec![plain("N/A")],
            ValueType::Removal => {
                let items =
                    self.record(context.parent?)?.items_of(context.schema.key(path.last()?)?.name);
                items.iter().filter_map(|item| Some(plain(item.name()?))).collect()
            }
            _ => return None,
        };
        Some(spot)
    }
}

fn key(mut spot: Spot, context: &Context, words: &Words, word: &Word, text: &str) -> Spot {
    let is_header = word.role == Role::Header;
    let taken: FxHashSet<_> = words.siblings(word).map(names::fold).collect();
    let is_free = |(key, value_type): &(Term, ValueType)| {
        let is_written_here = names::same(&key.name, &word.text);
        is_written_here
            || !(taken.contains(&names::fold(&key.name)) || (is_header && !is_table(*value_type)))
    };
    let keys = context.keys(&words.path(word)).into_iter().filter(is_free);
    spot.terms = keys.map(|(key, _)| key).collect();
    let goes_on = text[word.range.end..].trim_start_matches([' ', '\t']).starts_with(['=', '.']);
    spot.notation = if is_header || goes_on { Notation::Key } else { Notation::NewKey };
    spot
}

fn is_table(value_type: ValueType) -> bool {
    !value_type.keys().is_empty()
        || matches!(
            value_type,
            ValueType::Scores(_)
                | ValueType::ScoreChanges(_)
                | ValueType::ByRule(_)
                | ValueType::Changes(_)
        )
}

/// What a string stands for where `shape` is wanted.
fn bare(value_type: ValueType) -> ValueType {
    match value_type {
        ValueType::List(item) | ValueType::Catalog(item) => bare(*item),
        ValueType::Item([first, ..]) => first.value_type,
        _ => value_type,
    }
}

/// The target of the link around `offset`. One that isn't closed yet ends at `offset`.
fn link_target(text: &str, string: Range<usize>, offset: usize) -> Option<Range<usize>> {
    let start = string.start + text[string.start..offset].rfind("[[")? + 2;
    let rest = &text[start..string.end];
    let end = rest.find(['|', ']', '[', '\n']).map(|length| (start + length, &rest[length..]));
    match end {
        Some((end, _)) if end < offset => None,
        Some((end, after)) if after.starts_with(['|', ']']) => Some(start..end),
        _ => Some(start..offset),
    }
}
