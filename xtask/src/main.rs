//! Maintenance tasks of this repository, run as `cargo xtask`.

mod bench;
mod ci;
mod codegen;
mod dist;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every check that CI runs
    Ci,
    /// Write the book's generated pages
    Codegen {
        /// Change nothing, and fail if a page is out of date
        #[arg(long)]
        check: bool,
    },
    /// Time every command on generated projects, and beside Hugo and taplo
    Bench(bench::Args),
    /// Leave a release archive in target/dist
    Dist,
    /// Build the manual into target/book (needs mdbook)
    Book,
}

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new(".")));
    match Task::parse() {
        Task::Ci => ci::run(&shell),
        Task::Codegen { check } => codegen::run(&shell, check),
        Task::Bench(args) => bench::run(&shell, &args),
        Task::Dist => dist::run(&shell),
        Task::Book => Ok(cmd!(shell, "mdbook build book").run()?),
    }
}

fn target_folder(shell: &Shell) -> PathBuf {
    shell.current_dir().join(shell.var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Builds the binary as it is released, and returns its path.
fn release_binary(shell: &Shell) -> Result<PathBuf> {
    cmd!(shell, "cargo build --locked --release --package bestiary-cli --features pdf").run()?;
    Ok(target_folder(shell).join(format!("release/bestiary{}", std::env::consts::EXE_SUFFIX)))
}
