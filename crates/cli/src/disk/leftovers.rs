//! What else in and around an output folder could give a secret away.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bestiary_compiler::Format;
use bestiary_core::wording::listed;
use bestiary_core::{Audience, Compendium, Id, Text};
use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::cannot;
use super::inventory::Inventory;
use super::manifest::{self, Manifest};
use crate::paths::shown;

/// Where the `book.toml` of the Markdown format sends mdBook.
const MDBOOK: &str = "mdbook";

/// Publishing a folder publishes all that is in it, so `--gm` may not write below a public build.
pub fn ensure_not_within_public(folder: &Path) -> Result<()> {
    let is_public = |above: &&Path| Manifest::audience_in(above) == Some(Audience::Public);
    let Some(public) = folder.ancestors().skip(1).find(is_public) else { return Ok(()) };
    bail!(
        "can't build into `{}`: `--gm` would put secrets inside `{}`, a public build\nChoose another folder with `--out`.",
        shown(folder),
        shown(public)
    )
}

/// Refuses a folder that holds a `--gm` build, or a link into one. The `inventories` are of folders
/// in it, which need not be walked again.
pub fn ensure_no_gm_build<'a>(
    folder: &Path,
    inventories: impl Iterator<Item = &'a Inventory> + Clone,
) -> Result<()> {
    let is_listed = |path: &Path| inventories.clone().any(|inventory| inventory.folder == path);
    let walk = WalkDir::new(folder).min_depth(1).into_iter();
    let walk = walk.filter_entry(|entry| entry.file_name() != ".git" && !is_listed(entry.path()));
    let others = walk.flatten().map(walkdir::DirEntry::into_path);
    let unlisted = inventories
        .clone()
        .flat_map(|inventory| inventory.unlisted().map(|path| inventory.folder.join(path)));
    let mut signs =
        others.chain(unlisted).filter(|it| it.ends_with(manifest::FILE) || it.is_symlink());
    let is_for_gm = |path: &Path| Manifest::audience_in(path) == Some(Audience::Gm);
    let found = signs.find(|sign| {
        let real = dunce::canonicalize(sign).unwrap_or_default();
        let mut around = real.ancestors().take_while(|above| !folder.starts_with(above));
        around.any(is_for_gm)
    });
    let Some(sign) = found else { return Ok(()) };
    let place = if sign.is_symlink() { &sign } else { sign.parent().unwrap_or(folder) };
    bail!(
        "can't build into `{}`: `{}` is a `--gm` build, whose secrets must not mix with public pages\nMove it, or choose another folder with `--out`.",
        shown(folder),
        shown(place)
    )
}

/// Refuses files of an earlier build that the manifest has lost, as it can in a git merge. They may
/// show what is now secret, and nothing proves that they are ours to delete.
pub fn ensure_no_lost_files(
    format: Format,
    inventory: &Inventory,
    compendium: &Compendium,
) -> Result<()> {
    if !inventory.is_shared() {
        return Ok(());
    }
    // A secret entry may have had its name for an id.
    let withheld = compendium.withheld.iter();
    let withheld: FxHashSet<Text> =
        withheld.flat_map(|entry| [entry.id.as_str().into(), Id::slug(&entry.name)]).collect();
    let is_entry = |id: &str| withheld.contains(id) || compendium.entry(id).is_some();
    let is_lost = |path: &&Text| {
        let file = inventory.folder.join(path);
        let text = || file.is_file().then(|| fs::read_to_string(&file).ok()).flatten();
        format.recognizes(path, is_entry, || text().unwrap_or_default())
    };
    let lost: Vec<_> =
        inventory.unlisted().filter(is_lost).map(|path| format!("`{path}`")).collect();
    if lost.is_empty() {
        return Ok(());
    }
    bail!(
        "can't build beside {} in `{}`: an earlier build seems to have written this, and it may show what is now secret\n\
         The list of the build's files has lost it, as can happen in a git merge. Delete it, or move it if it is yours.",
        listed(lost, "and"),
        shown(&inventory.folder)
    )
}

/// The folder in which mdBook has built a book from the Markdown format.
pub struct MdBook(PathBuf);

impl MdBook {
    /// Finds that folder in `output`. mdBook empties its folder on every run, so nothing of the
    /// writer's can be in it. A folder that lacks mdBook's own mark is refused.
    pub fn find(output: &Path) -> Result<Option<Self>> {
        let folder = output.join(MDBOOK);
        if !folder.read_dir().is_ok_and(|mut files| files.next().is_some()) {
            return Ok(None);
        }
        let mark = fs::read_to_string(folder.join(".nojekyll")).unwrap_or_default();
        if folder.is_symlink() || !mark.contains("mdBook") {
            bail!(
                "can't build beside `{}`: a book made from the earlier Markdown may show what is now secret\n\
                 Delete it, or move it if it is yours.",
                shown(&folder)
            );
        }
        Ok(Some(Self(folder)))
    }

    /// Deletes the folder, and returns its path.
    pub fn remove(self) -> Result<PathBuf> {
        fs::remove_dir_all(&self.0).with_context(cannot("delete", &self.0))?;
        Ok(self.0)
    }
}
