//! `bestiary diff`: what changed in the resolved stat blocks since a git revision.

mod changes;
mod print;

use anyhow::Result;
use bestiary_core::{Audience, Compendium, ProjectPath, Request};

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

/// The ids and names of entries that were public and are now secret. To say that one was removed
/// would give it away.
fn now_secret(now: &Selection, before: &Compendium, after: &Compendium) -> Vec<String> {
    let everything =
        after.withholds_entries.then(|| now.check(Some(Audience::Gm)).compendium).flatten();
    let is_secret = |id: &str| {
        everything.as_ref().and_then(|all| all.entry(id)).is_some_and(|entry| entry.secret)
    };
    let entries = before.entries.iter().filter(|entry| is_secret(entry.id.as_str()));
    entries.flat_map(|entry| [entry.id.to_string(), entry.about.name.to_string()]).collect()
}
