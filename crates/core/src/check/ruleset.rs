//! Checking a ruleset file: read, layer, and hand to its system.

use std::sync::Arc;

use super::checker::Job;
use super::kind::guess_form;
use crate::forms::{Family, System};
use crate::read::{Node, Reader, ScoreNames, require};
use crate::resolve::Parent;
use crate::ruleset::merge_form;
use crate::verdict::Waivers;
use crate::{About, Rule, Rules, Ruleset, crews, grunts, two_d20};

impl Job<'_> {
    pub fn ruleset(&mut self, tree: &Node) {
        let index = self.checker.index;
        let system = index.lineage(self.file).system;
        let form = system.map_or_else(
            || guess_form(tree, &System::ALL.map(System::ruleset_form)),
            System::ruleset_form,
        );
        let (source, linker) = (index.project.source(self.file), &self.linker);
        let reader = Reader {
            form,
            form_is_a_guess: system.is_none(),
            attributes: ScoreNames::Unknown,
            skills: ScoreNames::Unknown,
            source,
            document: tree,
            linker,
        };
        let own = reader.read(&mut self.findings);
        index.check_id(self.file, own.get("id"), self.anchor, &mut self.findings);
        if let Some(secret) = own.get("secret").filter(|_| own.is_set("secret")) {
            self.findings
                .add(Rule::InvalidValue, secret.span, "a ruleset can't be secret")
                .note("entries publish the names and texts that their ruleset gives them")
                .help("write a secret ability or weapon in the secret entry that has it");
        }
        if own.get("extends").is_none() && !self.file.is_built_in() && !own.is_invalid() {
            self.findings.add(Rule::MissingKey, self.anchor, "`extends` is missing").help("add `extends = \"2d20\"`, or `\"grunts\"`, `\"crews\"` or another ruleset of yours");
        }
        let ancestors = self
            .find_parent(&own, Some(Family::Ruleset))
            .then(|| self.parent.map_or(&[][..], |parent| &parent.layers));
        if let Some((system, ancestors)) = system
            .zip(ancestors)
            .filter(|(_, ancestors)| self.file.is_built_in() || !ancestors.is_empty())
        {
            self.layer(system, ancestors, &own);
        }
        self.finish(&Waivers::default(), true);
    }

    fn layer(&mut self, system: System, ancestors: &[Node], own: &Node) {
        let (index, form, findings) =
            (self.checker.index, system.ruleset_form(), &mut self.findings);
        let record = match (system, ancestors) {
            (_, []) => own.clone(),
            (System::TwoD20, _) => two_d20::layer(ancestors, own, findings),
            (_, [parent, ..]) => merge_form(form, parent, own, findings),
        };
        require(&record, form.keys(), self.anchor, findings);
        let mentions = self.linker.mentions(&record, findings);
        let rules = match system {
            System::TwoD20 => Rules::TwoD20(Box::new(two_d20::Rules::read(&record, findings))),
            System::Grunts => Rules::Grunts(Box::new(grunts::Rules::read(&record, findings))),
            System::Crews => Rules::Crews(Box::new(crews::Rules::read(&record, findings))),
        };
        let is_sound = !record.has_invalid()
            && findings
                .0
                .iter()
                .all(|finding| finding.rule.strictness() == crate::Strictness::Warning);
        let extends = if let Parent::File(parent) = index.lineage(self.file).parent {
            index.project.id(parent).cloned()
        } else {
            None
        };
        self.checked.ruleset = index.project.id(self.file).filter(|_| is_sound).map(|id| {
            Arc::new(Ruleset {
                id: id.clone(),
                extends,
                about: About::read(&record, &mentions, &self.linker),
                rules,
                record: record.clone(),
            })
        });
        self.checked.layers = std::iter::once(record).chain(ancestors.iter().cloned()).collect();
    }
}
