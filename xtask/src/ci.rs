//! Every check that a change must pass, quickest first.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{codegen, target_folder};

pub fn run(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    codegen::run(shell, true)?;
    cmd!(shell, "mdbook build book").run()?;
    cmd!(shell, "npm run lint").run()?;
    cmd!(shell, "npm run typecheck").run()?;
    cmd!(shell, "cargo clippy --locked --all-targets -- -D warnings").run()?;
    cmd!(shell, "cargo test --locked").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets --all-features -- -D warnings")
        .run()?;
    cmd!(shell, "cargo test --locked --all-features --package bestiary-pdf --package bestiary-cli")
        .run()?;
    cmd!(shell, "npm test").env("BESTIARY", target_folder(shell).join("debug/bestiary")).run()?;
    Ok(())
}
