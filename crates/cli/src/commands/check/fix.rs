//! Applying fixes in memory, pass after pass, until none is left. One fix often uncovers the next:
//! a mended array changes the Stress that should be stated.

use std::collections::BTreeMap;
use std::ops::Range;

use bestiary_core::{Diagnostic, Edit, FileId, Fix, Rule};
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::rewrite::Rewrite;
use crate::input::Selection;

/// A file shows one syntax error a pass, so a file with many needs many passes.
const MOST_PASSES: usize = 1000;

/// Leaves the fixed texts in the selection's project, and returns the files that changed.
pub fn settle(selection: &mut Selection, unsafe_fixes: bool) -> Vec<Rewrite> {
    let mut files: BTreeMap<FileId, Mending> = BTreeMap::new();
    let mut changed = Vec::new();
    for pass in 0..=MOST_PASSES {
        // Changed files settle by themselves, and then all the others are looked at again.
        let is_whole = changed.is_empty();
        let outcome = if is_whole { selection.check(None) } else { selection.check_only(&changed) };
        changed.clear();
        for diagnostics in outcome.diagnostics.chunk_by(|a, b| a.span.file == b.span.file) {
            let file = diagnostics[0].span.file;
            let source = selection.project.source(file);
            let may_fix = pass < MOST_PASSES && selection.includes(file);
            let fixes =
                if may_fix { compatible_fixes(diagnostics, unsafe_fixes) } else { Vec::new() };
            let mending = files.entry(file).or_insert_with(|| Mending::new(file, &source.text));
            let is_toml = diagnostics[0].rule != Rule::Syntax;
            if let Some(text) = mending.next_text(&source.text, &fixes, is_toml) {
                changed.push(selection.project.put(source.path.clone(), text.into_bytes()));
            }
        }
        if is_whole && changed.is_empty() {
            break;
        }
    }
    files.into_values().map(|file| file.rewrite).filter(|rewrite| rewrite.fixes > 0).collect()
}

/// One file, from pass to pass.
struct Mending {
    rewrite: Rewrite,
    /// Hashes of the texts that it has had. Fixes that undo one another would otherwise never settle.
    seen: FxHashSet<u64>,
    /// Its text before the last pass, if that was TOML, and how many fixes that pass made.
    last_pass: Option<(String, usize)>,
    most_fixes_a_pass: usize,
}

impl Mending {
    fn new(file: FileId, text: &str) -> Self {
        Self {
            rewrite: Rewrite { file, before: text.into(), fixes: 0 },
            seen: FxHashSet::from_iter([xxh3_64(text.as_bytes())]),
            last_pass: None,
            most_fixes_a_pass: usize::MAX,
        }
    }

    fn next_text(&mut self, text: &str, fixes: &[&Fix], is_toml: bool) -> Option<String> {
        if !is_toml && self.last_pass.is_some() {
            return self.take_back();
        }
        let fixes = &fixes[..fixes.len().min(self.most_fixes_a_pass)];
        let fixed = Edit::apply_all(fixes.iter().flat_map(|fix| &fix.edits).collect(), text);
        self.seen.insert(xxh3_64(fixed.as_bytes())).then(|| {
            self.last_pass = is_toml.then(|| (text.into(), fixes.len()));
            self.rewrite.fixes += fixes.len();
            fixed
        })
    }

    /// Fixes that are each right may not be TOML together, as when two keys are given one spelling.
    /// The pass is then undone, and later ones go more slowly.
    fn take_back(&mut self) -> Option<String> {
        let (text, fixes) = self.last_pass.take()?;
        self.rewrite.fixes -= fixes;
        self.most_fixes_a_pass = fixes / 2;
        Some(text)
    }
}

/// The best allowed fix of each of one file's findings, but for any that touches an earlier one.
fn compatible_fixes(diagnostics: &[Diagnostic], unsafe_fixes: bool) -> Vec<&Fix> {
    let mut taken = Taken::default();
    let mut pick = |waivers: bool| -> Vec<&Fix> {
        let diagnostics = diagnostics
            .iter()
            .filter(|diagnostic| (diagnostic.rule == Rule::UnusedWaiver) == waivers);
        let best = diagnostics
            .filter_map(|diagnostic| diagnostic.fixes.iter().find(|fix| fix.safe || unsafe_fixes));
        best.filter(|fix| taken.claim(&fix.edits)).collect()
    };
    // A waiver goes last, since another fix may bring back the finding that it excuses.
    let fixes = pick(false);
    if fixes.is_empty() { pick(true) } else { fixes }
}

/// The ranges that this pass edits: each one's end, by its start.
#[derive(Default)]
struct Taken(BTreeMap<usize, usize>);

impl Taken {
    fn claim(&mut self, edits: &[Edit]) -> bool {
        let ranges = || edits.iter().map(|edit| edit.span.range());
        if ranges().any(|range| self.collides(range)) {
            return false;
        }
        for Range { start, end } in ranges() {
            self.0.entry(start).and_modify(|longest| *longest = end.max(*longest)).or_insert(end);
        }
        true
    }

    /// Two edits that start at one place collide even if one is an insertion, since their order matters.
    fn collides(&self, Range { start, end }: Range<usize>) -> bool {
        self.0.contains_key(&start)
            || self.0.range(..end).next_back().is_some_and(|(_, &taken_to)| taken_to > start)
    }
}
