//! What each file is made from, as a digest, so that a rebuild can keep a file without making it.
//!
//! A fingerprint must cover all that its file can show, and nothing that the audience may not see.

use std::sync::OnceLock;

use bestiary_core::{Block, Entry, Id};

use crate::cache::Digest;
use crate::index::EntryIndex;
use crate::render::Renderer;

pub(crate) struct InputDigests {
    /// Of what every file can show.
    common: OnceLock<u128>,
    /// Of the project's own templates, and what they can look up.
    theme: OnceLock<u128>,
    /// By entry index.
    entries: Vec<OnceLock<u128>>,
}

impl InputDigests {
    pub fn new(entries: usize) -> Self {
        let entries = vec![OnceLock::new(); entries];
        Self { common: OnceLock::new(), theme: OnceLock::new(), entries }
    }
}

impl Renderer<'_> {
    /// The start of the fingerprint of a file that shows the entries at `entry_indices`.
    pub fn made_from(&self, entry_indices: &[EntryIndex]) -> Digest {
        let mut digest = self.content_of(entry_indices);
        digest.add(self.digests.theme.get_or_init(|| self.theme_digest()));
        // The default pages name an entry's file only in a link to the repository.
        if self.compendium.config.repository.is_some() || self.is_themed {
            for entry_index in self.with_those_shown(entry_indices) {
                digest.add(&self.compendium.entries[entry_index].about.path);
            }
        }
        digest
    }

    /// The same, for a file that is made without any template.
    pub fn content_of(&self, entry_indices: &[EntryIndex]) -> Digest {
        let mut digest = Digest::of(self.digests.common.get_or_init(|| self.common_digest()));
        for entry_index in self.with_those_shown(entry_indices) {
            digest.add(self.entry_digest(entry_index));
        }
        digest
    }

    fn with_those_shown(&self, entry_indices: &[EntryIndex]) -> impl Iterator<Item = usize> {
        entry_indices.iter().flat_map(|&entry_index| {
            std::iter::once(entry_index).chain(self.shown_with(entry_index))
        })
    }

    fn common_digest(&self) -> u128 {
        let mut digest = Digest::of_release();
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

    fn entry_digest(&self, entry_index: EntryIndex) -> u128 {
        *self.digests.entries[entry_index].get_or_init(|| {
            let entry: &Entry = &self.compendium.entries[entry_index];
            let mut digest = Digest::of((entry, &self.index.kind_of(entry_index).key));
            self.add_links(&mut digest, &entry.about.links);
            digest.number()
        })
    }

    /// The entries that a page lists, or that take part in an encounter.
    pub fn shown_with(&self, entry_index: EntryIndex) -> Vec<EntryIndex> {
        let index_of = |id: &Id| self.index.entry_index(id.as_str());
        match &self.compendium.entries[entry_index].block {
            Block::Pages { entries } => entries.iter().filter_map(index_of).collect(),
            Block::Encounters(it) => it.cast().filter_map(|who| index_of(&who.id)).collect(),
            Block::Npc(_) | Block::Grunts(_) | Block::Crews(_) => Vec::new(),
        }
    }

    fn add_links<'i>(&self, digest: &mut Digest, ids: impl IntoIterator<Item = &'i Id>) {
        for target in ids.into_iter().filter_map(|id| self.index.targets.get(id.as_str())) {
            digest.add_value(&target.link);
        }
    }
}
