//! Benchmarks, which print Markdown tables. `book/src/speed.md` has their method and results.

mod commands;
mod corpus;
mod hugo;
mod live;
mod rivals;
mod timing;

use std::path::PathBuf;

use anyhow::Result;
use xshell::Shell;

use corpus::{Corpus, Mix};

/// The arguments of `cargo xtask bench`.
#[derive(clap::Args)]
pub struct Args {
    /// Which tables to make [default: commands rivals live]
    #[arg(value_enum)]
    parts: Vec<Part>,
    /// The sizes of project, in entries
    #[arg(long, value_delimiter = ',', default_value = "100,1000,10000,100000")]
    sizes: Vec<usize>,
    /// Time this binary rather than building one
    #[arg(long)]
    binary: Option<PathBuf>,
    /// A folder in memory, for fresh builds
    #[arg(long, default_value = "/dev/shm")]
    tmpfs: PathBuf,
    /// Hugo's own binary, not a wrapper around it
    #[arg(long, default_value = "hugo")]
    hugo: PathBuf,
    #[arg(long, default_value = "taplo")]
    taplo: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    /// Every command, at each size
    Commands,
    /// Beside Hugo and taplo, on 10,000 NPCs
    Rivals,
    /// The wait after a keystroke in `lsp`, and after a save in `serve`
    Live,
    /// No table: leave the projects in target/bench, to profile
    Projects,
}

pub fn run(shell: &Shell, args: &Args) -> Result<()> {
    let binary = args
        .binary
        .as_ref()
        .map_or_else(|| crate::release_binary(shell), |binary| Ok(std::path::absolute(binary)?))?;
    let on_disk = shell.create_dir(crate::target_folder(shell).join("bench"))?;
    for part in if args.parts.is_empty() {
        &[Part::Commands, Part::Rivals, Part::Live]
    } else {
        &args.parts[..]
    } {
        match part {
            Part::Commands => commands::table(&binary, args)?,
            Part::Rivals => rivals::table(&binary, &on_disk, args)?,
            Part::Live => live::table(&binary, &on_disk, args)?,
            Part::Projects => {
                for (&size, mix) in
                    args.sizes.iter().flat_map(|size| Mix::ALL.map(|mix| (size, mix)))
                {
                    Corpus { size, mix, seed: args.seed }
                        .write(&on_disk.join(format!("{mix:?}-{size}").to_lowercase()))?;
                }
            }
        }
    }
    Ok(())
}
