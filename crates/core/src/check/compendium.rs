//! What a check yields: entries that are legal, fully derived, and fit for their audience.
//!
//! These types serialize as the JSON output and as what templates see. Every field that says
//! "Markdown" may hold `[[id]]` links to published entries, `[CD]`, and images by their published path.

use std::sync::Arc;

use serde::Serialize;

use super::Config;
use crate::base::{Id, ProjectPath, Text, Words};
use crate::block::{self, Difference, Row, Section};
use crate::image::Image;
use crate::project::{About, Audience};
use crate::systems::{Block, Ruleset};

/// Everything that one audience may see of a project without errors. Only a check makes one.
#[derive(Debug)]
#[non_exhaustive]
pub struct Compendium {
    pub audience: Audience,
    /// Its `contents` names published entries only.
    pub config: Config,
    /// Sorted by id.
    pub entries: Vec<Arc<Entry>>,
    /// The project's own rulesets, and the built-in ones that an entry uses. Sorted by id.
    pub rulesets: Vec<Arc<Ruleset>>,
    /// The secret entries and drafts that were left out. They must never be published.
    pub withheld: Vec<Withheld>,
    /// The check wrote its text in these words.
    pub words: Words,
}

/// An entry that its audience may not see.
#[derive(Debug)]
pub struct Withheld {
    pub id: Id,
    pub name: Text,
    pub path: ProjectPath,
    /// Whether it is a secret, and not only a draft.
    pub secret: bool,
    /// Only a [comparison](super::check_for_comparison) withholds an entry for its errors.
    pub has_errors: bool,
}

impl Compendium {
    /// Whether the project has a secret entry or `gm_notes` that this audience may not see.
    pub fn has_secrets(&self) -> bool {
        self.withheld.iter().any(|entry| entry.secret)
            || self.abouts().any(|about| about.withholds_notes)
    }

    pub fn entry(&self, id: &str) -> Option<&Arc<Entry>> {
        self.entries
            .binary_search_by(|entry| entry.id.as_str().cmp(id))
            .ok()
            .map(|place| &self.entries[place])
    }

    /// Of the entries, and then of the rulesets.
    pub fn abouts(&self) -> impl Iterator<Item = &About> {
        let rulesets = self.rulesets.iter().map(|ruleset| &ruleset.about);
        self.entries.iter().map(|entry| &entry.about).chain(rulesets)
    }

    /// Every image that is shown, as often as it is.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        self.abouts().flat_map(|about| &about.images).chain(&self.config.images)
    }

    /// A built-in ruleset may share its id with an entry; a project's own never does.
    pub fn ruleset(&self, id: &str) -> Option<&Ruleset> {
        self.rulesets.iter().map(Arc::as_ref).find(|ruleset| ruleset.id.as_str() == id)
    }
}

#[derive(Clone, Debug, Hash, Serialize)]
#[non_exhaustive]
pub struct Entry {
    pub id: Id,
    /// In lower case: "notable", "grunt", "page".
    pub kind: Text,
    /// As it is printed: "Notable NPC", "Grunt".
    pub kind_name: Text,
    /// Addresses are made from this name, so that a translation changes none.
    #[serde(skip)]
    pub english_kind_name: Text,
    /// `None` for encounters and pages.
    pub ruleset: Option<Id>,
    /// The parent, if this audience may see it.
    pub extends: Option<Id>,
    pub secret: bool,
    /// The entry's own waivers.
    pub waivers: Vec<Waiver>,
    #[serde(flatten)]
    pub about: About,
    /// Adds `system`, and the keys of that system's block.
    #[serde(flatten)]
    pub block: Block,
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Waiver {
    pub rule: &'static str,
    pub reason: Text,
}

/// Lists how the second entry's kind and stat block differ from the first's. `readable` renders their Markdown.
pub fn differences(
    before_and_after: [&Entry; 2],
    words: &Words,
    readable: &dyn Fn(&str) -> String,
) -> Vec<Difference> {
    let [before, after] = before_and_after.map(|entry| {
        let mut sections = entry.block.rows(words);
        let kind = Row::labelled(words, "html.kind").value(&entry.kind_name);
        sections.insert(0, Section::new("kind", [kind]));
        sections
    });
    block::differences([&before, &after], words, readable)
}
