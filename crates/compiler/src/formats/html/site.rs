//! What all the site's pages are made with, and the frame around them.

use std::sync::{Arc, Mutex, OnceLock};

use bestiary_core::{Entry, Rules, two_d20};
use minijinja::{Value, context};

use super::names::SHORT_LIST_LENGTH;
use super::paging::Snippets;
use super::{addresses, assets, filters, listing};
use crate::base::Error;
use crate::index::EntryIndex;
use crate::render::Renderer;
use crate::render::variables::{Variables, named};

pub(super) struct Site<'a> {
    pub renderer: Renderer<'a>,
    pub entries: &'a [Arc<Entry>],
    /// Ends with `/`.
    pub base_url: Option<String>,
    /// For the home page, and for the pages one folder down.
    frames: [Value; 2],
    /// These two are by entry index, and made when first wanted.
    descriptions: Vec<OnceLock<Option<String>>>,
    pub names: Snippets,
    /// The pages so far, for the sitemap.
    published: Mutex<Vec<String>>,
}

impl<'a> Site<'a> {
    pub fn new(mut renderer: Renderer<'a>) -> Result<Self, Error> {
        let entries = renderer.compendium.entries.as_slice();
        let base_url = renderer
            .compendium
            .config
            .base_url
            .as_ref()
            .map(|url| format!("{}/", url.trim_end_matches('/')));
        let edit_url = renderer.compendium.config.repository.as_deref().map(addresses::editor);
        renderer.environment.add_global("base_url", base_url.clone());
        renderer.environment.add_global("edit_url", edit_url);
        renderer.environment.add_global("short_list_length", SHORT_LIST_LENGTH);
        renderer
            .environment
            .add_global("scripts_fingerprint", assets::scripts_fingerprint(&renderer));
        filters::add(&mut renderer);
        let frames = [frame(&renderer, "")?, frame(&renderer, "../")?];
        Ok(Self {
            renderer,
            entries,
            base_url,
            frames,
            descriptions: vec![OnceLock::new(); entries.len()],
            names: Snippets::new(entries.len()),
            published: Mutex::default(),
        })
    }

    pub fn page(
        &self,
        path: String,
        template: &str,
        context: impl Into<Variables>,
    ) -> Result<(), Error> {
        let frame = named![frame => &self.frames[usize::from(path.contains('/'))]];
        self.note_published(&path);
        self.renderer.page(&path, template, context.into().with(frame))
    }

    /// See [`Renderer::page_of`]. Such a page is one folder down.
    pub fn page_of(
        &self,
        page @ (path, _): (&str, &str),
        entry_indices: &[EntryIndex],
        known: Variables,
        derive: impl FnOnce(Variables) -> Result<Variables, Error>,
    ) -> Result<(), Error> {
        self.note_published(path);
        self.renderer.page_of(page, entry_indices, known, |known| {
            derive(known.with(named![frame => &self.frames[1]]))
        })
    }

    fn note_published(&self, path: &str) {
        if self.base_url.is_some() {
            self.published.lock().expect("nothing panics with the lock").push(path.into());
        }
    }

    /// The description of the entry at `entry_index`, as plain text.
    pub fn description(&self, entry_index: EntryIndex) -> Option<&str> {
        let describe = || listing::description(self, &self.entries[entry_index].about);
        self.descriptions[entry_index].get_or_init(describe).as_deref()
    }

    /// One of the interface's words, from the table `[table]`.
    pub fn word(&self, table: &str, key: &str) -> &str {
        self.renderer.theme.words()[table][key].as_str().expect("a theme keeps every word as text")
    }

    /// The ruleset of a 2d20 NPC.
    pub fn rules_of(&self, entry: &Entry) -> Option<&'a two_d20::Rules> {
        let ruleset = self.renderer.compendium.ruleset(entry.ruleset.as_ref()?.as_str())?;
        if let Rules::TwoD20(rules) = &ruleset.rules { Some(rules) } else { None }
    }

    pub fn published(&self) -> Vec<String> {
        let mut paths = self.published.lock().expect("nothing panics with the lock").clone();
        paths.sort_unstable();
        // The preview publishes some pages early, and again in their turn.
        paths.dedup();
        paths
    }
}

/// The parts of a page that depend only on the way to the site's top folder.
pub(super) fn frame(renderer: &Renderer, root: &str) -> Result<Value, Error> {
    let part = |name| {
        renderer
            .render(&format!("html/frame/{name}.html"), context! { root })
            .map(Value::from_safe_string)
    };
    Ok(context! { head => part("head")?, masthead => part("masthead")?, footer => part("footer")? })
}
