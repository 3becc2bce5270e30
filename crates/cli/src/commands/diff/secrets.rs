//! The entries that were public and no longer are. To say that one was removed would give it away.

use std::borrow::Cow;

use bestiary_core::{Block, Entry, Id, Text, names};
use rustc_hash::FxHashSet;

use super::changes::Version;

/// What the earlier version shows, and what must not be repeated.
pub struct Secrets<'a> {
    /// The ids that those entries had in the earlier version.
    ids: FxHashSet<&'a Id>,
    /// The folded names of the entries that are now withheld.
    names: FxHashSet<Text>,
}

impl<'a> Secrets<'a> {
    /// A draft counts, since it may be secret too. An entry can change its id, its name and its file
    /// as it becomes secret, so it is known by any of them, or else by most of its lines.
    pub fn between(before: Version<'a>, after: Version<'a>) -> Self {
        let withheld = &after.compendium.withheld;
        let ids: FxHashSet<_> = withheld.iter().map(|entry| &entry.id).collect();
        let paths: FxHashSet<_> = withheld.iter().map(|entry| &entry.path).collect();
        let names: FxHashSet<_> = withheld.iter().map(|entry| names::fold(&entry.name)).collect();
        let texts_in = |version: Version<'a>| -> FxHashSet<_> {
            let files = version.compendium.withheld.iter().map(|entry| &entry.path);
            files.map(|path| version.text(Some(path))).collect()
        };
        let (old_files, new_files) = (texts_in(before), texts_in(after));
        let new_lines: FxHashSet<_> =
            new_files.difference(&old_files).flat_map(|text| text.lines()).map(str::trim).collect();

        let is_withheld = |entry: &Entry| {
            let path = entry.about.path.as_ref();
            ids.contains(&entry.id)
                || path.is_some_and(|path| paths.contains(path))
                || names.contains(&names::fold(&entry.about.name))
                || is_mostly_in(before.text(path), &new_lines)
        };
        let entries = before.compendium.entries.iter();
        let gone = entries.filter(|entry| after.compendium.entry(entry.id.as_str()).is_none());
        let ids = gone.filter(|entry| is_withheld(entry)).map(|entry| &entry.id).collect();
        Self { ids, names }
    }

    pub fn has_id(&self, id: &Id) -> bool {
        self.ids.contains(id)
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names.contains(&names::fold(name))
    }

    /// The earlier `entry`, as if it had never listed them.
    pub fn taken_out_of<'e>(&self, entry: &'e Entry) -> Cow<'e, Entry> {
        if self.ids.is_empty() {
            return Cow::Borrowed(entry);
        }
        let mut entry = entry.clone();
        match &mut entry.block {
            Block::Pages { entries } => entries.retain(|id| !self.has_id(id)),
            Block::Encounters(encounter) => {
                let mut lines = encounter.npcs.to_vec();
                lines.retain_mut(|line| {
                    line.leader.take_if(|leader| self.has_id(&leader.id));
                    !self.has_id(&line.who.id)
                });
                encounter.npcs = lines.into();
            }
            Block::Npc(_) | Block::Grunts(_) | Block::Crews(_) => {}
        }
        Cow::Owned(entry)
    }
}

/// Whether more than half of `text` is among `lines`.
fn is_mostly_in(text: &str, lines: &FxHashSet<&str>) -> bool {
    let own = || text.lines().map(str::trim);
    let shared: usize = own().filter(|line| lines.contains(line)).map(str::len).sum();
    2 * shared > own().map(str::len).sum()
}
