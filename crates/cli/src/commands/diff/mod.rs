//! `bestiary diff`: what changed in the resolved stat blocks since a git revision.

mod changes;
mod print;
mod secrets;

use anyhow::Result;
use bestiary_core::{ProjectPath, Request};

use self::changes::Version;
use self::secrets::Secrets;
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
            .stop("stat blocks can't be compared until these errors are fixed");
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

    let before = Version { project: &then.project, compendium: before };
    let after = Version { project: &now.project, compendium: after };
    let changes = changes::between(before, after, &Secrets::between(before, after));
    print::print(&changes, &args.revision, args.format)?;
    Ok(Status::Clean)
}
