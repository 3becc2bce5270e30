//! Writing a writer's own files: new ones never overwrite, and changed ones change in one step.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use super::cannot;
use crate::paths::shown;

/// Creates the files and their folders. If one of them already exists, none is written.
pub fn create_files(files: &[(PathBuf, impl AsRef<[u8]>)]) -> Result<()> {
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        bail!("`{}` already exists, so nothing was written", shown(path));
    }
    files.iter().try_for_each(|(path, bytes)| {
        create(path, bytes.as_ref()).with_context(cannot("create", path))
    })
}

fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    File::create_new(path)?.write_all(bytes)
}

/// Replaces a file that still holds `old`, and says whether it did. A link stays a link.
pub fn replace_file(path: &Path, old: &[u8], new: &[u8]) -> Result<bool> {
    replace(path, old, new).with_context(cannot("change", path))
}

fn replace(path: &Path, old: &[u8], new: &[u8]) -> io::Result<bool> {
    let path = dunce::canonicalize(path)?;
    let permissions = path.metadata()?.permissions();
    // A rename would go through even so.
    if permissions.readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    // Its name starts with a dot, so one left by a killed process is never read as an entry.
    let mut draft = NamedTempFile::with_prefix_in(".bestiary-fix-", folder_of(&path))?;
    draft.write_all(new)?;
    draft.as_file().set_permissions(permissions)?;
    draft.as_file().sync_all()?;
    let unchanged = fs::read(&path)? == old;
    if unchanged {
        draft.persist(&path)?;
    }
    Ok(unchanged)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_since_it_was_read_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("guard.toml");
        fs::write(&path, "saved since").unwrap();
        assert!(!replace_file(&path, b"as it was read", b"fixed").unwrap());
        assert_eq!(fs::read(&path).unwrap(), b"saved since");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
