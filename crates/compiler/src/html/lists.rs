//! Tables of entries: all of them, and by kind, tag and source.

use std::collections::BTreeMap;

use bestiary_core::Text;
use minijinja::context;
use rustc_hash::FxHashMap;

use super::addresses::{numbered, slug};
use super::listing::{self, Figures};
use super::names::GLIMPSE;
use super::paging::Snippets;
use super::site::Site;
use crate::index::push_once;
use crate::variables::{Variables, named};
use crate::{Error, files};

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
        groups: |site, place| {
            let kind = site.press.index.kind_of(place);
            vec![(&kind.key, &kind.kind_name)]
        },
    },
    Facet {
        folder: "tags",
        filter: "tag",
        groups: |site, place| {
            site.entries[place].about.tags.iter().map(Text::as_str).map(|tag| (tag, tag)).collect()
        },
    },
    Facet {
        folder: "sources",
        filter: "source",
        groups: |site, place| {
            listing::source_name(&site.entries[place].about)
                .map(|name| (name, name))
                .into_iter()
                .collect()
        },
    },
];

struct Group<'a> {
    value: &'a str,
    name: &'a str,
    places: Vec<usize>,
}

pub(super) fn write(site: &Site) -> Result<(), Error> {
    let rows = Snippets::new(site.entries.len());
    let table = |page: (&str, &str), places: &[usize], heading| {
        site.paged_entries(page, (places, ROWS_PER_PAGE), heading, |known, shown| {
            Ok(known.with(named![rows => rows.joined(shown, |place| row(site, place))?]))
        })
    };
    table(("browse/index", "html/lists/browse.html"), &site.press.index.by_name, context! {})?;
    site.page("browse/compare.html".into(), "html/compare.html", context! {})?;
    files::each(&FACETS, |facet @ &Facet { folder, filter, .. }| {
        let groups = groups(site, facet);
        directory(site, folder, &groups)?;
        files::each(&groups, |(stem, group)| {
            let heading = context! { folder, filter, value => group.value, title => group.name };
            table((stem, "html/lists/group.html"), &group.places, heading)
        })
    })
}

fn row(site: &Site, place: usize) -> Result<String, Error> {
    let entry = &site.entries[place];
    let Figures { stress, armor, damage } = listing::figures(entry);
    let link = site.press.index.link(place);
    // The row is on the page of each of its tags, so it must not grow with their number.
    let mut tags = entry.about.tags.iter().take(GLIMPSE).cloned().collect::<Vec<_>>().join(", ");
    if entry.about.tags.len() > GLIMPSE {
        tags.push_str(", …");
    }
    let row =
        named![item => link, stress => stress, armor => armor, damage => damage, tags => tags];
    site.press.render("html/lists/row.html", Variables::default().with(row))
}

/// Each group with its stem, in order of stem.
fn groups<'a>(site: &'a Site, facet: &Facet) -> Vec<(String, Group<'a>)> {
    let (mut groups, mut slugs) = (BTreeMap::new(), FxHashMap::default());
    for &place in &site.press.index.by_name {
        for (value, name) in (facet.groups)(site, place) {
            let slug = slugs.entry(value).or_insert_with(|| Text::from(slug(value))).clone();
            let group =
                groups.entry(slug).or_insert_with(|| Group { value, name, places: Vec::new() });
            push_once(&mut group.places, place);
        }
    }
    groups.into_iter().map(|(slug, group)| (format!("{}/{slug}", facet.folder), group)).collect()
}

fn directory(site: &Site, folder: &str, groups: &[(String, Group)]) -> Result<(), Error> {
    let link = |(stem, group): &(String, Group)| context! { name => group.name, count => group.places.len(), url => numbered(stem, 1) };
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
