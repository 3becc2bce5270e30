//! What a check yields: entries that are legal, fully derived, and fit for their audience.
//!
//! These types serialize as the JSON output and as what templates see. Every field that says
//! "Markdown" may hold `[[id]]` links to published entries, `[CD]`, and images by their published path.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::Serialize;

use crate::{Config, Fact, Id, Image, ProjectPath, Text, crews, encounters, grunts, two_d20};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Audience {
    Public,
    /// Also sees secret entries and `gm_notes`.
    Gm,
}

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
}

/// An entry that its audience may not see.
#[derive(Debug)]
pub struct Withheld {
    pub id: Id,
    pub name: Text,
    pub path: ProjectPath,
    /// Whether it is a secret, and not only a draft.
    pub secret: bool,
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

/// What entries and rulesets both say of themselves.
#[derive(Clone, Debug, Serialize)]
pub struct About {
    pub name: Text,
    /// Markdown.
    pub description: Option<Text>,
    /// Markdown. For the public it is `None`, and its key is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gm_notes: Option<Text>,
    pub tags: Vec<Text>,
    pub source: Option<Box<Citation>>,
    pub image: Option<Box<Portrait>>,
    /// The file that it was written in. `None` for a built-in ruleset.
    #[serde(skip)]
    pub path: Option<ProjectPath>,
    /// The published entries that its prose links to, each once.
    #[serde(skip)]
    pub links: Vec<Id>,
    /// Its portrait and the images in its prose.
    #[serde(skip)]
    pub images: Vec<Image>,
    /// Whether it has `gm_notes` that this audience doesn't see. Never to be published.
    #[serde(skip)]
    pub withholds_notes: bool,
    /// A hash of all its public text, which stays the same when only a number changes.
    #[serde(skip)]
    pub text_hash: u64,
}

/// Of what is published and nothing more, since hashes of it are published too.
impl Hash for About {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self {
            name,
            description,
            gm_notes,
            tags,
            source,
            image,
            path: _,
            links: _,
            images: _,
            withholds_notes: _,
            text_hash: _,
        } = self;
        (name, description, gm_notes, tags, source, image).hash(state);
    }
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Citation {
    pub title: Option<Text>,
    pub page: Option<PageNumber>,
    pub authors: Vec<Text>,
    pub license: Option<Text>,
    pub url: Option<Text>,
}

#[derive(Clone, Debug, Hash, Serialize)]
#[serde(untagged)]
pub enum PageNumber {
    Number(i32),
    Text(Text),
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Portrait {
    /// As published: [`Image::published`].
    pub path: Text,
    pub alt: Option<Text>,
    pub credit: Option<Text>,
}

#[derive(Clone, Debug, Hash, Serialize)]
pub struct Waiver {
    pub rule: &'static str,
    pub reason: Text,
}

#[derive(Clone, Debug, Hash, Serialize)]
#[serde(tag = "system", rename_all = "lowercase")]
pub enum Block {
    #[serde(rename = "2d20")]
    Npc(Box<two_d20::Npc>),
    Grunts(Box<grunts::Unit>),
    Crews(Box<crews::Crew>),
    Encounters(Box<encounters::Encounter>),
    Pages {
        /// The published entries that it lists, in order. Pages never form a loop.
        entries: Vec<Id>,
    },
}

impl Block {
    /// As it is serialized.
    pub fn system(&self) -> &'static str {
        match self {
            Self::Npc(_) => "2d20",
            Self::Grunts(_) => "grunts",
            Self::Crews(_) => "crews",
            Self::Encounters(_) => "encounters",
            Self::Pages { .. } => "pages",
        }
    }

    /// The block as a flat list, from which [`differences`](crate::differences) are found.
    pub fn facts(&self) -> Vec<Fact> {
        match self {
            Self::Npc(npc) => npc.facts(),
            Self::Grunts(unit) => unit.facts(),
            Self::Crews(crew) => crew.facts(),
            Self::Encounters(encounter) => encounter.facts(),
            Self::Pages { entries } => vec![Fact::list("Entries", entries)],
        }
    }
}

/// A ruleset with all its layers merged.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Ruleset {
    pub id: Id,
    pub extends: Option<Id>,
    #[serde(flatten)]
    pub about: About,
    /// Adds `system`, and that system's tables.
    #[serde(flatten)]
    pub rules: Rules,
    #[serde(skip)]
    pub(crate) record: crate::read::Node,
}

#[derive(Debug, Serialize)]
#[serde(tag = "system", rename_all = "lowercase")]
pub enum Rules {
    #[serde(rename = "2d20")]
    TwoD20(Box<two_d20::Rules>),
    Grunts(Box<grunts::Rules>),
    Crews(Box<crews::Rules>),
}
