//! One entry on its way through a system's check, and the checks that systems have in common.

use crate::base::wording::{ONE_EACH, counted, quoted};
use crate::base::{Source, Span, Text, Words, names};
use crate::diagnostic::{Diagnostic, Edit, Findings, Fix, Rule};
use crate::schema::bounds::Bounds;
use crate::schema::distinct;
use crate::syntax::Node;

/// A system's check takes a sheet and its ruleset, reports every finding, and returns its block.
/// The block is dropped if the entry has errors, so what couldn't be read may hold any placeholder.
pub(crate) struct CheckContext<'a> {
    /// The entry's keys, read and merged with its parents'. Required keys have been looked for.
    pub record: &'a Node,
    /// Where a finding about an absent key points: at `kind`, else at `extends`.
    pub anchor: Span,
    /// The entry's own file. Inherited values have spans in others.
    pub source: &'a Source,
    /// Whether the block will be shown. If not, its arithmetic need not be written out.
    pub explains: bool,
    /// The block's text is written in these words. Findings are always in English.
    pub words: &'a Words,
    /// The rules that are not errors here: waived by it or an ancestor, or softened by `[rules]`.
    pub softened: &'a [Rule],
    pub stated: Stated,
    pub findings: &'a mut Findings,
}

/// What becomes of stated numbers. Each item is where one is written, and how far above the derived
/// number it is.
pub(crate) enum Stated {
    /// They are checked, and those that differ are added to the list.
    Checked(Vec<(Span, i32)>),
    /// Options are bought. A stated number describes the NPC without them, so it keeps its distance
    /// from the derived one.
    Carried(Vec<(Span, i32)>),
}

impl Default for Stated {
    fn default() -> Self {
        Self::Checked(Vec::new())
    }
}

/// How many items a list has, where unreadable and repeated items leave some doubt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tally {
    pub sure: usize,
    pub at_most: usize,
}

impl Tally {
    /// The tally of `list`, given how many of its items are readable and distinct.
    pub fn of(list: Option<&Node>, sure: usize) -> Self {
        let at_most =
            list.map_or(0, |list| if list.is_invalid() { usize::MAX } else { list.items().len() });
        Self { sure, at_most }
    }
}

impl<'a> CheckContext<'a> {
    pub fn new(
        record: &'a Node,
        source: &'a Source,
        softened: &'a [Rule],
        explains: bool,
        words: &'a Words,
        findings: &'a mut Findings,
    ) -> Self {
        Self {
            record,
            anchor: record.span,
            source,
            explains,
            words,
            softened,
            stated: Stated::default(),
            findings,
        }
    }

    /// Returns the arithmetic that `write` gives, or nothing if the block won't be shown.
    pub fn explain(&self, write: impl FnOnce(&Words) -> String) -> String {
        if self.explains { write(self.words) } else { String::new() }
    }

    /// Where a finding about a top-level key points.
    pub fn span_of(&self, key: &str) -> Span {
        self.record.get(key).map_or(self.anchor, |node| node.span)
    }

    /// The distinct names in the list at `table.key`. Repeats are reported.
    pub fn distinct_names(&mut self, table: &Node, key: &str, noun: &str) -> Vec<Text> {
        let items = table.items_of(key).iter().filter_map(|item| Some((item.name()?, item)));
        let items = items.map(|(name, item)| (names::fold(name), item, name.clone()));
        distinct(items.collect(), noun, self.findings)
    }

    /// Reports a list that is surely too short or too long for `who`, as in "a Minor NPC".
    pub fn count(
        &mut self,
        rule: Rule,
        span: Span,
        tally: Tally,
        bounds: Bounds,
        who: impl FnOnce() -> String,
        (one, many): (&str, &str),
    ) -> Option<&mut Diagnostic> {
        let too_many = bounds.max.is_some_and(|max| tally.sure > max as usize);
        if !too_many && tally.at_most >= bounds.min as usize {
            return None;
        }
        let count = if too_many { tally.sure } else { tally.at_most };
        let change = (count as i32).abs_diff(bounds.clamp(count as i32));
        let finding = self.findings.add(
            rule,
            span,
            format!("this has {}, but {} has {bounds}", counted(count, one, many), who()),
        );
        finding.help(format!(
            "{} {}",
            if too_many { "take out" } else { "add" },
            counted(change, one, many)
        ));
        bounds.span.inspect(|&span| _ = finding.breaks(span));
        Some(finding)
    }

    /// Checks a stated number against the derived one, and returns the one to publish.
    ///
    /// `describe` finishes a finding whose message is "`what` is 13, but it works out to 14": it
    /// should add the arithmetic as the label, and the inputs as related spans.
    pub fn stated(
        &mut self,
        rule: Rule,
        what: &str,
        stated: Option<&Node>,
        derived: Option<i32>,
        describe: impl FnOnce(&mut Diagnostic),
    ) -> Option<i32> {
        let Some((node, written)) = stated.and_then(|node| Some((node, node.as_number()?))) else {
            return derived;
        };
        if let Some(derived) = derived.filter(|&derived| derived != written) {
            describe(self.mismatch(
                rule,
                what,
                node.span,
                &written.to_string(),
                &derived.to_string(),
            ));
        }
        Some(written)
    }

    /// The finding for a stated value that is wrong. `derived` is as it would be typed.
    pub fn mismatch(
        &mut self,
        rule: Rule,
        what: &str,
        span: Span,
        written: &str,
        derived: &str,
    ) -> &mut Diagnostic {
        self.findings
            .add(rule, span, format!("{what} is {written}, but it works out to {derived}"))
            .subject(format!("{what} {written} {derived}"))
            .help(format!("write {derived}, or leave it out and it is worked out for you"))
            .fix(Fix::guess(format!("write {derived}"), vec![Edit::new(span, derived)]))
    }
}

impl Findings {
    /// Reports a name that the ruleset doesn't list, and returns the likely intended one.
    /// `otherwise` is the help to give when nothing is close.
    pub fn unknown<'n>(
        &mut self,
        node: &Node,
        noun: &str,
        known: impl Iterator<Item = &'n str> + Clone,
        otherwise: &str,
    ) -> Option<&'n str> {
        let typed = node.as_text()?;
        let meant = self.guess(typed, known.clone());
        let finding = self.add(
            Rule::UnknownReference,
            node.span,
            format!("the ruleset has no {noun} called {}", quoted(typed)),
        );
        finding.help(if typed.contains(',') { ONE_EACH } else { otherwise }).suggest(meant);
        if meant.is_none() && known.clone().next().is_some() {
            finding.note(format!("it has {}", crate::base::wording::listed(known, "and")));
        }
        meant
    }
}
