//! Writing a new entry: commented, and legal under the project's own rulesets.

mod dealer;
mod npc;
mod others;

use self::dealer::Dealer;
use self::npc::NewNpc;
use super::trial;
use crate::base::wording::{listed, quoted, with_article};
use crate::base::{FileId, ReadFile, Text, names};
use crate::check::{Compendium, Entry, Outcome, Request, check};
use crate::diagnostic::Findings;
use crate::project::{Audience, Index, Project, Wanted};
use crate::syntax::TomlWriter;
use crate::systems::{Block, Family, Rules, Ruleset, System};

/// The entry that a writer asked for.
#[derive(Clone, Copy, Debug)]
pub struct Order<'a> {
    pub kind: &'a str,
    pub name: &'a str,
    pub extends: Option<&'a str>,
    /// Another ruleset than the parent's or the project's.
    pub ruleset: Option<&'a str>,
    /// Deals the scores at random.
    pub seed: Option<u64>,
}

#[derive(Debug)]
pub enum Refusal {
    /// What is wrong with the order.
    Order(String),
    /// What the entry would rest on has errors.
    Errors(Box<Outcome>),
}

/// The text of the entry.
pub fn write(project: &Project, read: &ReadFile, order: Order) -> Result<String, Refusal> {
    let desk = Desk { index: Index::new(project), read, order, family: Family::of(order.kind) };
    let mut text = TomlWriter::default();
    text.key("name", order.name);
    match desk.family {
        Family::Ruleset => desk.write_ruleset(&mut text)?,
        _ => desk.write_entry(&mut text)?,
    }
    Ok(text.finish())
}

struct Desk<'a> {
    index: Index<'a>,
    read: &'a ReadFile<'a>,
    order: Order<'a>,
    family: Family,
}

