//! The release archive for this machine's platform.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::{release_binary, target_folder};

const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "bestiary.bash"),
    ("zsh", "_bestiary"),
    ("fish", "bestiary.fish"),
    ("powershell", "_bestiary.ps1"),
];

/// Each licence notice in the archive, with the crate that it comes from and that crate's files.
/// The binary embeds the fonts for PDFs, and links libwebp to compress pictures.
const NOTICES: [(&str, &str, &[&str]); 2] = [
    ("NOTICE-FONTS", "typst-assets", &["NOTICE"]),
    ("NOTICE-LIBWEBP", "libwebp-sys", &["vendor/COPYING", "vendor/PATENTS"]),
];

pub fn run(shell: &Shell) -> Result<()> {
    let binary = release_binary(shell)?;
    let platform = cmd!(shell, "rustc --print host-tuple").read()?;
    let name = format!("bestiary-{}-{platform}", env!("CARGO_PKG_VERSION"));
    let dist = target_folder(shell).join("dist");
    let folder = dist.join(&name);
    shell.remove_path(&folder)?;
    shell.create_dir(&folder)?;
    for file in ["README.md", "CHANGELOG.md", "LICENSE-MIT", "LICENSE-APACHE"] {
        shell.copy_file(file, &folder)?;
    }
    write_notices(shell, &folder)?;
    shell.copy_file(&binary, &folder)?;
    for (name, file) in COMPLETIONS {
        shell.write_file(
            folder.join("completions").join(file),
            cmd!(shell, "{binary} completions {name}").output()?.stdout,
        )?;
    }
    shell.write_file(folder.join("bestiary.1"), cmd!(shell, "{binary} man").output()?.stdout)?;
    shell.change_dir(&dist);
    cmd!(shell, "tar -czf {name}.tar.gz {name}").run()?;
    Ok(shell.remove_path(folder)?)
}

/// Copies the notices from the versions of the crates that the binary was built with.
fn write_notices(shell: &Shell, folder: &Path) -> Result<()> {
    let metadata =
        cmd!(shell, "cargo metadata --locked --format-version 1 --all-features").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let packages = metadata["packages"].as_array().context("cargo listed no packages")?;
    for (notice, name, files) in NOTICES {
        let manifest = packages
            .iter()
            .find(|package| package["name"] == name)
            .and_then(|package| package["manifest_path"].as_str())
            .with_context(|| format!("{name} is not a dependency"))?;
        let read = |file| shell.read_file(Path::new(manifest).with_file_name(file));
        let texts = files.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        shell.write_file(folder.join(notice), texts.join("\n"))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_notices_are_found_in_their_crates() {
        let (shell, folder) = (Shell::new().unwrap(), tempfile::tempdir().unwrap());
        write_notices(&shell, folder.path()).unwrap();
        let notice = |name| shell.read_file(folder.path().join(name)).unwrap();
        assert!(notice("NOTICE-FONTS").contains("Open Font License"));
        assert!(notice("NOTICE-LIBWEBP").contains("Redistributions in binary form"));
        assert!(notice("NOTICE-LIBWEBP").contains("Additional IP Rights Grant"));
    }
}
