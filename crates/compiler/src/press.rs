//! One run of one format: everything that its pages are made from, and the way out to the sink.

use std::io;
use std::sync::{Arc, LazyLock};

use bestiary_core::{Compendium, Entry, ProjectPath, Ruleset, differences};
use minijinja::value::{Serde, merge_maps};
use minijinja::{Environment, ErrorKind, Value, context};

use crate::digest::Digest;
use crate::filters::Outcome;
use crate::lazy::lazy;
use crate::parts::Parts;
use crate::pictures::{self, Pictures, Publisher};
use crate::recipes::{self, Recipe, Recipes};
use crate::theme::innermost;
use crate::variables::{Variables, named};
use crate::{Error, Index, Markup, Related, Sink, Theme, environment, files};

pub(crate) struct Press<'a> {
    pub compendium: &'a Compendium,
    pub theme: &'a Theme,
    pub markup: Markup,
    /// Whether any of its templates is the project's own.
    pub is_themed: bool,
    pub index: Arc<Index>,
    pub parts: Arc<Parts>,
    pub pictures: Publisher<'a>,
    pub environment: Environment<'a>,
    sink: &'a dyn Sink,
    /// The compendium's rulesets, converted once for all the pages.
    pub rulesets: Vec<Value>,
    pub recipes: Recipes,
}

impl<'a> Press<'a> {
    pub fn new(
        compendium: &'a Compendium,
        theme: &'a Theme,
        markup: Markup,
        pictures: &'a Pictures,
        sink: &'a dyn Sink,
    ) -> Result<Self, Error> {
        let index = Arc::new(Index::with_extension(compendium, markup.extension()));
        let parts = Arc::default();
        let environment = environment::new(compendium, theme, markup, &index, &parts)?;
        let rulesets = compendium
            .rulesets
            .iter()
            .zip(index.targets.rulesets())
            .map(|(ruleset, link)| {
                let whole = merge_maps([link, Serde(ruleset).into()]);
                // As one map, in which a page finds a key at once.
                Value::from_pairs(
                    whole.as_object().and_then(|it| it.try_iter_pairs()).into_iter().flatten(),
                )
            })
            .collect();
        let recipes = Recipes::new(compendium.entries.len());
        Ok(Self {
            compendium,
            theme,
            markup,
            is_themed: theme.has_templates_for(markup),
            index,
            parts,
            pictures: Publisher::new(compendium, pictures, sink),
            environment,
            sink,
            rulesets,
            recipes,
        })
    }

    /// For rendering text alone: it reads no pictures and publishes nothing.
    pub fn without_files(
        compendium: &'a Compendium,
        theme: &'a Theme,
        markup: Markup,
    ) -> Result<Self, Error> {
        static UNREAD: LazyLock<Pictures> =
            LazyLock::new(|| Pictures::new(&|_, _| Err(io::ErrorKind::Unsupported.into())));
        Self::new(compendium, theme, markup, &UNREAD, &files::nowhere)
    }

    pub fn render(&self, template: &str, context: impl Into<Value>) -> Result<String, Error> {
        self.attempt(template, context).map_err(|error| self.theme.blame(&error))
    }

    fn attempt(&self, template: &str, context: impl Into<Value>) -> Outcome<String> {
        self.environment.get_template(template)?.render(context)
    }

    /// Publishes a template, which also sees `path` and `root`.
    pub fn page(
        &self,
        path: &str,
        template: &str,
        context: impl Into<Variables>,
    ) -> Result<(), Error> {
        self.file(path, self.render_page(path, template, context.into())?)
    }

    /// The same, for a page that shows the entries at `places` and is kept until they or `known`
    /// change. What `derive` adds must follow from what it is [made from](Self::made_from).
    pub fn page_of(
        &self,
        (path, template): (&str, &str),
        places: &[usize],
        known: Variables,
        derive: impl FnOnce(Variables) -> Result<Variables, Error>,
    ) -> Result<(), Error> {
        let mut inputs = self.made_from(places);
        known.add_to(&mut inputs);
        self.file_from(path, &inputs, || self.render_page(path, template, derive(known)?))
    }

    fn render_page(
        &self,
        path: &str,
        template: &str,
        context: Variables,
    ) -> Result<Vec<u8>, Error> {
        let place = named![path => path, root => "../".repeat(path.matches('/').count())];
        match self.attempt(template, context.with(place)) {
            Ok(page) => Ok(page.into_bytes()),
            Err(error) if !self.is_themed && innermost(&error).kind() == ErrorKind::OutOfFuel => {
                Err(Error::PageTooLarge(path.into()))
            }
            Err(error) => Err(self.theme.blame(&error)),
        }
    }

    /// `inputs` must cover all that `make` uses.
    pub fn file_from(
        &self,
        path: &str,
        inputs: &Digest,
        make: impl FnOnce() -> Result<Vec<u8>, Error>,
    ) -> Result<(), Error> {
        files::send_unless_kept(self.sink, path, Recipe(inputs.number()), make)
    }

    pub fn file(&self, path: &str, bytes: Vec<u8>) -> Result<(), Error> {
        files::send(self.sink, path, std::iter::once(bytes))
    }

    pub fn statics(&self) -> Result<(), Error> {
        self.theme.statics(self.markup).try_for_each(|(path, bytes)| {
            let source = format!("{}/static/{path}", self.markup.folder());
            self.file_from(path, recipes::start().add(bytes), || {
                pictures::theme_file(self.theme, &source, bytes)
            })
        })
    }

    pub fn context_of(&self, entry: &Arc<Entry>) -> Variables {
        self.with_entry(self.surroundings(entry), entry)
    }

    pub fn with_entry(&self, variables: Variables, entry: &Arc<Entry>) -> Variables {
        variables.with(named![
            entry => lazy(entry.clone()),
            file => entry.about.path.as_ref().map(ProjectPath::as_str),
            ruleset => entry.ruleset.as_ref().and_then(|id| self.ruleset(id.as_str())),
        ])
    }

    /// What an entry's page sees of the other entries.
    pub fn surroundings(&self, entry: &Entry) -> Variables {
        let (index, unrelated) = (&self.index, Related::default());
        let related =
            index.place(entry.id.as_str()).map_or(&unrelated, |place| &index.related[place]);
        let parent = entry.extends.as_ref().and_then(|id| index.place(id.as_str()));
        let changes = parent.map(|parent| differences(&self.compendium.entries[parent], entry));
        let link = |place: Option<usize>| place.map(|place| index.link(place));
        Variables::for_a_page().with(named![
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
            users => self.index.links(&self.index.users(ruleset.id.as_str())),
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
