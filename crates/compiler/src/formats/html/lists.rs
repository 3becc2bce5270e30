//! Tables of entries: all of them, and by kind, tag and source.

use std::collections::BTreeMap;

use bestiary_core::Text;
use minijinja::context;
use rustc_hash::FxHashMap;

use super::addresses::{numbered, slug};
use super::listing::{self, Figures};
use super::names::SHORT_LIST_LENGTH;
use super::paging::Snippets;
use super::site::Site;
use crate::base::{Error, parallel};
use crate::index::{EntryIndex, push_once};
use crate::render::variables::{Variables, named};

/// `scripts/browse.js` pages by the same number.
const ROWS_PER_PAGE: usize = 100;
const GROUPS_PER_PAGE: usize = 500;

/// One way to sort entries into groups.
struct Facet {
    /// The groups' folder, and the word that heads their directory.
    folder: &'static str,
    /// The table's filter for it.
    filter: &'static str,
    /// The groups that an entry is in: what each is filtered by, and what it is called.
    groups: for<'s> fn(&'s Site, usize) -> Vec<(&'s str, &'s str)>,
}

const FACETS: [Facet; 3] = [
    Facet {
        folder: "kinds",
        filter: "kind",
        groups: |site, entry_index| {
            let kind = site.renderer.index.kind_of(entry_index);
            vec![(&kind.key, &kind.kind_name)]
        },
    },
    Facet {
        folder: "tags",
        filter: "tag",
        groups: |site, entry_index| {
            site.entries[entry_index]
                .about
                .tags
                .iter()
                .map(Text::as_str)
                .map(|tag| (tag, tag))
                .collect()
        },
    },
    Facet {
        folder: "sources",
        filter: "source",
        groups: |site, entry_index| {
            listing::source_name(&site.entries[entry_index].about)
                .map(|name| (name, name))
                .into_iter()
                .collect()
        },
    },
];

struct Group<'a> {
    value: &'a str,
    name: &'a str,
    entry_indices: Vec<EntryIndex>,
}

pub(super) fn write(site: &Site) -> Result<(), Error> {
    let rows = Snippets::new(site.entries.len());
    let table = |page: (&str, &str), entry_indices: &[EntryIndex], heading| {
        site.paged_entries(page, (entry_indices, ROWS_PER_PAGE), heading, |known, shown| {
            Ok(known
                .with(named![rows => rows.joined(shown, |entry_index| row(site, entry_index))?]))
        })
    };
    table(("browse/index", "html/lists/browse.html"), &site.renderer.index.by_name, context! {})?;
    site.page("browse/compare.html".into(), "html/compare.html", context! {})?;
    parallel::try_each(&FACETS, |facet @ &Facet { folder, filter, .. }| {
        let groups = groups(site, facet);
        directory(site, folder, &groups)?;
        parallel::try_each(&groups, |(stem, group)| {
            let heading = context! { folder, filter, value => group.value, title => group.name };
            table((stem, "html/lists/group.html"), &group.entry_indices, heading)
        })
    })
}

fn row(site: &Site, entry_index: EntryIndex) -> Result<String, Error> {
    let entry = &site.entries[entry_index];
    let Figures { stress, armor, damage } = listing::figures(entry);
    let link = site.renderer.index.link(entry_index);
    // The row is on the page of each of its tags, so it must not grow with their number.
    let mut tags =
        entry.about.tags.iter().take(SHORT_LIST_LENGTH).cloned().collect::<Vec<_>>().join(", ");
    if entry.about.tags.len() > SHORT_LIST_LENGTH {
        tags.push_str(", …");
    }
    let row =
        named![item => link, stress => stress, armor => armor, damage => damage, tags => tags];
    site.renderer.render("html/lists/row.html", Variables::default().with(row))
}

/// Each group with its stem, in order of stem.
fn groups<'a>(site: &'a Site, facet: &Facet) -> Vec<(String, Group<'a>)> {
    let (mut groups, mut slugs) = (BTreeMap::new(), FxHashMap::default());
    for &entry_index in &site.renderer.index.by_name {
        for (value, name) in (facet.groups)(site, entry_index) {
            let slug = slugs.entry(value).or_insert_with(|| Text::from(slug(value))).clone();
            let group = groups.entry(slug).or_insert_with(|| Group {
                value,
                name,
                entry_indices: Vec::new(),
            });
            push_once(&mut group.entry_indices, entry_index);
        }
    }
    groups.into_iter().map(|(slug, group)| (format!("{}/{slug}", facet.folder), group)).collect()
}

fn directory(site: &Site, folder: &str, groups: &[(String, Group)]) -> Result<(), Error> {
    let link = |(stem, group): &(String, Group)| context! { name => group.name, count => group.entry_indices.len(), url => numbered(stem, 1) };
    let context = |groups: &[_]| {
        context! { folder, groups => groups.iter().map(link).collect::<Vec<_>>() }
    };
    site.paged(
        &format!("browse/{folder}"),
        "html/lists/directory.html",
        (groups, GROUPS_PER_PAGE),
        context,
    )
}
