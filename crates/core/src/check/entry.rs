//! Checking an entry's file: read, merge with its parent, and hand to its system.

use std::sync::OnceLock;

use super::checker::Job;
use super::kind::Kind;
use crate::forms::{self, Family};
use crate::keys::{Form, Heredity, ScoreSet};
use crate::read::{Node, Reader, ScoreNames, require};
use crate::resolve::{Cast, Loadouts, Mentions, Parent, Variant, Wanted, bequest};
use crate::sheet::{Sheet, Stated};
use crate::two_d20;
use crate::verdict::Waivers;
use crate::{
    About, Block, Entry, Rule, Rules, Ruleset, Strictness, Text, crews, encounters, grunts, pages,
};

/// Everything that an entry's block is made from.
#[derive(Clone)]
pub(crate) struct Basis {
    pub record: Node,
    pub bent: Vec<Rule>,
    kind: Kind,
    bequest: OnceLock<Node>,
}

impl Basis {
    /// Its `kind`, and how that is printed.
    pub fn kind_words(&self) -> (Text, Text) {
        let (kind, name) = self.kind.family.unwrap_or(Family::Npc).words();
        self.kind
            .tier()
            .map_or((kind.into(), name.into()), |tier| (tier.kind.clone(), tier.kind_name.clone()))
    }

    pub fn ruleset(&self) -> Option<&Ruleset> {
        self.kind.ruleset.as_deref()
    }

    /// The tier of a 2d20 NPC.
    pub fn tier(&self) -> Option<&two_d20::Tier> {
        self.kind.tier()
    }

    /// The block of an entry that has a ruleset, with the Escalation options in `bought`.
    pub fn stat_block(&self, sheet: &mut Sheet, bought: &[Text]) -> Option<Block> {
        Some(match self.kind.rules()? {
            Rules::TwoD20(_) if !self.kind.is_npc() => return None,
            Rules::TwoD20(rules) => {
                Block::Npc(Box::new(two_d20::check(sheet, rules, self.kind.tier(), bought)?))
            }
            Rules::Grunts(rules) => Block::Grunts(Box::new(grunts::check(
                sheet,
                rules,
                self.kind.family == Some(Family::Squad),
            ))),
            Rules::Crews(rules) => Block::Crews(Box::new(crews::check(sheet, rules))),
        })
    }

    fn bequest(&self) -> &Node {
        self.bequest.get_or_init(|| bequest(&self.record, self.kind.form.keys()))
    }
}

