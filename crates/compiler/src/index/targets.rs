//! This module knows where each entry and ruleset is published, and what a link to it says.

use bestiary_core::{Compendium, Id, Text};
use minijinja::Value;
use minijinja::value::Serde;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::base::Lookup;
use crate::cache::lookups;
use crate::index::EntryIndex;

/// This has all that a link can lead to: every published entry and ruleset.
#[derive(Debug, Default)]
pub(crate) struct Targets {
    /// This has the entries by entry index, then the rulesets.
    all: Vec<Target>,
    entries: usize,
    by_id: FxHashMap<Id, usize>,
}

/// A target is one entry or ruleset that a link can lead to.
#[derive(Debug)]
pub(crate) struct Target {
    pub name: Text,
    /// The address is relative to the format's folder.
    pub url: Text,
    /// This is the link as templates see it.
    pub link: Value,
}

/// These are the fields that a template sees in a link.
#[derive(Clone, Debug, Hash, Serialize)]
pub(crate) struct Link {
    pub id: Id,
    pub name: Text,
    pub kind: Text,
    pub kind_name: Text,
    pub secret: bool,
    pub url: Text,
}

impl From<Link> for Target {
    fn from(link: Link) -> Self {
        Self { name: link.name.clone(), url: link.url.clone(), link: Serde(link).into() }
    }
}

impl Targets {
    pub fn new(compendium: &Compendium, extension: &str) -> Self {
        let Compendium { entries, rulesets, .. } = compendium;
        let mut all: Vec<Target> = entries
            .par_iter()
            .map(|entry| {
                let url = format!("entries/{}.{extension}", entry.id).into();
                Link {
                    id: entry.id.clone(),
                    name: entry.about.name.clone(),
                    kind: entry.kind.clone(),
                    kind_name: entry.kind_name.clone(),
                    secret: entry.secret,
                    url,
                }
                .into()
            })
            .collect();
        all.extend(rulesets.iter().map(|ruleset| {
            let url = format!("rulesets/{}.{extension}", ruleset.id).into();
            Target::from(Link {
                id: ruleset.id.clone(),
                name: ruleset.about.name.clone(),
                kind: "ruleset".into(),
                kind_name: compendium.words.get("kind.ruleset").into(),
                secret: false,
                url,
            })
        }));
        // An entry that shares a built-in ruleset's id comes later, and takes it.
        let by_id = rulesets
            .iter()
            .map(|ruleset| ruleset.id.clone())
            .zip(entries.len()..)
            .chain(entries.iter().map(|entry| entry.id.clone()).zip(0..));
        Self { all, entries: entries.len(), by_id: by_id.collect() }
    }

    /// Finds an entry or a ruleset for the page that is being made, and records that it asked.
    pub fn look_up(&self, id: &str) -> Option<&Target> {
        let target = self.by_id.get(id).map(|&position| self.at(position));
        lookups::note(if target.is_some() { Lookup::Link(id.into()) } else { Lookup::MissingLink });
        target
    }

    pub fn at(&self, entry_index: EntryIndex) -> &Target {
        &self.all[entry_index]
    }

    pub fn entry_index(&self, id: &str) -> Option<EntryIndex> {
        self.by_id.get(id).copied().filter(|&entry_index| entry_index < self.entries)
    }

    /// Returns links to the rulesets, in the compendium's order.
    pub fn rulesets(&self) -> Vec<Value> {
        self.all[self.entries..].iter().map(|target| target.link.clone()).collect()
    }
}
