//! The release archive for this machine's platform.

use std::path::{Path, PathBuf};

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
    shell.copy_file(font_notice(shell)?, folder.join("NOTICE-FONTS"))?;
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

/// The licences of the fonts that the binary embeds for PDFs.
fn font_notice(shell: &Shell) -> Result<PathBuf> {
    let metadata =
        cmd!(shell, "cargo metadata --locked --format-version 1 --all-features").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest = packages
        .find(|package| package["name"] == "typst-assets")
        .and_then(|package| package["manifest_path"].as_str());
    Ok(Path::new(manifest.context("typst-assets is not a dependency")?).with_file_name("NOTICE"))
}
