//! How a compendium's entries relate to each other, worked out once for all of a format's pages.
//!
//! A *place* is a position in [`Compendium::entries`].

mod holders;
mod outline;
mod targets;
mod things;

use std::sync::Arc;

use bestiary_core::{Block, Compendium, Entry, Id};
use minijinja::Value;
use rayon::prelude::*;

use holders::Holders;
pub use outline::{Chapter, Kind};
pub(crate) use targets::{Link, Targets};
pub(crate) use things::{Thing, ThingKey, Topic, things};

#[derive(Debug)]
pub struct Index {
    /// The project's `contents` and then the other pages, each followed by what it lists.
    pub outline: Vec<Chapter>,
    /// The entries that are not in the outline.
    pub unplaced: Vec<Kind>,
    /// Every entry.
    pub kinds: Vec<Kind>,
    /// The reading order: the outline, then the rest. Each entry is in it once.
    pub order: Vec<usize>,
    /// Every entry's place, in order of name.
    pub by_name: Vec<usize>,
    /// By place.
    pub related: Vec<Related>,
    pub(crate) targets: Targets,
    pub(crate) holders: Holders,
}

/// One entry's neighbors. The lists are in order of name.
#[derive(Clone, Debug, Default)]
pub struct Related {
    pub previous: Option<usize>,
    pub next: Option<usize>,
    /// The page under which it stands in the outline.
    pub page: Option<usize>,
    /// Its position in [`Index::kinds`].
    pub kind: usize,
    pub variants: Vec<usize>,
    /// The entries whose prose links to it.
    pub backlinks: Vec<usize>,
    pub encounters: Vec<usize>,
}

impl Index {
    pub fn new(compendium: &Compendium) -> Self {
        Self::with_extension(compendium, "html")
    }

    pub(crate) fn with_extension(compendium: &Compendium, extension: &str) -> Self {
        let by_name = by_name(&compendium.entries);
        let targets = Targets::new(compendium, extension);
        let holders = Holders::new(compendium, &by_name);
        let mut related = vec![Related::default(); by_name.len()];
        for &place in &by_name {
            relate(&compendium.entries[place], place, &targets, &mut related);
        }
        let outline = outline::outline(compendium, &by_name, &targets);
        let kinds = outline::kinds(compendium, &by_name);
        let unplaced = outline::unplaced(&kinds, &outline);
        let order: Vec<_> = outline
            .iter()
            .map(|chapter| chapter.place)
            .chain(unplaced.iter().flat_map(|kind| kind.places.iter().copied()))
            .collect();
        for pair in order.windows(2) {
            related[pair[0]].next = Some(pair[1]);
            related[pair[1]].previous = Some(pair[0]);
        }
        for (position, kind) in kinds.iter().enumerate() {
            kind.places.iter().for_each(|&place| related[place].kind = position);
        }
        for chapter in &outline {
            related[chapter.place].page = chapter.page;
        }
        Self { outline, unplaced, kinds, order, by_name, related, targets, holders }
    }

    pub fn place(&self, id: &str) -> Option<usize> {
        self.targets.place(id)
    }

    /// The entries that have this thing of `ruleset`, in order of name.
    pub(crate) fn holders(&self, ruleset: &str, thing: ThingKey) -> Vec<usize> {
        self.holders.of(ruleset, thing).into_iter().map(|rank| self.by_name[rank]).collect()
    }

    /// All the entries under `ruleset`, in order of name.
    pub(crate) fn users(&self, ruleset: &str) -> Vec<usize> {
        self.holders.users(ruleset).iter().map(|&rank| self.by_name[rank]).collect()
    }

    pub(crate) fn kind_of(&self, place: usize) -> &Kind {
        &self.kinds[self.related[place].kind]
    }

    pub(crate) fn link(&self, place: usize) -> Value {
        self.targets.at(place).link.clone()
    }

    pub(crate) fn links(&self, places: &[usize]) -> Value {
        places.iter().map(|&place| self.link(place)).collect::<Vec<_>>().into()
    }
}

/// Letter case, accents and punctuation don't count. Ties keep their order of id.
fn by_name(entries: &[Arc<Entry>]) -> Vec<usize> {
    let mut places: Vec<_> = (0..entries.len()).collect();
    places.par_sort_by_cached_key(|&place| Id::slug(&entries[place].about.name));
    places
}

/// Enters `entry` in the lists of those that it refers to.
fn relate(entry: &Entry, place: usize, targets: &Targets, related: &mut [Related]) {
    let mut enter = |id: &Id, list: fn(&mut Related) -> &mut Vec<usize>| {
        if let Some(other) = targets.place(id.as_str()).filter(|&other| other != place) {
            push_once(list(&mut related[other]), place);
        }
    };
    entry.extends.iter().for_each(|parent| enter(parent, |related| &mut related.variants));
    entry.about.links.iter().for_each(|target| enter(target, |related| &mut related.backlinks));
    if let Block::Encounters(encounter) = &entry.block {
        encounter.cast().for_each(|who| enter(&who.id, |related| &mut related.encounters));
    }
}

/// Entries are visited one at a time, so a repeat can only be the last in the list.
pub(crate) fn push_once(places: &mut Vec<usize>, place: usize) {
    if places.last() != Some(&place) {
        places.push(place);
    }
}
