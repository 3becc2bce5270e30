//! Lists of names: a glimpse on the page that they belong to, and the rest on pages of their own.

use minijinja::{Value, context};

use super::addresses;
use super::site::Site;
use crate::Error;
use crate::variables::named;

/// How many of a list a page shows in passing. A longer list gets pages of its own.
pub(super) const GLIMPSE: usize = 12;
const NAMES_PER_PAGE: usize = 500;

/// Where a list of names is published, and what heads it.
pub(super) struct Heading {
    pub stem: String,
    pub title: String,
    /// Has a `name` and a `url`.
    pub subject: Value,
}

impl Site<'_> {
    /// The first few of `places`, and how many there are. If that leaves any out, all are published
    /// at `stem`, under `title` and a link back to `subject`.
    pub fn glimpse(
        &self,
        places: &[usize],
        heading: impl FnOnce() -> Heading,
    ) -> Result<Value, Error> {
        if places.is_empty() {
            return Ok(Value::from(()));
        }
        let mut url = None;
        if places.len() > GLIMPSE {
            let Heading { stem, title, subject } = heading();
            let (page, heading) = ((&*stem, "html/lists/names.html"), context! { title, subject });
            self.paged_entries(page, (places, NAMES_PER_PAGE), heading, |known, shown| {
                let (links, items) = (self.press.index.links(shown), self.name_items(shown)?);
                Ok(known.with(named![links => links, name_items => items]))
            })?;
            url = Some(addresses::numbered(&stem, 1));
        }
        Ok(
            context! { links => self.press.index.links(&places[..places.len().min(GLIMPSE)]), count => places.len(), url },
        )
    }

    /// A [shortcut](crate::shortcuts) to the markup of a list's items.
    fn name_items(&self, places: &[usize]) -> Result<Value, Error> {
        if self.press.is_themed {
            return Ok(Value::UNDEFINED);
        }
        self.names.joined(places, |place| {
            let list = context! { links => self.press.index.links(&[place]) };
            self.press.render("html/parts/name-items.html", context! { list, root => "../" })
        })
    }
}
