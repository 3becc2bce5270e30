//! One run of one format: everything that its pages are made from, and the way out to the sink.

use std::sync::Arc;

use bestiary_core::{Compendium, Entry, Image, ProjectPath, ReadFile, Ruleset, differences};
use minijinja::value::{Serde, merge_maps};
use minijinja::{Environment, Value, context};

use crate::lazy::lazy;
use crate::parts::Parts;
use crate::variables::{Variables, named};
use crate::{Error, Index, Markup, Related, Sink, Theme, environment, files};

#[derive(Clone)]
pub(crate) struct Press<'a> {
    pub compendium: &'a Compendium,
    pub theme: &'a Theme,
    pub markup: Markup,
    pub index: Arc<Index>,
    pub parts: Arc<Parts>,
    pub read: &'a ReadFile<'a>,
    pub environment: Environment<'a>,
    sink: &'a Sink<'a>,
    /// The compendium's rulesets, converted once for all the pages.
    pub rulesets: Vec<Value>,
}

impl<'a> Press<'a> {
    pub fn new(
        compendium: &'a Compendium,
        theme: &'a Theme,
        markup: Markup,
        read: &'a ReadFile<'a>,
        sink: &'a Sink<'a>,
    ) -> Result<Self, Error> {
        let index = Arc::new(Index::with_extension(compendium, markup.extension()));
        let parts = Arc::default();
let environment = environment::new(compendium, theme, markup, &index, &parts)?;
        let rulesets = compendium
            .rulesets
            .iter()
            .zip(index.targets.rulesets())
            .map(|(ruleset, link)| merge_maps([link, Serde(ruleset).into()]))
            .collect();
        Ok(Self { compendium, theme, markup, index, parts, read, environment, sink, rulesets })
    }

    /// The same press, with filters or globals added.
    pub fn with(&self, change: impl FnOnce(&mut Environment<'a>)) -> Self {
        let mut press = self.clone();
        change(&mut press.environment);
        press
    }

    pub fn render(&self, template: &str, context: impl Into<Value>) -> Result<String, Error> {
        let rendered =
            self.environment.get_template(template).and_then(|template| template.render(context));
        rendered.map_err(|error| self.theme.blame(&error))
    }

    /// Publishes a template, which also sees `path` and `root`.
    pub fn page(
        &self,
        path: &str,
        template: &str,
        context: impl Into<Variables>,
    ) -> Result<(), Error> {
        let place = named![path => path, root => "../".repeat(path.matches('/').count())];
        self.file(path, self.render(template, context.into().with(place))?.into_bytes())
    }

    pub fn file(&self, path: &str, bytes: Vec<u8>) -> Result<(), Error> {
        files::send(self.sink, path, std::iter::once(bytes))
    }

    pub fn statics(&self) -> Result<(), Error> {
        self.theme
            .statics(self.markup)
            .try_for_each(|(path, bytes)| self.file(path, bytes.to_vec()))
    }

    pub fn images(&self) -> Vec<&'a Image> {
        files::images(self.compendium)
    }

    pub fn image(&self, image: &Image) -> Result<Vec<u8>, Error> {
        files::image(self.read, image)
    }

    pub fn copy_images(&self) -> Result<(), Error> {
        files::copy_images(self.compendium, self.read, self.sink)
    }

    pub fn entry_context(&self, place: usize) -> Variables {
        self.context_of(&self.compendium.entries[place])
    }

    pub fn context_of(&self, entry: &Arc<Entry>) -> Variables {
        let (index, unrelated) = (&self.index, Related::default());
        let related =
            index.place(entry.id.as_str()).map_or(&unrelated, |place| &index.related[place]);
        let parent = entry.extends.as_ref().and_then(|id| index.place(id.as_str()));
        let changes = parent.map(|parent| differences(&self.compendium.entries[parent], entry));
        let link = |place: Option<usize>| place.map(|place| index.link(place));
        Variables::default().with(named![
            entry => lazy(entry.clone()),
            file => entry.about.path.as_ref().map(ProjectPath::as_str),
            ruleset => entry.ruleset.as_ref().and_then(|id| self.ruleset(id.as_str())),
            parent => link(parent),
            differences => Serde(changes.unwrap_or_default()),
            previous => link(related.previous),
            next => link(related.next),
            page => link(related.page),
            variants => index.links(&related.variants),
            backlinks => index.links(&related.backlinks),
            encounters => index.links(&related.encounters),
            explain => false,
        ])
    }

    pub fn ruleset_context(&self, ruleset: &Ruleset) -> Value {
        context! {
            ruleset => self.ruleset(ruleset.id.as_str()),
            users => self.index.links(self.index.users(ruleset.id.as_str())),
        }
    }

    fn ruleset(&self, id: &str) -> Option<&Value> {
        self.compendium
            .rulesets
            .iter()
            .position(|ruleset| ruleset.id.as_str() == id)
            .map(|place| &self.rulesets[place])
    }
}
