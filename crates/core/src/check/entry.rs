//! Checking an entry's file: read, merge with its parent, and hand to its system.

use std::sync::{Arc, OnceLock};

use super::checker::Job;
use crate::forms::{self, Family};
use crate::keys::{Form, Heredity, ScoreSet};
use crate::read::{Node, Reader, ScoreNames, require};
use crate::resolve::{Cast, Mentions, Parent, Variant, Wanted, bequest, loadouts};
use crate::sheet::Sheet;
use crate::two_d20::{self, Tier};
use crate::verdict::Waivers;
use crate::wording::{listed, quoted};
use crate::{
    About, Block, Entry, Rule, Rules, Ruleset, Strictness, Text, crews, encounters, grunts, names,
    pages,
};

/// Everything that an entry's block is made from.
pub(crate) struct Basis {
    pub record: Node,
    pub bent: Vec<Rule>,
    kind: Kind,
    bequest: OnceLock<Node>,
}

/// What an entry's `kind` and `ruleset` come to.
struct Kind {
    /// `None` if the kind is unreadable, or no tier of the ruleset.
    family: Option<Family>,
    tier: Option<Text>,
    /// `None` if it needs none, or it can't be had.
    ruleset: Option<Arc<Ruleset>>,
    form: &'static Form,
    form_is_a_guess: bool,
    /// Its kind and several of its scores are unknown, so it was written for another ruleset.
    is_foreign: bool,
}

/// The form that has the most of the file's keys, and of equals the first.
pub(super) fn guess_form(tree: &Node, forms: &[&'static Form]) -> &'static Form {
    let strangers = |form: &Form| {
        tree.fields()
            .iter()
            .take(crate::limits::LIST_ITEMS)
            .filter(|field| form.key(&field.key).is_none())
            .count()
    };
    forms.iter().copied().min_by_key(|form| strangers(form)).unwrap_or(&two_d20::NPC)
}

impl Kind {
    fn rules(&self) -> Option<&Rules> {
        self.ruleset.as_ref().map(|ruleset| &ruleset.rules)
    }

    fn tier(&self) -> Option<&Tier> {
        let Some(Rules::TwoD20(rules)) = self.rules() else { return None };
        rules.tiers.get(self.tier.as_ref()?)
    }

    fn score_names(&self, set: ScoreSet) -> ScoreNames<'_> {
        match self.rules() {
            Some(Rules::TwoD20(_)) if self.is_foreign => ScoreNames::Unknown,
            Some(Rules::TwoD20(rules)) if self.is_npc() => ScoreNames::Listed(rules.scores.of(set)),
            Some(Rules::Grunts(rules)) if set == ScoreSet::Skills => {
                rules.skills.as_deref().map_or(ScoreNames::Open, ScoreNames::Listed)
            }
            _ => ScoreNames::Unknown,
        }
    }

    fn is_npc(&self) -> bool {
        self.tier.is_some() || std::ptr::eq(self.form, &two_d20::NPC)
    }
}

impl Basis {
    /// Its `kind`, and how that is printed.
    pub fn kind_words(&self) -> (Text, Text) {
        let (kind, name) = self.kind.family.unwrap_or(Family::Npc).words();
        self.kind
            .tier()
            .map_or((kind.into(), name.into()), |tier| (tier.kind.clone(), tier.kind_name.clone()))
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
        let waivers = Waivers::read(&own, &mut self.findings);

        let read_findings = self.findings.0.len();
        let record = self.merge(&kind, &own);
        self.require_keys(&kind, record.as_ref(), &own);
        let bent = self.bent_rules(&waivers);
        let basis = record.map(|record| Basis { record, bent, kind, bequest: OnceLock::new() });
        let block = basis.as_ref().and_then(|basis| self.block(basis));
        let is_complete = block.is_some()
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

    fn kind(&mut self, tree: &Node) -> Kind {
        let (checker, file) = (self.checker, self.file);
        let lineage = checker.index.lineage(file);
        let system = lineage.family.and_then(Family::system);
        let ruleset = match lineage
            .ruleset
            .filter(|node| node.as_text().is_none_or(|id| !id.trim().is_empty()))
        {
            Some(node) => checker.index.ruleset(node, system, file, &mut self.findings),
            None => system
                .filter(|_| lineage.ruleset.is_none())
                .and_then(|system| checker.settings.rulesets[system as usize]),
        };
        self.report().rests_on.extend(ruleset);
        let ruleset = ruleset
            .filter(|_| system.is_some())
            .and_then(|file| checker.shared(file).ruleset.clone());
        let mut kind = Kind {
            family: lineage.family,
            tier: None,
            ruleset,
            form: &two_d20::NPC,
            form_is_a_guess: false,
            is_foreign: false,
        };
        if let (Some(Rules::TwoD20(rules)), Some(node)) =
            (kind.ruleset.as_ref().map(|ruleset| &ruleset.rules), lineage.kind)
        {
            let tier = node.as_text().and_then(|typed| rules.tiers.get(typed.trim()));
            kind.tier = tier.map(|tier| tier.kind.clone());
            kind.form = tier.map_or(&two_d20::NPC, Tier::form);
            kind.family = tier.map(|_| Family::Npc);
            kind.is_foreign = tier.is_none() && rules.scores.strangers_in(tree) > 1;
        }
        match kind.family.and_then(Family::form) {
            Some(form) => kind.form = form,
            None if kind.tier.is_none() => {
                (kind.form, kind.form_is_a_guess) = (guess_form(tree, forms::ALL), true)
            }
            None => {}
        }
        kind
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

    fn report_unknown_kind(&mut self, kind: &Kind) {
        let (index, file) = (self.checker.index, self.file);
        let lineage = index.lineage(file);
        let (Some(Rules::TwoD20(rules)), None, Some(node)) =
            (kind.rules(), kind.family, lineage.kind)
        else {
            return;
        };
        let header = &index.project.document(file).header;
        let is_the_parents = header.kind.is_none() && header.ruleset.is_none();
        let Some(typed) = node.as_text().filter(|_| !is_the_parents) else { return };
        let kinds = rules.tiers.names().chain(Family::KINDS.map(|(kind, ..)| kind));
        let choices = listed(kinds.clone().map(quoted), "or");
        let message = format!("{} is not a kind of entry", quoted(typed));
        let finding = self.findings.add(Rule::InvalidValue, node.span, message);
        finding
            .help(format!("write {choices}, or name the `ruleset` that has this tier"))
            .suggest(names::nearest(typed, kinds).filter(|_| !kind.is_foreign));
        rules.explain_drops(finding);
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
        let source = checker.index.project.source(self.file);
        let mut sheet = Sheet {
            record: &basis.record,
            anchor: self.anchor,
            source,
            explains: checker.publish.is_some(),
            bent: &basis.bent,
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
                    npc.loadouts = loadouts(npc, basis, source);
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
            waivers: waivers.published(),
            about: About::read(&basis.record, &mentions, &self.linker),
            block,
        };
        self.report().mentions = mentions.files;
        if let Block::Pages { entries } = &entry.block {
            self.report()
                .mentions
                .extend(entries.iter().filter_map(|id| index.find(id.as_str(), Wanted::Entry)));
        }
        self.report().entry = Some(Box::new(entry));
        Some(())
    }
}
