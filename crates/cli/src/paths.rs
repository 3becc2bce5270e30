//! Paths as text: with `/` on every platform, and from the current folder when shown to a writer.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::LazyLock;

static CURRENT_FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| dunce::canonicalize(".").ok());

pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

pub fn shown(path: &Path) -> String {
    let relative = CURRENT_FOLDER
        .as_ref()
        .filter(|_| path.is_absolute())
        .and_then(|here| pathdiff::diff_paths(path, here));
    let text = slashed(relative.as_deref().unwrap_or(path));
    if text.is_empty() { ".".into() } else { text }
}
