//! Lists of names: a glimpse on the page that they belong to, and the rest on pages of their own.

use minijinja::{Value, context};

use super::addresses;
use super::site::Site;
use crate::Error;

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
            let context = |shown: &[usize]| {
                let links = self.press.index.links(shown);
                let name_items =
                    if self.press.is_themed { Value::UNDEFINED } else { self.name_items(shown)? };
                Ok(context! { title => &title, subject => &subject, links, name_items })
            };
            self.paged(&stem, "html/lists/names.html", (places, NAMES_PER_PAGE), context)?;
            url = Some(addresses::numbered(&stem, 1));
        }
        Ok(
            context! { links => self.press.index.links(&places[..places.len().min(GLIMPSE)]), count => places.len(), url },
        )
    }

    /// The items of a list of names. An entry is in many such lists, so its item is rendered once.
    fn name_items(&self, places: &[usize]) -> Result<Value, Error> {
        let mut names = String::new();
        for &place in places {
            if self.names[place].get().is_none() {
                let list = context! { links => self.press.index.links(&[place]) };
                let item = self
                    .press
                    .render("html/parts/name-items.html", context! { list, root => "../" });
                _ = self.names[place].set(item?);
            }
            names.extend(self.names[place].get().map(String::as_str));
        }
        Ok(Value::from_safe_string(names))
    }
}
