//! Lists of names: the first few on the page that they belong to, and the rest on pages of their own.

use minijinja::{Value, context};

use super::addresses;
use super::site::Site;
use crate::base::Error;
use crate::index::EntryIndex;
use crate::render::variables::named;

/// How many of a list a page shows in passing. A longer list gets pages of its own.
pub(super) const SHORT_LIST_LENGTH: usize = 12;
const NAMES_PER_PAGE: usize = 500;

/// Where a list of names is published, and what heads it.
pub(super) struct Heading {
    pub stem: String,
    pub title: String,
    /// Has a `name` and a `url`.
    pub subject: Value,
}

impl Site<'_> {
    /// The first few of `entry_indices`, and how many there are. If that leaves any out, all are published
    /// at `stem`, under `title` and a link back to `subject`.
    pub fn short_list(
        &self,
        entry_indices: &[EntryIndex],
        heading: impl FnOnce() -> Heading,
    ) -> Result<Value, Error> {
        if entry_indices.is_empty() {
            return Ok(Value::from(()));
        }
        let mut url = None;
        if entry_indices.len() > SHORT_LIST_LENGTH {
            let Heading { stem, title, subject } = heading();
            let (page, heading) = ((&*stem, "html/lists/names.html"), context! { title, subject });
            self.paged_entries(page, (entry_indices, NAMES_PER_PAGE), heading, |known, shown| {
                let (links, items) = (self.renderer.index.links(shown), self.name_items(shown)?);
                Ok(known.with(named![links => links, name_items => items]))
            })?;
            url = Some(addresses::numbered(&stem, 1));
        }
        Ok(
            context! { links => self.renderer.index.links(&entry_indices[..entry_indices.len().min(SHORT_LIST_LENGTH)]), count => entry_indices.len(), url },
        )
    }

    /// A [shortcut] to the markup of a list's items.
    fn name_items(&self, entry_indices: &[EntryIndex]) -> Result<Value, Error> {
        if self.renderer.is_themed {
            return Ok(Value::UNDEFINED);
        }
        self.names.joined(entry_indices, |entry_index| {
            let list = context! { links => self.renderer.index.links(&[entry_index]) };
            self.renderer.render("html/parts/name-items.html", context! { list, root => "../" })
        })
    }
}
