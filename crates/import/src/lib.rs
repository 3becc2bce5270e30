//! Turns the text of printed stat blocks into entries, with remarks for the writer.
//!
//! The text is cleaned into lines, the blocks are found among them, and each is read under the
//! project's rulesets. This crate touches no files, and leaves the game's arithmetic to `core`.

mod blocks;
mod file;
mod grunt;
mod notes;
mod npc;
mod remark;
mod text;
mod vocabulary;

use std::fmt;
use std::ops::RangeInclusive;

use bestiary_core::System;
use bestiary_core::{Id, Project, Tables, trial};
use rustc_hash::{FxHashMap, FxHashSet};

use blocks::Kind;
pub use remark::{Remark, Topic};
use text::Document;
use vocabulary::Vocabulary;

/// Everything that was read from one text.
#[derive(Debug)]
pub struct Import {
    /// The entries, in the order of the text.
    pub entries: Vec<Imported>,
    /// The remarks about text outside the entries, sorted by line.
    pub remarks: Vec<Remark>,
    /// The stretches of lines that are in no stat block.
    pub passed_over: Vec<RangeInclusive<usize>>,
}

/// One entry that was read from a stat block.
#[derive(Debug)]
pub struct Imported {
    /// Its file's name, without `.toml`. No other entry of this import has it.
    pub id: Id,
    /// The line of the text that it starts on, from 1.
    pub line: usize,
    pub toml: String,
    /// The remarks about it, sorted by line. Each is also a comment in `toml`.
    pub remarks: Vec<Remark>,
}

/// The reason that a text could not be imported at all.
#[derive(Debug, PartialEq, Eq)]
pub enum Error {
    /// The bytes are not Unicode text, starting at this line.
    NotText { line: usize },
    /// A default ruleset of the project has errors, which a check reports.
    BadRuleset,
}

/// Reads every stat block in `bytes`. Provisional files are put in `project`, and taken out again.
pub fn import(bytes: &[u8], project: &mut Project) -> Result<Import, Error> {
    let text = text::decode(bytes)?;
    let rulesets = [System::TwoD20, System::Grunts].map(|of| trial::default_ruleset(project, of));
    let [Some(Tables::TwoD20(npcs)), Some(Tables::Grunts(grunts))] =
        rulesets.each_ref().map(|ruleset| Some(&ruleset.as_ref()?.tables))
    else {
        return Err(Error::BadRuleset);
    };
    let vocabulary = Vocabulary::new(npcs, grunts);
    let (mut document, mut remarks) = Document::read(&text, &vocabulary);
    let notes = notes::take(&mut document, &vocabulary, &mut remarks);
    let blocks = blocks::find(&document, &vocabulary);

    let (mut printed, mut drafts) = (Vec::new(), Vec::new());
    for block in &blocks {
        match &block.kind {
            Kind::Npc(tier) => {
                printed.push(npc::Printed::read(block, tier, &document, &vocabulary))
            }
            Kind::Unit(strength) => drafts.push(grunt::read(block, *strength, &document, grunts)),
        }
    }
    drafts.extend(npc::finish_all(printed, &vocabulary, project));
    drafts.sort_by_key(|draft| *draft.lines.start());
    notes::give(&notes, &blocks, &mut drafts, &document, &mut remarks);

    let passed_over = blocks::passed_over(&document, &drafts, &vocabulary, &mut remarks);
    remarks.sort_by_key(|remark| remark.line);
    let mut ids = Ids::default();
    let entries = drafts.into_iter().map(|draft| draft.finish(&mut ids)).collect();
    Ok(Import { entries, remarks, passed_over })
}

/// The ids given out so far.
#[derive(Default)]
struct Ids {
    taken: FxHashSet<Id>,
    repeats: FxHashMap<Id, usize>,
}

impl Ids {
    /// Returns the id of `name`, numbered from 2 if it is taken. A name that makes no id becomes
    /// `npc`.
    fn give(&mut self, name: &str) -> Id {
        let stand_in = || Id::new("npc").expect("it is a slug");
        let mut stem = Id::new(name).unwrap_or_else(|_| stand_in());
        let mut id = stem.clone();
        while !self.taken.insert(id.clone()) {
            let count = self.repeats.entry(stem.clone()).or_insert(1);
            *count += 1;
            match Id::new(&format!("{stem}-{count}")) {
                Ok(numbered) => id = numbered,
                Err(_) => (stem, id) = (stand_in(), stand_in()),
            }
        }
        id
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotText { line } => write!(
                f,
                "line {line} is not Unicode text\nSave it as plain text in UTF-8. \
                 From a PDF or a word processor's file, copy the text out first."
            ),
            Self::BadRuleset => f.write_str("the project's rulesets have errors"),
        }
    }
}

impl std::error::Error for Error {}
