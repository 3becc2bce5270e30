//! One run of one format: everything that its pages are made from, and the way out to the sink.

use std::io;
use std::sync::{Arc, LazyLock};

use bestiary_core::{Compendium, Entry, ProjectPath, Ruleset, differences};
use minijinja::value::{Serde, merge_maps};
use minijinja::{Environment, ErrorKind, Value, context};

use crate::base::{Error, Fingerprint, Markup, Sink, sink};
use crate::cache::lazy::lazy;
use crate::cache::{Digest, FragmentCache};
use crate::index::{EntryIndex, Index, Related};
use crate::pictures;
use crate::pictures::{Pictures, Publisher};
use crate::render::environment;
use crate::render::filters::TemplateResult;
use crate::render::inputs::InputDigests;
use crate::render::variables::{Variables, named};
use crate::theme::{Theme, innermost};

pub(crate) struct Renderer<'a> {
    pub compendium: &'a Compendium,
    pub theme: &'a Theme,
    pub markup: Markup,
    /// Whether any of its templates is the project's own.
    pub is_themed: bool,
    pub index: Arc<Index>,
    pub fragments: Arc<FragmentCache>,
    pub pictures: Publisher<'a>,
    pub environment: Environment<'a>,
    sink: &'a dyn Sink,
    /// The compendium's rulesets, converted once for all the pages.
    pub rulesets: Vec<Value>,
    pub digests: InputDigests,
}

impl<'a> Renderer<'a> {
    pub fn new(
        compendium: &'a Compendium,
        theme: &'a Theme,
        markup: Markup,
        pictures: &'a Pictures,
        sink: &'a dyn Sink,
    ) -> Result<Self, Error> {
        let index = Arc::new(Index::with_extension(compendium, markup.extension()));
        let fragments = Arc::default();
        let environment = environment::new(compendium, theme, markup, &index, &fragments)?;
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
        let digests = InputDigests::new(compendium.entries.len());
        Ok(Self {
            compendium,
            theme,
            markup,
            is_themed: theme.has_templates_for(markup),
            index,
            fragments,
            pictures: Publisher::new(compendium, pictures, sink),
            environment,
            sink,
            rulesets,
            digests,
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
        Self::new(compendium, theme, markup, &UNREAD, &sink::nowhere)
    }

    pub fn render(&self, template: &str, context: impl Into<Value>) -> Result<String, Error> {
        self.attempt(template, context).map_err(|error| self.theme.template_error(&error))
    }

    fn attempt(&self, template: &str, context: impl Into<Value>) -> TemplateResult<String> {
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

    /// The same, for a page that shows the entries at `entry_indices` and is kept until they or `known`
    /// change. What `derive` adds must follow from what it is [made from](Self::made_from).
    pub fn page_of(
        &self,
        (path, template): (&str, &str),
        entry_indices: &[EntryIndex],
        known: Variables,
        derive: impl FnOnce(Variables) -> Result<Variables, Error>,
    ) -> Result<(), Error> {
        let mut inputs = self.made_from(entry_indices);
        known.add_to(&mut inputs);
        self.file_from(path, &inputs, || self.render_page(path, template, derive(known)?))
    }

    fn render_page(
        &self,
        path: &str,
        template: &str,
        context: Variables,
    ) -> Result<Vec<u8>, Error> {
        let location = named![path => path, root => "../".repeat(path.matches('/').count())];
        match self.attempt(template, context.with(location)) {
            Ok(page) => Ok(page.into_bytes()),
            Err(error) if !self.is_themed && innermost(&error).kind() == ErrorKind::OutOfFuel => {
                Err(Error::PageTooLarge(path.into()))
            }
            Err(error) => Err(self.theme.template_error(&error)),
        }
    }

    /// `inputs` must cover all that `make` uses.
    pub fn file_from(
        &self,
        path: &str,
        inputs: &Digest,
        make: impl FnOnce() -> Result<Vec<u8>, Error>,
    ) -> Result<(), Error> {
        sink::send_unless_kept(self.sink, path, Fingerprint(inputs.number()), make)
    }

    pub fn file(&self, path: &str, bytes: Vec<u8>) -> Result<(), Error> {
        sink::send(self.sink, path, std::iter::once(bytes))
    }

    pub fn statics(&self) -> Result<(), Error> {
        self.theme.statics(self.markup).try_for_each(|(path, bytes)| {
            let source = format!("{}/static/{path}", self.markup.folder());
            self.file_from(path, Digest::of_release().add(bytes), || {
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
        let related = index
            .entry_index(entry.id.as_str())
            .map_or(&unrelated, |entry_index| &index.related[entry_index]);
        let parent = entry.extends.as_ref().and_then(|id| index.entry_index(id.as_str()));
        let changes = parent.map(|parent| differences(&self.compendium.entries[parent], entry));
        let link = |entry_index: Option<EntryIndex>| {
            entry_index.map(|entry_index| index.link(entry_index))
        };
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
            .map(|position| &self.rulesets[position])
    }
}
