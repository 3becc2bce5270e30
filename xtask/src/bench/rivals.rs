//! bestiary beside Hugo and taplo, on the same NPCs, in alternating pairs.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::timing::{Milliseconds, Run, clear, median, run};
use super::{Args, Corpus, Mix, hugo};

const NPCS: usize = 10_000;
const PAIRS: usize = 11;
const BUILD: &str = "build --format html";
const HUGO_BUILD: &str = "build --quiet";

pub fn table(binary: &Path, on_disk: &Path, args: &Args) -> Result<()> {
    println!("\n| {NPCS} NPCs | bestiary | The other | Ratio |\n|---|--:|--:|--:|");
    let memory = Sites::write(binary, &args.tmpfs, args)?;
    let [ours, theirs] = memory.folders();

    fs::write(
        ours.join("schema.json"),
        Command::new(binary).arg("schema").current_dir(&ours).output()?.stdout,
    )?;
    let lint = format!(
        "lint --no-auto-config --schema file://{}/schema.json content/**/*.toml",
        ours.display()
    );
    row(
        "`check`, and `taplo lint` with a schema",
        pairs(|_| Ok([run(binary, "check", &ours, 0)?, run(&args.taplo, &lint, &ours, 0)?]))?,
    );

    let fresh = pairs(|_| {
        clear(&ours.join("dist"))?;
        clear(&theirs.join("public"))?;
        Ok([run(binary, BUILD, &ours, 0)?, run(&args.hugo, HUGO_BUILD, &theirs, 0)?])
    })?;
    row("A fresh site on tmpfs, and Hugo's", fresh);
    let [our_peak, their_peak] = fresh.map(|run| run.peak_bytes as f64 / 1e6);
    println!(
        "| Peak memory of those | {our_peak:.0} MB | {their_peak:.0} MB | {:.1}× |",
        their_peak / our_peak
    );

    let disk = Sites::write(binary, on_disk, args)?;
    let [ours, theirs] = disk.folders();
    let rebuilt = pairs(|round| {
        Corpus::edit_one(&ours, round)?;
        hugo::edit_one(&theirs, round)?;
        Ok([run(binary, BUILD, &ours, 0)?, run(&args.hugo, HUGO_BUILD, &theirs, 0)?])
    })?;
    row("A rebuild on disk with one file changed, and Hugo's", rebuilt);
    Ok(())
}

/// The same NPCs as a project of ours and as a Hugo site.
struct Sites(tempfile::TempDir);

impl Sites {
    fn write(binary: &Path, within: &Path, args: &Args) -> Result<Self> {
        let sites = Self(tempfile::Builder::new().prefix("bench").tempdir_in(within)?);
        let [ours, theirs] = sites.folders();
        Corpus { size: NPCS, mix: Mix::Npcs, seed: args.seed }.write(&ours)?;
        hugo::write(binary, &ours, &theirs)?;
        Ok(sites)
    }

    fn folders(&self) -> [std::path::PathBuf; 2] {
        ["bestiary", "hugo"].map(|name| self.0.path().join(name))
    }
}

/// Returns the median of each side, after a pair that warms the caches.
fn pairs(pair: impl Fn(usize) -> Result<[Run; 2]>) -> Result<[Run; 2]> {
    let runs = (0..=PAIRS).map(pair).collect::<Result<Vec<_>>>()?;
    Ok([0, 1].map(|side| median(runs[1..].iter().map(|pair| pair[side]).collect())))
}

fn row(job: &str, [ours, theirs]: [Run; 2]) {
    println!(
        "| {job} | {} | {} | {:.1}× |",
        Milliseconds(ours.time),
        Milliseconds(theirs.time),
        theirs.time.div_duration_f64(ours.time)
    );
}