impl Desk<'_> {
    fn write_ruleset(&self, text: &mut TomlWriter) -> Result<(), Refusal> {
        let parent = self.ruleset(self.find(
            self.order.extends.or(self.order.ruleset).unwrap_or(System::TwoD20.id()),
            Wanted::Ruleset,
        )?)?;
        text.key("kind", "ruleset").key("extends", parent.id.as_str()).gap();
        text.comment(format_args!("`bestiary show {}` prints all that this inherits.", parent.id));
        others::ruleset(text, &parent.rules);
        Ok(())
    }

    fn write_entry(&self, text: &mut TomlWriter) -> Result<(), Refusal> {
        let parent = self.order.extends.map(|id| self.parent(id)).transpose()?;
        let parent = parent.as_deref();
        let mut dealer = Dealer::new(self.order.seed);
        let Some(system) = self.family.system() else {
            introduce(text, self.family.words().0, parent, None);
            match (self.family, parent) {
                (_, Some(_)) => {}
                (Family::Page, None) => others::page(text),
                (_, None) => others::encounter(text),
            }
            return Ok(());
        };
        let usual = match parent.and_then(|parent| parent.ruleset.as_ref()) {
            Some(id) => self.find(id.as_str(), Wanted::Ruleset)?,
            None => self.default_ruleset(system)?,
        };
        let chosen = self.choose_ruleset(usual, system)?;
        let ruleset = self.ruleset(chosen)?;
        let named = (chosen != usual).then_some(&*ruleset);
        let same_kind = parent
            .is_some_and(|parent| names::same(&parent.kind, self.order.kind) && named.is_none());
        match &ruleset.rules {
            Rules::TwoD20(rules) => {
                let tier = rules
                    .tiers
                    .get(self.order.kind)
                    .ok_or_else(|| self.unknown_kind(rules.tiers.names()))?;
                introduce(text, &tier.kind, parent, named);
                let npc = NewNpc { rules, tier, dealer, text };
                match parent.map(|parent| &parent.block) {
                    Some(Block::Npc(parent)) => npc.variant(parent, same_kind),
                    _ => npc.fresh(self.order.name),
                }
            }
            Rules::Grunts(rules) => {
                introduce(text, self.family.words().0, parent, named);
                match parent {
                    None => others::unit(text, rules, self.family == Family::Squad, &mut dealer),
                    Some(_) if same_kind && !dealer.is_random() => {}
                    Some(_) => {
                        others::strength(text, rules, self.family == Family::Squad, &mut dealer)
                    }
                }
            }
            Rules::Crews(rules) => {
                introduce(text, self.family.words().0, parent, named);
                if parent.is_none() {
                    others::crew(text, rules, &mut dealer);
                }
            }
        }
        Ok(())
    }

    fn parent(&self, id: &str) -> Result<std::sync::Arc<Entry>, Refusal> {
        let file = self.find(id, Wanted::Entry)?;
        let (compendium, shown) = (self.checked(&[file])?, self.index.shown(file));
        let family = self.index.lineage(file).family().unwrap_or(Family::Npc);
        let entry = self.index.project.id(file).and_then(|id| compendium.entry(id.as_str()));
        entry.filter(|_| self.family.can_extend(family)).cloned().ok_or_else(|| {
            let [this, that] = [self.family, family].map(|family| with_article(family.words().1));
            Refusal::Order(format!("{this} can't extend {shown}, which is {that}"))
        })
    }

    /// The one that was asked for. Failing that, a tier that the usual one lacks is looked for in the others.
    fn choose_ruleset(&self, usual: FileId, system: System) -> Result<FileId, Refusal> {
        let fits = |file: &FileId| {
            self.index.is_ruleset(*file) && self.index.lineage(*file).system() == Some(system)
        };
        if let Some(id) = self.order.ruleset {
            let wrong =
                || Refusal::Order(format!("{} is not a ruleset for `{}`", quoted(id), system.id()));
            return Some(self.find(id, Wanted::Ruleset)?).filter(fits).ok_or_else(wrong);
        }
        let has_kind = |file: &FileId| match self.ruleset(*file).as_deref() {
            Ok(Ruleset { rules: Rules::TwoD20(rules), .. }) => {
                rules.tiers.get(self.order.kind).is_some()
            }
            other => other.is_ok() || *file == usual,
        };
        Ok([usual]
            .into_iter()
            .chain(self.index.project.files().filter(fits))
            .find(has_kind)
            .unwrap_or(usual))
    }

    fn default_ruleset(&self, system: System) -> Result<FileId, Refusal> {
        // A wrong setting is an error of `bestiary.toml`, which every check reports.
        self.checked(&[])?;
        let chosen = trial::default_ruleset_file(self.index.project, system);
        Ok(chosen.unwrap_or(system.file()))
    }

    fn ruleset(&self, file: FileId) -> Result<std::sync::Arc<Ruleset>, Refusal> {
        let id = self.index.project.id(file).filter(|_| self.index.is_ruleset(file));
        let found =
            self.checked(&[file])?.rulesets.into_iter().find(|ruleset| Some(&ruleset.id) == id);
        found.ok_or_else(|| Refusal::Order(format!("{} is not a ruleset", self.index.shown(file))))
    }

    fn find(&self, id: &str, wanted: Wanted) -> Result<FileId, Refusal> {
        match self.index.find(id, wanted) {
            Some(file) if self.index.is_draft(file) => {
                Err(Refusal::Order(format!("{} is only a draft; finish it first", quoted(id))))
            }
            Some(file) => Ok(file),
            None => {
                let mut findings = Findings::default();
                let (finding, meant) = self.index.unknown(
                    id,
                    wanted,
                    crate::base::Span::new(System::TwoD20.file(), 0..0),
                    &mut findings,
                );
                let finding = finding.suggest(meant);
                Err(Refusal::Order(format!(
                    "{}; {}",
                    finding.message,
                    finding.help.as_deref().unwrap_or_default()
                )))
            }
        }
    }

    fn checked(&self, only: &[FileId]) -> Result<Compendium, Refusal> {
        let mut outcome = check(
            self.index.project,
            &Request { only: Some(only), publish: Some(Audience::Gm), read: self.read },
        );
        outcome.compendium.take().ok_or_else(|| Refusal::Errors(Box::new(outcome)))
    }

    fn unknown_kind<'t>(&self, tiers: impl Iterator<Item = &'t str>) -> Refusal {
        let kinds: Vec<_> = tiers.chain(Family::KINDS.map(|(kind, ..)| kind)).collect();
        let hint = match names::nearest(self.order.kind, kinds.iter().copied()) {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => format!("the kinds are {}", listed(kinds, "and")),
        };
        Refusal::Order(format!("there is no kind called {}; {hint}", quoted(self.order.kind)))
    }
}

/// The keys that every entry opens with, after its name.
fn introduce(text: &mut TomlWriter, kind: &str, parent: Option<&Entry>, ruleset: Option<&Ruleset>) {
    text.key("kind", kind);
    if let Some(ruleset) = ruleset {
        text.key("ruleset", ruleset.id.as_str());
    }
    if let Some(parent) = parent {
        text.comment("It has everything that its parent has, except for what is written here.");
        text.key("extends", parent.id.as_str());
    }
    text.example("description", "Markdown. [[an-id]] links to another entry.");
    text.example("gm_notes", "Published only by `build --gm`.").gap();
}

/// Returns names for the writer to replace, such as "Focus 1", that differ from those `taken`.
fn placeholders(noun: &str, count: usize, taken: &[Text]) -> Vec<Text> {
    let numbered = (taken.len() + 1..).map(|number| Text::from(format!("{noun} {number}")));
    let is_free = |name: &Text| !taken.iter().any(|other| names::same(name, other));
    numbered.filter(is_free).take(count).collect()
}
