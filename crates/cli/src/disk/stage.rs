//! One format's files on their way to its folder. Only those that changed are written.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use bestiary_core::{ProjectPath, Text};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::cannot;
use super::inventory::Inventory;
use crate::paths::{caseless, shown};

type Chunks<'a> = dyn Iterator<Item = Vec<u8>> + 'a;

pub struct Stage {
    inventory: Inventory,
    folder: PathBuf,
    /// Each file, and whether it changed.
    received: Mutex<Vec<(Text, bool)>>,
}

/// A stage that has all its files, and room for them.
pub struct Staged {
    pub inventory: Inventory,
    folder: PathBuf,
    pub files: BTreeSet<Text>,
    pub changed: Vec<Text>,
}

impl Stage {
    pub fn new(inventory: Inventory, folder: PathBuf) -> Self {
        Self { inventory, folder, received: Mutex::default() }
    }

    /// The compiler's [`Sink`](bestiary_compiler::Sink).
    pub fn receive(&self, path: &ProjectPath, chunks: &mut Chunks) -> io::Result<()> {
        let path = path.as_str();
        let ours = self.inventory.ours.contains(path);
        // One that can't be opened is simply replaced.
        let changed = match ours.then(|| File::open(self.inventory.folder.join(path))) {
            Some(Ok(old)) => self.write_if_different(path, old, chunks),
            _ => self.write(path, io::empty(), chunks).map(|()| true),
        };
        let changed = match changed {
            // A second file of one name, which `close` explains.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => true,
            changed => changed?,
        };
        self.received.lock().expect("pushing doesn't panic").push((path.into(), changed));
        Ok(())
    }

    pub fn close(self) -> Result<Staged> {
        let mut received = self.received.into_inner().expect("pushing doesn't panic");
        received.par_sort_unstable();
        ensure_distinct(&self.inventory.folder, received.iter().map(|(path, _)| path))?;
        let changed: Vec<_> =
            received.iter().filter(|(_, changed)| *changed).map(|(path, _)| path.clone()).collect();
        changed.iter().try_for_each(|path| self.inventory.ensure_room_for(path))?;
        let files: BTreeSet<_> = received.into_iter().map(|(path, _)| path).collect();
        let stale = self.inventory.ours.iter().filter(|&path| !files.contains(path));
        self.inventory.ensure_writable(changed.iter().chain(stale))?;
        Ok(Staged { inventory: self.inventory, folder: self.folder, files, changed })
    }

    /// Compares chunk by chunk, so that a large file is never held whole.
    fn write_if_different(
        &self,
        path: &str,
        mut old: File,
        chunks: &mut Chunks,
    ) -> io::Result<bool> {
        let mut same_bytes = 0;
        let mut first_different = None;
        for chunk in &mut *chunks {
            let mut before = vec![0; chunk.len()];
            if old.read_exact(&mut before).is_err() || before != chunk {
                first_different = Some(chunk);
                break;
            }
            same_bytes += chunk.len() as u64;
        }
        if first_different.is_none() && old.read(&mut [0])? == 0 {
            return Ok(false);
        }
        io::Seek::rewind(&mut old)?;
        self.write(path, old.take(same_bytes), &mut first_different.into_iter().chain(chunks))?;
        Ok(true)
    }

    fn write(&self, path: &str, mut start: impl Read, chunks: &mut Chunks) -> io::Result<()> {
        let mut file = with_folder(&self.folder.join(path), |path| File::create_new(path))?;
        io::copy(&mut start, &mut file)?;
        for chunk in chunks {
            file.write_all(&chunk)?;
        }
        Ok(())
    }
}

impl Staged {
    pub fn move_into_place(&self) -> Result<()> {
        let target = &self.inventory.folder;
        if !self.inventory.exists && !self.changed.is_empty() {
            return fs::rename(&self.folder, target).with_context(cannot("write", target));
        }
        // Renames between two folders take one lock in the kernel, so threads would only queue.
        self.changed.iter().try_for_each(|path| {
            let (from, to) = (self.folder.join(path), target.join(path));
            with_folder(&to, |to| fs::rename(&from, to)).with_context(cannot("write", &to))
        })
    }
}

/// Our own names are distinct, so a clash comes from a theme.
fn ensure_distinct<'a>(folder: &Path, mut paths: impl Iterator<Item = &'a Text>) -> Result<()> {
    let mut seen = FxHashSet::default();
    let Some(path) = paths.find(|path| !seen.insert(caseless(path))) else { return Ok(()) };
    bail!(
        "two files would both be `{}`, letter case aside\n\
         Rename the one in the theme's `static` folder. To change a page, replace its template.",
        shown(&folder.join(path))
    )
}

/// Makes a file's folder only on finding it missing, which spares every other file a system call.
fn with_folder<T>(path: &Path, create: impl Fn(&Path) -> io::Result<T>) -> io::Result<T> {
    match (create(path), path.parent()) {
        (Err(error), Some(folder)) if error.kind() == ErrorKind::NotFound => {
            fs::create_dir_all(folder).and_then(|()| create(path))
        }
        (result, _) => result,
    }
}
