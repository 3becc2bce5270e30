//! The text of a book or of cards, as Markdown for a typesetter to parse.
//!
//! The templates in `pdf/text/` draw on the Markdown format's, so a stat block is worded once.

use std::hash::Hash;

use bestiary_core::{Compendium, Image, Ruleset};
use minijinja::value::{Rest, merge_maps};
use minijinja::{Value, context};

use crate::credits::credits;
use crate::{Error, Index, Markup, Press, Recipe, Theme, pictures, recipes};

pub(crate) const FOLDER: &str = "pdf/text/";

pub struct Manuscript<'a> {
    press: Press<'a>,
}

impl<'a> Manuscript<'a> {
    /// `cards` is whether each entry has to stand alone, with no glossary to turn to.
    pub fn new(compendium: &'a Compendium, theme: &'a Theme, cards: bool) -> Result<Self, Error> {
        let mut press = Press::without_files(compendium, theme, Markup::Markdown)?;
        press.environment.add_global("cards", cards);
        press.environment.add_global("root", "");
        for (name, source) in theme.templates_where(|path| path.starts_with(FOLDER))? {
            press
                .environment
                .add_template_owned(name, source)
                .map_err(|error| theme.blame(&error))?;
        }
        Ok(Self { press })
    }

    pub fn compendium(&self) -> &'a Compendium {
        self.press.compendium
    }

    pub fn index(&self) -> &Index {
        &self.press.index
    }

    /// Every published image, once.
    pub fn images(&self) -> Vec<&'a Image> {
        pictures::images(self.press.compendium)
    }

    /// The recipe of a PDF that is set from `data`, the theme and the images.
    pub fn recipe(&self, data: impl Hash) -> Recipe {
        let theme_files: Vec<_> = self.press.theme.own_files().collect();
        let images: Vec<_> = self.images().into_iter().map(|image| &image.published).collect();
        Recipe(recipes::start().add((data, theme_files, images)).number())
    }

    /// An entry's stat block, its reminders for play, and its notes.
    pub fn entry(&self, place: usize) -> Result<[String; 3], Error> {
        let context = Value::from(self.press.context_of(&self.press.compendium.entries[place]));
        let part = |name| render(&self.press, name, context.clone());
        Ok([part("stats.md")?, part("play.md")?, part("notes.md")?])
    }

    /// A ruleset's tables. Its lists of who has each thing would fill pages, and are left out.
    pub fn ruleset(&self, ruleset: &Ruleset) -> Result<String, Error> {
        let holders = Value::from_function(|_: Rest<Value>| Vec::<Value>::new());
        let context = merge_maps([context! { holders }, self.press.ruleset_context(ruleset)]);
        render(&self.press, "ruleset.md", context)
    }

    pub fn glossary(&self) -> Result<String, Error> {
        render(&self.press, "glossary.md", context! { rulesets => self.press.rulesets.clone() })
    }

    pub fn credits(&self) -> Result<String, Error> {
        render(
            &self.press,
            "credits.md",
            context! { items => credits(&self.press, &self.index().order) },
        )
    }
}

fn render(press: &Press, name: &str, context: Value) -> Result<String, Error> {
    press.render(&format!("{FOLDER}{name}"), context)
}
