//! Working out what an entry is: its kind, its ruleset, and so which keys it may have.

use std::sync::Arc;

use super::checker::Job;
use crate::forms::{self, Family};
use crate::keys::{Form, ScoreSet};
use crate::read::{Node, ScoreNames};
use crate::two_d20::{self, Tier};
use crate::wording::{listed, quoted};
use crate::{Rule, Rules, Ruleset, Text, names};

/// What an entry's `kind` and `ruleset` come to.
#[derive(Clone)]
pub(super) struct Kind {
    /// `None` if the kind is unreadable, or no tier of the ruleset.
    pub family: Option<Family>,
    pub tier: Option<Text>,
    /// `None` if it needs none, or it can't be had.
    pub ruleset: Option<Arc<Ruleset>>,
    pub form: &'static Form,
    pub form_is_a_guess: bool,
    /// Its kind and several of its scores are unknown, so it was written for another ruleset.
    pub is_foreign: bool,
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
    pub fn rules(&self) -> Option<&Rules> {
        self.ruleset.as_ref().map(|ruleset| &ruleset.rules)
    }

    pub fn tier(&self) -> Option<&Tier> {
        let Some(Rules::TwoD20(rules)) = self.rules() else { return None };
        rules.tiers.get(self.tier.as_ref()?)
    }

    pub fn score_names(&self, set: ScoreSet) -> ScoreNames<'_> {
        match self.rules() {
            Some(Rules::TwoD20(_)) if self.is_foreign => ScoreNames::Unknown,
            Some(Rules::TwoD20(rules)) if self.is_npc() => ScoreNames::Listed(rules.scores.of(set)),
            Some(Rules::Grunts(rules)) if set == ScoreSet::Skills => {
                rules.skills.as_deref().map_or(ScoreNames::Open, ScoreNames::Listed)
            }
            _ => ScoreNames::Unknown,
        }
    }

    pub fn is_npc(&self) -> bool {
        self.tier.is_some() || std::ptr::eq(self.form, &two_d20::NPC)
    }
}

impl Job<'_> {
    pub fn kind(&mut self, tree: &Node) -> Kind {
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

    pub fn report_unknown_kind(&mut self, kind: &Kind) {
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
}
