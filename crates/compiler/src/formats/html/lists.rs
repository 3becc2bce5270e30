//! This module writes tables of entries: all of them, and by kind, tag and source.

use std::collections::BTreeMap;

use bestiary_core::Text;
use minijinja::{Value, context};
use rustc_hash::FxHashMap;

use super::addresses::{numbered, slug};
use super::listing::{self, Figures};
use super::names::SHORT_LIST_LENGTH;
use super::site::Site;
use crate::base::{Error, parallel};
use crate::index::{EntryIndex, push_once};

/// `scripts/browse.js` pages by the same number.
const ROWS_PER_PAGE: usize = 100;
const GROUPS_PER_PAGE: usize = 500;

/// A facet is one way to sort entries into groups.
struct Facet {
    /// This is the groups' folder, and the word that heads their directory.
    folder: &'static str,
    /// This is the name of the table's filter for the facet.
    filter: &'static str,
    /// This returns the groups that an entry is in: what each is filtered by, and what it is called.
    groups: for<'s> fn(&'s Site, EntryIndex) -> Vec<(&'s str, &'s str)>,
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

/// A group is the entries of one kind, tag or source.
struct Group<'a> {
    value: &'a str,
    name: &'a str,
    entry_indices: Vec<EntryIndex>,
}

pub(super) fn write(site: &Site) -> Result<(), Error> {
    let table = |page: (&str, &str), entry_indices: &[EntryIndex], heading| {
        site.paged_entries(page, (entry_indices, ROWS_PER_PAGE), heading, |shown| rows(site, shown))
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

fn rows(site: &Site, entry_indices: &[EntryIndex]) -> Result<Value, Error> {
    let mut markup = String::new();
    for &entry_index in entry_indices {
        markup.extend(row(site, entry_index)?.as_str());
    }
    Ok(context! { rows => Value::from_safe_string(markup) })
}

/// An entry is in many lists, which share its row.
fn row(site: &Site, entry_index: EntryIndex) -> Result<Value, Error> {
    let entry = &site.entries[entry_index];
    let Figures { stress, armor, damage } = listing::figures(entry);
    let link = site.renderer.index.link(entry_index);
    // The row is on the page of each of its tags, so it must not grow with their number.
    let mut tags =
        entry.about.tags.iter().take(SHORT_LIST_LENGTH).cloned().collect::<Vec<_>>().join(", ");
    if entry.about.tags.len() > SHORT_LIST_LENGTH {
        tags.push_str(", …");
    }
    let row = context! { root => "../", item => link, stress, armor, damage, tags };
    site.renderer.shared("html/lists/row.html", row)
}

/// Returns each group with the start of its pages' paths, in order of path.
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
    let link = |(stem, group): &(String, Group)| {
        context! {
            name => group.name,
            count => group.entry_indices.len(),
            url => numbered(stem, 1),
        }
    };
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
