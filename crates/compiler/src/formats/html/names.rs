//! A list of names has its first few on the page that it belongs to, and the rest on pages of their
//! own.

use minijinja::{Value, context};

use super::addresses;
use super::site::Site;
use crate::base::Error;
use crate::index::EntryIndex;

/// A page shows this many of a list in passing. A longer list gets pages of its own.
pub(super) const SHORT_LIST_LENGTH: usize = 12;
const NAMES_PER_PAGE: usize = 500;

/// This says where a list of names is published, and what heads it.
pub(super) struct Heading {
    pub stem: String,
    pub title: String,
    /// This is what the list belongs to, with a `name` and a `url`.
    pub subject: Value,
}

impl Site<'_> {
    /// Returns the first few of `entry_indices`, and how many there are. If that leaves any out,
    /// all are published at `stem`, under `title` and a link back to `subject`.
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
            self.paged_entries(page, (entry_indices, NAMES_PER_PAGE), heading, |shown| {
                Ok(context! { links => self.renderer.index.links(shown) })
            })?;
            url = Some(addresses::numbered(&stem, 1));
        }
        let first = &entry_indices[..entry_indices.len().min(SHORT_LIST_LENGTH)];
        Ok(
            context! { links => self.renderer.index.links(first), count => entry_indices.len(), url },
        )
    }
}
