//! The list, kept in the output folder, of the files that builds have written there.
//!
//! It is published with the rest, so nothing in it comes from a secret or from the clock.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use bestiary_core::{About, Audience, Compendium, Id, Text};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::cannot;
use crate::paths::shown;

const FILE: &str = ".bestiary-manifest.json";
const VERSION: u32 = 2;
/// Version 1 is the same without `stamps`.
const READABLE: RangeInclusive<u32> = 1..=VERSION;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    pub audience: Audience,
    /// By the name of the format's folder.
    pub formats: BTreeMap<String, Record>,
}

#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// Below the format's folder. After a build that was killed, some may not exist.
    pub files: BTreeSet<Text>,
    /// `None` while the folder may hold a mix of two builds.
    pub entries: Option<Published>,
    /// Sorted. Each is a hash of one file's recipe, path and bytes, and so stays true whatever
    /// becomes of the file.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stamps: Vec<u64>,
}

/// Each published id, with a hash of its description.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Published(BTreeMap<Text, Text>);

/// The checksum shows an edit by hand, after which the list can't be trusted to delete by.
#[derive(Serialize, Deserialize)]
struct Sealed<M> {
    version: u32,
    checksum: Text,
    manifest: M,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Manifest {
    pub fn read(output: &Path) -> Result<Option<Self>> {
        let path = output.join(FILE);
        let bytes = match path.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Ok(metadata) if !metadata.is_file() => Vec::new(),
            _ => fs::read(&path).with_context(cannot("read", &path))?,
        };
        let remedy = format!(
            "Delete `{}` if nothing of yours is in it, or choose another folder with `--out`.",
            shown(output)
        );
        let sealed = serde_json::from_slice::<Sealed<Self>>(&bytes);
        if let Some(sealed) = sealed.ok().filter(|sealed| {
            READABLE.contains(&sealed.version) && sealed.checksum == sealed.manifest.checksum()
        }) {
            return Ok(Some(sealed.manifest));
        }
        let same_version = serde_json::from_slice::<Versioned>(&bytes)
            .ok()
            .is_none_or(|found| READABLE.contains(&found.version));
        ensure!(same_version, "`{}` is from another version of bestiary\n{remedy}", shown(&path));
        bail!(
            "`{}` is damaged or was edited, so it no longer says which files are the build's\n{remedy}",
            shown(&path)
        )
    }

    pub fn sealed(&self) -> Vec<u8> {
        let sealed = Sealed { version: VERSION, checksum: self.checksum(), manifest: self };
        let mut text = serde_json::to_vec_pretty(&sealed).expect("its keys are strings");
        text.push(b'\n');
        text
    }

    /// Replaces the manifest in one step, by way of `staged`.
    pub fn write(sealed: &[u8], output: &Path, staged: &Path) -> Result<()> {
        let (draft, path) = (staged.join(FILE), output.join(FILE));
        fs::write(&draft, sealed)
            .and_then(|()| fs::rename(&draft, &path))
            .with_context(cannot("write", &path))
    }

    /// What holds at every moment of a change from `self` to `next`.
    pub fn on_the_way_to(&self, next: &Self) -> Self {
        let mut both = self.clone();
        for (format, record) in &mut both.formats {
            if next.formats.get(format).is_none_or(|next| next.entries != record.entries) {
                record.entries = None;
            }
        }
        for (format, record) in &next.formats {
            both.formats.entry(format.clone()).or_default().files.append(&mut record.files.clone());
        }
        both
    }

    /// Of the meaning and not the bytes, since git may change a committed file's line ends.
    fn checksum(&self) -> Text {
        hash(&serde_json::to_vec(self).expect("its keys are strings"))
    }
}

impl Record {
    /// Whether these files may show what has since become a secret entry, or moved to `gm_notes`.
    pub fn may_leak(&self, compendium: &Compendium) -> bool {
        let Some(Published(then)) = &self.entries else {
            return compendium.withholds_entries
                || described(compendium).any(|(_, about)| about.withholds_notes);
        };
        let remaining =
            described(compendium).filter(|(id, _)| then.contains_key(id.as_str())).count();
        let rewritten = |(id, about): (&Id, &About)| {
            about.withholds_notes
                && then.get(id.as_str()).is_some_and(|before| *before != description_hash(about))
        };
        (compendium.withholds_entries && remaining < then.len())
            || described(compendium).any(rewritten)
    }
}

impl Published {
    pub fn of(compendium: &Compendium) -> Self {
        let described: Vec<_> = described(compendium).collect();
        let hashed =
            described.par_iter().map(|(id, about)| (id.as_str().into(), description_hash(about)));
        Self(hashed.collect::<Vec<_>>().into_iter().collect())
    }
}

/// The entries, and the project's own rulesets.
fn described(compendium: &Compendium) -> impl Iterator<Item = (&Id, &About)> {
    let rulesets = compendium.rulesets.iter().map(|ruleset| (&ruleset.id, &ruleset.about));
    compendium
        .entries
        .iter()
        .map(|entry| (&entry.id, &entry.about))
        .chain(rulesets.filter(|(_, about)| about.path.is_some()))
}

fn description_hash(about: &About) -> Text {
    hash(about.description.as_deref().unwrap_or_default().as_bytes())
}

fn hash(bytes: &[u8]) -> Text {
    format!("{:016x}", xxh3_64(bytes)).into()
}
