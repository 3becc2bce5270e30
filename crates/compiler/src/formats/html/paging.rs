//! Long lists, published at `STEM.html`, `STEM.2.html` and so on. An empty list still gets its page.

use std::sync::OnceLock;

use minijinja::{Value, context};

use super::addresses;
use super::site::Site;
use crate::base::{Error, parallel};
use crate::index::EntryIndex;
use crate::render::variables::{Variables, named};

impl Site<'_> {
    pub fn paged<T: Sync>(
        &self,
        stem: &str,
        template: &str,
        list: (&[T], usize),
        context: impl Fn(&[T]) -> Value + Sync,
    ) -> Result<(), Error> {
        each_page(stem, list, |path, shown, paging| {
            self.page(path, template, Variables::from(context(shown)).with(paging))
        })
    }

    /// For a list of entries. Each page sees `heading`, and what `derive` makes of its entries.
    pub fn paged_entries(
        &self,
        (stem, template): (&str, &str),
        list: (&[usize], usize),
        heading: Value,
        derive: impl Fn(Variables, &[usize]) -> Result<Variables, Error> + Sync,
    ) -> Result<(), Error> {
        each_page(stem, list, |path, entry_indices, paging| {
            let known = Variables::from(heading.clone()).with(paging);
            self.page_of((&path, template), entry_indices, known, |known| {
                derive(known, entry_indices)
            })
        })
    }
}

fn each_page<T: Sync>(
    stem: &str,
    (items, per_page): (&[T], usize),
    publish: impl Fn(String, &[T], [(&'static str, Value); 3]) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let last = items.len().div_ceil(per_page).max(1);
    parallel::try_each(1..=last, |number| {
        let shown = &items[(number - 1) * per_page..items.len().min(number * per_page)];
        let paging =
            named![count => items.len(), number => number, pages => page_links(stem, number, last)];
        publish(addresses::numbered(stem, number), shown, paging)
    })
}

/// The first and last pages, and those at doubling distances, so that any page is a few clicks away.
fn page_links(stem: &str, number: usize, last: usize) -> Vec<Value> {
    let is_offered = |&other: &usize| {
        other == 1 || other == last || other == number || other.abs_diff(number).is_power_of_two()
    };
    (1..=last)
        .filter(is_offered)
        .map(|number| context! { number, url => addresses::numbered(stem, number) })
        .collect()
}

/// Each entry's item in one sort of list, by entry index. An entry is in many lists, so it is rendered once.
pub(super) struct Snippets(Vec<OnceLock<String>>);

impl Snippets {
    pub fn new(entries: usize) -> Self {
        Self(vec![OnceLock::new(); entries])
    }

    pub fn joined(
        &self,
        entry_indices: &[EntryIndex],
        render: impl Fn(usize) -> Result<String, Error>,
    ) -> Result<Value, Error> {
        let mut markup = String::new();
        for &entry_index in entry_indices {
            if self.0[entry_index].get().is_none() {
                _ = self.0[entry_index].set(render(entry_index)?);
            }
            markup.extend(self.0[entry_index].get().map(String::as_str));
        }
        Ok(Value::from_safe_string(markup))
    }
}
