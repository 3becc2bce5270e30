//! `bestiary new`: a legal, commented entry to edit.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Context, Result, anyhow, bail};
use bestiary_core::starter::{self, NewEntry, StarterError};
use bestiary_core::wording::quoted;
use bestiary_core::{Id, ProjectPath};

use crate::input::Selection;
use crate::paths::shown;
use crate::report::Report;
use crate::terminal::{GREEN, printable};
use crate::{Status, disk, terminal};

/// A random seed is below this number, so that it is short enough to type again.
const SEEDS: u64 = 1_000_000;

/// The arguments of `bestiary new`.
#[derive(clap::Args)]
pub struct Args {
    /// incidental, minor, notable, major, a tier of your own, grunt, squad, crew, encounter, page or ruleset
    kind: String,
    /// Its name, in quotes if it has spaces
    name: String,
    /// Make a variant of this entry, promoted or demoted to KIND
    #[arg(long, value_name = "ID")]
    extends: Option<String>,
    /// Use another ruleset than the project's default
    #[arg(long, value_name = "ID")]
    ruleset: Option<String>,
    /// Pick legal scores at random
    #[arg(long)]
    random: bool,
    /// Pick the same scores as the last time with this number
    #[arg(long, value_name = "N", requires = "random")]
    seed: Option<u64>,
}

pub fn run(args: Args) -> Result<Status> {
    let mut selection = Selection::current_or_empty()?;
    let path = path_for(&args.name, &selection)?;
    let seed =
        args.random.then(|| args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % SEEDS));
    let request = NewEntry {
        kind: &args.kind,
        name: &args.name,
        extends: args.extends.as_deref(),
        ruleset: args.ruleset.as_deref(),
        seed,
    };
    let text = match starter::write(
        &selection.project,
        &|path, most| selection.folder.read(path, most),
        request,
    ) {
        Ok(text) => text,
        Err(StarterError::BadRequest(message)) => bail!(message),
        Err(StarterError::Errors(outcome)) => {
            return Report::new([(&selection, &*outcome)])
                .stop("nothing was written, because the new entry depends on files that have these errors");
        }
    };

    let entry = selection.project.put(path.clone(), text.clone().into_bytes());
    let outcome = selection.check_only(&[entry]);
    if outcome.summary.errors > 0 {
        return Report::new([(&selection, &outcome)])
            .stop("nothing was written, because the new entry would not be legal");
    }
    let file = selection.folder.join(&path);
    disk::create_files(&[(file.clone(), text)])?;
    let seed_note = seed.map(|seed| format!(", with --seed {seed}")).unwrap_or_default();
    terminal::print_styled(|out| {
        writeln!(out, "{GREEN}Wrote{GREEN:#} {}{seed_note}", printable(&shown(&file)))
    })?;
    Ok(Status::Clean)
}

fn path_for(name: &str, selection: &Selection) -> Result<ProjectPath> {
    let id = Id::new(name).map_err(|why| {
        anyhow!(
            "{} can't name a file: {why}\nChoose another name; you can change it inside the file.",
            quoted(name)
        )
    })?;
    if let Some(file) = selection.files_with_id(id.as_str()).next() {
        bail!(
            "`{}` already has the id `{id}`, so nothing was written\nChoose another name.",
            selection.shown(file)
        );
    }
    let folder = selection.folder_for_new_entries()?;
    selection
        .folder
        .name(&folder.join(format!("{id}.toml")))
        .context("the current folder's name is not Unicode")
}
