//! `bestiary diff`: what changed in the resolved stat blocks since a git revision.

mod changes;
mod print;

use anyhow::Result;
use bestiary_core::{Audience, Compendium, ProjectPath, Request};
use rustc_hash::FxHashSet;

use self::changes::Version;
use crate::Status;
use crate::input::{Folder, Listing, Revision, Selection};
use crate::report::Report;

#[derive(clap::Args)]
pub struct Args {
    /// The commit, branch or tag to compare the files on disk with
    #[arg(value_name = "REV", default_value = "HEAD")]
    revision: String,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t = print::Format::Text)]
    format: print::Format,
    /// Include secret entries
    #[arg(long)]
    gm: bool,
}

pub fn run(args: Args) -> Result<Status> {
    let audience = Some(super::audience(args.gm));
    let folder = Folder::current()?;
    let revision = Revision::open(&folder, &args.revision)?;

    let now = Selection::whole(folder.clone())?;
    let outcome = now.check(audience);
    let Some(after) = &outcome.compendium else {
        return Report::new([(&now, &outcome)])
            .stop("stat blocks can't be compared until these errors are mended");
    };

    let then =
        Selection { project: revision.load()?, folder, listing: Listing::default(), only: None };
    // An image changes no stat block, and git may hold only a pointer to it, so the one on disk comes first.
    let read = |path: &ProjectPath, most| {
        then.folder.read(path, most).or_else(|_| revision.read(path, most))
    };
    let old_outcome = bestiary_core::check(
        &then.project,
        &Request { only: None, publish: audience, read: &read },
    );
    let Some(before) = &old_outcome.compendium else {
        let consequence = format!(
            "these errors are in `{}`, so its stat blocks can't be worked out; name another revision",
            args.revision
        );
        return Report::new([(&then, &old_outcome)]).stop(&consequence);
    };

    let secrets = now_secret(&now, before, after);
    let changes = changes::between(
        Version { project: &then.project, compendium: before },
        Version { project: &now.project, compendium: after },
        &secrets,
    );
    print::print(&changes, &args.revision, args.format)?;
    Ok(Status::Clean)
}

/// The ids and names of entries that were public and are now secret, under any id. To say that one
/// was removed would give it away. A draft counts, since it may be secret too.
fn now_secret(now: &Selection, before: &Compendium, after: &Compendium) -> Vec<String> {
    if after.audience == Audience::Gm {
        return Vec::new();
    }
    let everything =
        after.withholds_entries.then(|| now.check(Some(Audience::Gm)).compendium).flatten();
    let secrets = everything.iter().flat_map(|all| &all.entries).filter(|entry| entry.secret);
    let names: FxHashSet<_> = secrets.map(|entry| &entry.about.name).collect();
    let ids: FxHashSet<_> = now.project.files().filter_map(|file| now.project.id(file)).collect();
    let gone = before.entries.iter().filter(|entry| after.entry(entry.id.as_str()).is_none());
    gone.filter(|entry| ids.contains(&entry.id) || names.contains(&entry.about.name))
        .flat_map(|entry| [entry.id.to_string(), entry.about.name.to_string()])
        .collect()
}
