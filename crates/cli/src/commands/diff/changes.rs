//! The entries that differ between two versions of a project, and what each change came through.

use std::iter::successors;

use bestiary_core::{
    About, Compendium, Difference, Entry, Id, Project, ProjectPath, Words, differences,
};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::moved_words::{HIDDEN, MovedWords};
use super::secrets::Secrets;

#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub project: &'a Project,
    pub compendium: &'a Compendium,
}

#[derive(Serialize)]
pub struct Change<'a> {
    pub id: &'a Id,
    pub name: &'a str,
    kind: &'a str,
    #[serde(skip)]
    pub kind_name: &'a str,
    pub status: Status,
    pub differences: Vec<Difference>,
    /// The parent or ruleset whose file changed, where the entry's own did not.
    pub through: Option<Cause<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Added,
    Changed,
    Removed,
}

#[derive(Serialize)]
pub struct Cause<'a> {
    id: &'a Id,
    pub name: &'a str,
}

/// Sorted by id.
pub fn between<'a>(before: Version<'a>, after: Version<'a>, words: &Words) -> Vec<Change<'a>> {
    let secrets = Secrets::between(before, after);
    let moved_words = MovedWords::between(before, after);
    let with_errors = before.compendium.withheld.iter().filter(|entry| entry.has_errors);
    let had_errors: FxHashSet<_> = with_errors.map(|entry| &entry.id).collect();
    let mut changes = Vec::new();
    for entry in after.compendium.entries.iter().filter(|entry| !had_errors.contains(&entry.id)) {
        let Some(old) = before.compendium.entry(entry.id.as_str()) else {
            changes.push(Change::new(entry, Status::Added));
            continue;
        };
        let mut differences = public_differences(old, entry, &secrets, words);
        differences.iter_mut().for_each(|difference| moved_words.hide_in(difference));
        if !differences.is_empty() {
            changes.push(Change {
                differences,
                through: cause(entry, before, after),
                ..Change::new(entry, Status::Changed)
            });
        }
    }
    let is_gone = |id: &Id| after.compendium.entry(id.as_str()).is_none() && !secrets.has_id(id);
    let removed = before.compendium.entries.iter().filter(|entry| is_gone(&entry.id));
    changes.extend(removed.map(|entry| Change::new(entry, Status::Removed)));
    changes.sort_by_key(|change| change.id);
    changes
}

impl<'a> Change<'a> {
    fn new(entry: &'a Entry, status: Status) -> Self {
        let Entry { id, about, kind, kind_name, .. } = entry;
        Self {
            id,
            name: &about.name,
            kind,
            kind_name,
            status,
            differences: Vec::new(),
            through: None,
        }
    }
}

fn public_differences(
    old: &Entry,
    new: &Entry,
    secrets: &Secrets,
    words: &Words,
) -> Vec<Difference> {
    let [before, after] = [old, new].map(|entry| secrets.taken_out_of(entry));
    let mut found = differences([&before, &after], words, &|markdown| markdown.into());
    if secrets.may_hold_old_words_of(new) {
        let texts = found.iter_mut().filter(|difference| difference.is_text);
        texts.flat_map(|text| &mut text.lost).for_each(|lost| *lost = HIDDEN.into());
    }
    if old.about.name != new.about.name && !secrets.has_name(&old.about.name) {
        found.insert(
            0,
            Difference {
                label: words.get("label.name").into(),
                lost: vec![old.about.name.to_string()],
                gained: vec![new.about.name.to_string()],
                is_text: false,
            },
        );
    }
    found
}

/// The nearest of the entry's ancestors, and then of its ruleset's layers, that was edited.
fn cause<'a>(entry: &'a Entry, before: Version<'a>, after: Version<'a>) -> Option<Cause<'a>> {
    let edited = |old: Option<&'a About>, new: &'a About| {
        let lines = |version: Version<'a>, about: &About| version.text(about.path.as_ref()).lines();
        old.is_none_or(|old| !lines(before, old).eq(lines(after, new)))
    };
    let (then, now) = (before.compendium, after.compendium);
    let lineage =
        successors(Some(entry), |entry| Some(now.entry(entry.extends.as_ref()?.as_str())?)).map(
            |entry| (&entry.id, then.entry(entry.id.as_str()).map(|old| &old.about), &entry.about),
        );
    let ruleset = |id: &Option<Id>| now.ruleset(id.as_ref()?.as_str());
    let layers =
        successors(ruleset(&entry.ruleset), |layer| ruleset(&layer.extends)).map(|layer| {
            (&layer.id, then.ruleset(layer.id.as_str()).map(|old| &old.about), &layer.about)
        });
    let (id, _, about) = lineage.chain(layers).find(|&(_, old, new)| edited(old, new))?;
    (*id != entry.id).then_some(Cause { id, name: &about.name })
}

impl<'a> Version<'a> {
    /// The text of the file at `path`. A built-in ruleset has no path, and its text is empty.
    pub fn text(self, path: Option<&ProjectPath>) -> &'a str {
        let file = path.and_then(|path| self.project.file(path));
        file.map_or("", |file| &self.project.source(file).text)
    }
}