impl Job<'_> {
    pub fn entry(&mut self, tree: &Node) {
        let index = self.checker.index;
        let kind = self.kind(tree);
        let (attributes, skills) =
            (kind.score_names(ScoreSet::Attributes), kind.score_names(ScoreSet::Skills));
        let source = index.project.source(self.file);
        let reader = Reader {
            form: kind.form,
            form_is_a_guess: kind.form_is_a_guess,
            attributes,
            skills,
            source,
            document: tree,
            linker: &self.linker,
        };
        let own = reader.read(&mut self.findings);
        index.check_id(self.file, own.get("id"), self.anchor, &mut self.findings);
        if let Some(name) = own.get("name") {
            index.check_name(self.file, name.span, &mut self.findings);
        }
        let waivers = Waivers::read(&own, &mut self.findings);

        let read_findings = self.findings.0.len();
        let record = self.merge(&kind, &own);
        self.require_keys(&kind, record.as_ref(), &own);
        let bent = self.bent_rules(&waivers);
        let basis = record.map(|record| Basis { record, bent, kind, bequest: OnceLock::new() });
        let block = basis.as_ref().and_then(|basis| self.block(basis));
        // Only waivers ask, and the answer takes a walk of the whole record.
        let is_complete = waivers.rules().next().is_some()
            && block.is_some()
            && basis.as_ref().is_some_and(|basis| !basis.record.has_invalid())
            && self.findings.0[read_findings..]
                .iter()
                .all(|finding| finding.rule.strictness() != Strictness::Fixed);
        let mentions = self
            .linker
            .mentions(basis.as_ref().map_or(&own, |basis| &basis.record), &mut self.findings);

        if let Some((basis, block)) =
            basis.as_ref().zip(block).filter(|_| self.checker.publish.is_some())
        {
            self.publish(basis, block, &waivers, mentions);
        }
        self.checked.basis = basis;
        self.finish(&waivers, is_complete);
    }

    /// The entry's own keys over its parent's. `None` if something that they rest on is broken.
    fn merge(&mut self, kind: &Kind, own: &Node) -> Option<Node> {
        let has_usable_parent = self.find_parent(own, kind.family);
        // A misspelt `ruleset` key would have chosen other tiers.
        if own.is_invalid() || own.get("ruleset").is_some_and(Node::is_invalid) {
            return None;
        }
        self.report_unknown_kind(kind);
        let bequest = match self.parent {
            _ if !has_usable_parent => return None,
            Some(parent) => {
                Some(parent.basis.as_ref().filter(|basis| !basis.kind.form_is_a_guess)?.bequest())
            }
            None => None,
        };
        let (attributes, skills) =
            (kind.score_names(ScoreSet::Attributes), kind.score_names(ScoreSet::Skills));
        let implied_skills = if let (ScoreNames::Listed(skills), true) = (skills, kind.is_npc()) {
            skills
        } else {
            &[]
        };
        Variant {
            form: kind.form,
            implied_skills,
            attributes,
            skills,
            findings: &mut self.findings,
        }
        .merge(bequest, own)
    }

    fn require_keys(&mut self, kind: &Kind, record: Option<&Node>, own: &Node) {
        // Without a parent's keys or a sure form, only what every entry must write itself can be missing.
        let keys = if kind.form_is_a_guess {
            &Form { groups: &[forms::COMMON], ..*kind.form }
        } else {
            kind.form
        };
        let keys = keys.keys().filter(|key| {
            record.is_some() || key.heredity == Heredity::Own || own.get(key.name).is_some()
        });
        require(record.unwrap_or(own), keys, self.anchor, &mut self.findings);
    }

    fn bent_rules(&self, waivers: &Waivers) -> Vec<Rule> {
        let mut bent: Vec<_> = match self.parent.and_then(|parent| parent.basis.as_ref()) {
            Some(parent) => parent.bent.clone(),
            None => self.checker.settings.softened().collect(),
        };
        bent.extend(waivers.rules());
        bent
    }

    fn block(&mut self, basis: &Basis) -> Option<Block> {
        let checker = self.checker;
        let document = checker.index.project.document(self.file);
        let mut sheet = Sheet {
            record: &basis.record,
            anchor: self.anchor,
            source: &document.source,
            explains: checker.publish.is_some(),
            bent: &basis.bent,
            stated: &mut Stated::default(),
            findings: &mut self.findings,
        };
        match basis.kind.family {
            Some(Family::Page) => Some(Block::Pages {
                entries: pages::listed_entries(
                    basis.record.items_of("entries"),
                    &self.linker,
                    sheet.findings,
                ),
            }),
            Some(Family::Encounter) => {
                let mut cast = Cast::new(checker, self.file);
                let encounter = encounters::check(&mut sheet, &mut cast);
                let is_whole = cast.is_whole;
                self.report()
                    .rests_on
                    .extend(cast.files.into_iter().filter(|_| checker.publish.is_some()));
                is_whole.then(|| Block::Encounters(Box::new(encounter)))
            }
            _ if basis.kind.is_foreign => None,
            _ => {
                let mut block = basis.stat_block(&mut sheet, &[])?;
                if let (Block::Npc(npc), true) = (&mut block, sheet.explains) {
                    npc.loadouts = Loadouts::of(npc, basis, document);
                }
                Some(block)
            }
        }
    }

    fn publish(
        &mut self,
        basis: &Basis,
        block: Block,
        waivers: &Waivers,
        mentions: Mentions,
    ) -> Option<()> {
        let index = self.checker.index;
        let lineage = index.lineage(self.file);
        let (kind, kind_name) = basis.kind_words();
        let entry = Entry {
            id: index.project.id(self.file)?.clone(),
            kind,
            kind_name,
            ruleset: basis.kind.ruleset.as_ref().map(|ruleset| ruleset.id.clone()),
            extends: match lineage.parent {
                Parent::File(parent) if self.linker.is_visible(parent) => {
                    index.project.id(parent).cloned()
                }
                _ => None,
            },
            secret: lineage.secret,
            waivers: waivers.published(self.linker.audience),
            about: About::read(&basis.record, &mentions, &self.linker),
            block,
        };
        self.report().mentions = mentions.files;
        if let Block::Pages { entries } = &entry.block {
            self.report()
                .mentions
                .extend(entries.iter().filter_map(|id| index.find(id.as_str(), Wanted::Entry)));
        }
        self.report().entry = Some(entry.into());
        Some(())
    }
}
