//! A build of the output folder, as a transaction: nothing there changes until all of it is ready.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use bestiary_compiler::{Format, Sink};
use bestiary_core::{Audience, Compendium};

use super::Destination;
use super::inventory::Inventory;
use super::manifest::{Manifest, Published, Record};
use super::stage::{Stage, Staged};
use super::workshop::Workshop;
use crate::paths::shown;
use crate::progress::Progress;

/// Holds the folder's lock. Dropped without a commit, it leaves the folder as it was.
pub struct Output<'a> {
    folder: PathBuf,
    compendium: &'a Compendium,
    before: Manifest,
    staged: BTreeMap<Format, Staged>,
    workshop: Workshop,
}

/// What a commit did, in files.
#[derive(Default)]
pub struct Changes {
    pub written: usize,
    pub unchanged: usize,
    pub removed: usize,
    /// Formats of an earlier build that were removed, since they may have shown a secret.
    pub withdrawn: Vec<Format>,
}

impl<'a> Output<'a> {
    pub fn open(destination: &Destination, compendium: &'a Compendium) -> Result<Self> {
        let folder = destination.0.clone();
        let audience = compendium.audience;
        if audience == Audience::Gm {
            ensure_not_within_public(&folder)?;
        }
        let workshop = Workshop::enter(&folder)?;
        let before =
            Manifest::read(&folder)?.unwrap_or(Manifest { audience, formats: BTreeMap::new() });
        if before.audience != audience {
            let held = match before.audience {
                Audience::Public => "a public build, and `--gm` would put secrets in it",
                Audience::Gm => "a `--gm` build, whose secrets must not mix with public pages",
            };
            bail!(
                "can't build into `{}`: it holds {held}\nChoose another folder with `--out`.",
                shown(&folder)
            );
        }
        Ok(Self { folder, compendium, before, staged: BTreeMap::new(), workshop })
    }

    /// Takes in all of a format's files from `compile`.
    pub fn stage(
        &mut self,
        format: Format,
        progress: &Progress,
        compile: impl FnOnce(&dyn Sink) -> Result<()>,
    ) -> Result<()> {
        let inventory = self.inventory(format)?;
        if self.record(format).is_none() {
            inventory.ensure_unused()?;
        }
        let stamps = self.record(format).map_or(&[][..], |record| &record.stamps);
        let stage =
            Stage::new(inventory, stamps, self.workshop.staged().join(format.name()), progress);
        compile(&stage)?;
        let staged = stage.close()?;
        self.staged.insert(format, staged);
        Ok(())
    }

    /// Killed at any point, this leaves a manifest that lists every file of ours in the folder.
    pub fn commit(self) -> Result<Changes> {
        let mut changes = Changes { withdrawn: self.leaking_formats(), ..Changes::default() };
        let withdrawn = changes
            .withdrawn
            .iter()
            .map(|&format| self.inventory(format))
            .collect::<Result<Vec<_>>>()?;
        for inventory in &withdrawn {
            inventory.ensure_writable(inventory.ours.iter())?;
        }
        let after = self.manifest_after(changes.withdrawn.iter().zip(&withdrawn));
        let manifests = (after != self.before)
            .then(|| rayon::join(|| self.before.on_the_way_to(&after).sealed(), || after.sealed()));
        let record = |sealed: &[u8]| Manifest::write(sealed, &self.folder, &self.workshop.staged());

        manifests.iter().try_for_each(|(on_the_way, _)| record(on_the_way))?;
        for inventory in withdrawn {
            changes.removed += inventory.remove_all_but(&BTreeSet::new())?;
        }
        for staged in self.staged.values() {
            changes.removed += staged.inventory.remove_all_but(&staged.files)?;
            staged.move_into_place()?;
            changes.written += staged.changed.len();
            changes.unchanged += staged.files.len() - staged.changed.len();
        }
        manifests.iter().try_for_each(|(_, after)| record(after))?;
        Ok(changes)
    }

    fn leaking_formats(&self) -> Vec<Format> {
        let left_over = Format::ALL.into_iter().filter(|format| !self.staged.contains_key(format));
        left_over
            .filter(|&format| {
                self.record(format).is_some_and(|record| record.may_leak(self.compendium))
            })
            .collect()
    }

    fn manifest_after<'w>(
        &self,
        withdrawn: impl Iterator<Item = (&'w Format, &'w Inventory)>,
    ) -> Manifest {
        let mut after = self.before.clone();
        for (format, inventory) in withdrawn {
            after.formats.remove(format.name());
            // What a writer added keeps the folder there, and it must still be ours to build into.
            if inventory.is_shared() {
                let empty = Record { entries: Some(Published::default()), ..Record::default() };
                after.formats.insert(format.name().into(), empty);
            }
        }
        let entries = Published::of(self.compendium);
        for (format, staged) in &self.staged {
            after.formats.insert(
                format.name().into(),
                Record {
                    files: staged.files.clone(),
                    entries: Some(entries.clone()),
                    stamps: staged.stamps.clone(),
                },
            );
        }
        after
    }

    fn record(&self, format: Format) -> Option<&Record> {
        self.before.formats.get(format.name())
    }

    fn inventory(&self, format: Format) -> Result<Inventory> {
        Inventory::take(self.folder.join(format.name()), self.record(format))
    }
}

/// Publishing a folder publishes all that is in it.
fn ensure_not_within_public(folder: &Path) -> Result<()> {
    let is_public = |above: &&Path| {
        matches!(Manifest::read(above), Ok(Some(Manifest { audience: Audience::Public, .. })))
    };
    let Some(public) = folder.ancestors().skip(1).find(is_public) else { return Ok(()) };
    bail!(
        "can't build into `{}`: `--gm` would put secrets inside `{}`, a public build\nChoose another folder with `--out`.",
        shown(folder),
        shown(public)
    )
}
