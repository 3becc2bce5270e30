//! What each file is made from, as a digest, so that a rebuild can keep a file without making it.
//!
//! A recipe must cover all that its file can show, and nothing that the audience may not see.

use std::sync::OnceLock;

use bestiary_core::{Block, Entry, Id};

use crate::Press;
use crate::digest::Digest;

/// Files with the same recipe and the same path have the same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe(pub u128);

pub(crate) struct Recipes {
    /// Of what every file can show.
    common: OnceLock<u128>,
    /// Of the project's own templates, and what they can look up.
    theme: OnceLock<u128>,
    /// By place.
    entries: Vec<OnceLock<u128>>,
}

impl Recipes {
    pub fn new(entries: usize) -> Self {
        let entries = vec![OnceLock::new(); entries];
        Self { common: OnceLock::new(), theme: OnceLock::new(), entries }
    }
}

/// The start of every recipe: another release may make another file from the same things.
pub(crate) fn start() -> Digest {
    Digest::of(env!("SOURCE_DIGEST"))
}

impl Press<'_> {
    /// The start of the recipe of a file that shows the entries at `places`.
    pub fn made_from(&self, places: &[usize]) -> Digest {
        let mut digest = self.content_of(places);
        digest.add(self.recipes.theme.get_or_init(|| self.theme_digest()));
        // The default pages name an entry's file only in a link to the repository.
        if self.compendium.config.repository.is_some() || self.is_themed {
            for place in self.with_those_shown(places) {
                digest.add(&self.compendium.entries[place].about.path);
            }
        }
        digest
    }

    /// The same, for a file that is made without any template.
    pub fn content_of(&self, places: &[usize]) -> Digest {
        let mut digest = Digest::of(self.recipes.common.get_or_init(|| self.common_digest()));
        for place in self.with_those_shown(places) {
            digest.add(self.entry_digest(place));
        }
        digest
    }

    fn with_those_shown(&self, places: &[usize]) -> impl Iterator<Item = usize> {
        places.iter().flat_map(|&place| std::iter::once(place).chain(self.shown_with(place)))
    }

    fn common_digest(&self) -> u128 {
        let mut digest = start();
        digest.add(self.markup.folder());
        // The shortcuts' function is there only without a theme, and changes no file.
        for (name, global) in self.environment.globals().filter(|&(name, _)| name != "shared") {
            digest.add(name).add_value(&global);
        }
        for (ruleset, whole) in self.compendium.rulesets.iter().zip(&self.rulesets) {
            self.add_links(digest.add_value(whole), &ruleset.about.links);
        }
        digest.number()
    }

    fn theme_digest(&self) -> u128 {
        let mut digest = Digest::of(Vec::from_iter(self.theme.own_files()));
        // A project's own template may look up any entry, and who has any ability.
        if self.is_themed {
            let entries = self.compendium.entries.iter();
            self.add_links(digest.add(&self.index.holders), entries.map(|entry| &entry.id));
        }
        digest.number()
    }

    fn entry_digest(&self, place: usize) -> u128 {
        *self.recipes.entries[place].get_or_init(|| {
            let entry: &Entry = &self.compendium.entries[place];
            let mut digest = Digest::of((entry, &self.index.kind_of(place).key));
            self.add_links(&mut digest, &entry.about.links);
            digest.number()
        })
    }

    /// The entries that a page lists, or that take part in an encounter.
    pub fn shown_with(&self, place: usize) -> Vec<usize> {
        let place_of = |id: &Id| self.index.place(id.as_str());
        match &self.compendium.entries[place].block {
            Block::Pages { entries } => entries.iter().filter_map(place_of).collect(),
            Block::Encounters(it) => it.cast().filter_map(|who| place_of(&who.id)).collect(),
            Block::Npc(_) | Block::Grunts(_) | Block::Crews(_) => Vec::new(),
        }
    }

    fn add_links<'i>(&self, digest: &mut Digest, ids: impl IntoIterator<Item = &'i Id>) {
        for target in ids.into_iter().filter_map(|id| self.index.targets.get(id.as_str())) {
            digest.add_value(&target.link);
        }
    }
}
