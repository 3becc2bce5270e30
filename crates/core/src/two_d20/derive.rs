//! Working out an NPC's numbers, with the arithmetic that shows how.

use std::fmt::Display;

use super::abilities::{Abilities, Held};
use super::scores::Input;
use super::{AttackType, Formula, Rules};
use crate::diagnostic::Findings;
use crate::read::Node;
use crate::sheet::Sheet;
use crate::wording::quoted;
use crate::{Diagnostic, Related, Rule, Span, Text};

/// Everything that derived numbers are made from.
pub(super) struct Inputs<'r> {
    pub rules: &'r Rules,
    pub scores: Vec<Input>,
    pub abilities: Abilities<'r>,
    name: Text,
}

/// A derived number, built up term by term.
pub(super) struct Sum {
    /// `None` once a term is unknown.
    pub value: Option<i32>,
    /// Whether to keep the terms as text, which is most of the cost.
    explains: bool,
    terms: Vec<String>,
    sources: Vec<Related>,
}

impl Sum {
    pub fn new(explains: bool) -> Self {
        Self { value: Some(0), explains, terms: Vec::new(), sources: Vec::new() }
    }

    /// Adds a term that is shown as `label` and its value.
    pub fn add(&mut self, label: impl Display, value: i32, span: Option<Span>) {
        self.add_written(Some(value), || format!("{label} {value}"));
        if let Some(span) = span.filter(|_| self.explains) {
            self.sources.push(Related { span, label: format!("{label} {value}") });
        }
    }

    fn add_written(&mut self, value: Option<i32>, written: impl FnOnce() -> String) {
        self.value = self.value.zip(value).map(|(sum, value)| sum + value);
        if self.explains && self.value.is_some() {
            self.terms.push(written());
        }
    }

    pub fn working(&self) -> String {
        let total = self.value.unwrap_or(0).to_string();
        match &self.terms[..] {
            _ if !self.explains || self.value.is_none() => String::new(),
            [] => total,
            [only] if *only == total => total,
            terms => [&terms.join(" + "), " = ", &total].concat(),
        }
    }

    pub fn describe(self, finding: &mut Diagnostic) {
        finding.label(if self.terms.is_empty() {
            "nothing that it has adds to this".into()
        } else {
            self.working()
        });
        finding.related.extend(self.sources);
    }
}

/// A number as it is published, and its arithmetic.
pub(super) struct Derived {
    pub value: i32,
    pub working: String,
}

/// Works a number out with `build`, and checks it against the `stated` one.
pub(super) fn settle(
    sheet: &mut Sheet,
    rule: Rule,
    what: impl Display,
    stated: Option<&Node>,
    build: impl Fn(&mut Sum, &mut Findings),
) -> Derived {
    let mut sum = Sum::new(sheet.explains);
    build(&mut sum, sheet.findings);
    let mut working = sum.working();
    let written = stated.and_then(Node::as_number);
    if let Some(written) =
        written.filter(|&written| sum.value.is_some_and(|derived| derived != written))
    {
        let mut explained = Sum::new(true);
        build(&mut explained, &mut Findings::default());
        sheet.stated(rule, &what.to_string(), stated, sum.value, |finding| {
            explained.describe(finding)
        });
        working = format!("{written} as written; the rules give {working}");
    }
    Derived { value: written.or(sum.value).unwrap_or(0), working }
}

impl<'r> Inputs<'r> {
    pub fn new(
        sheet: &mut Sheet,
        rules: &'r Rules,
        mut scores: Vec<Input>,
        abilities: Abilities<'r>,
    ) -> Self {
        for (score, attribute) in scores.iter_mut().zip(&rules.scores.attributes) {
            score.extraordinary = abilities.extraordinary(attribute);
        }
        let mut inputs =
            Self { rules, scores, abilities, name: sheet.record.text("name").unwrap_or_default() };
        for place in 0..inputs.abilities.held.len() {
            let held = &inputs.abilities.held[place];
            let x = held.ability.rating.unwrap_or(0);
            let granted = held.grants.iter().filter_map(|(&key, formula)| {
                Some((
                    key,
                    formula.evaluate(
                        |score| inputs.score(score),
                        x,
                        || quoted(&inputs.name),
                        sheet.findings,
                    )?,
                ))
            });
            inputs.abilities.held[place].ability.grants = granted.collect();
        }
        inputs
    }

    /// A score as formulas see it, with its Extraordinary points.
    fn score(&self, score: usize) -> Option<i32> {
        let input = self.scores.get(score)?;
        Some(input.value? + input.extraordinary)
    }

    fn written(&self, score: usize) -> String {
        let (name, input) = (self.rules.scores.name(score), self.scores[score]);
        match (input.value.unwrap_or(0), input.extraordinary) {
            (value, 0) => format!("{name} {value}"),
            (value, points) => format!("({name} {value} + {points} Extraordinary)"),
        }
    }

    /// Adds one of the ruleset's formulas. For an attack's damage, stand-in scores apply.
    pub fn add_formula(
        &self,
        sum: &mut Sum,
        formula: &Formula,
        attack: Option<AttackType>,
        findings: &mut Findings,
    ) {
        let usable = |score: usize| {
            let stand_ins = self
                .abilities
                .active()
                .filter_map(|held| held.rule)
                .flat_map(|rule| &rule.stand_ins);
            let stand_ins = stand_ins.filter(move |other| {
                other.for_damage && Some(other.attack) == attack && other.replaces == score
            });
            std::iter::once(score).chain(stand_ins.map(|other| other.score))
        };
        let best =
            |score| usable(score).try_fold(0, |best, score| Some(self.score(score)?.max(best)));
        let value = formula.evaluate(best, 0, || quoted(&self.name), findings);
        let written = |score, _: &str| match &usable(score)
            .map(|score| self.written(score))
            .collect::<Vec<_>>()[..]
        {
            [only] => only.clone(),
            several => format!("max({})", several.join(", ")),
        };
        sum.add_written(value, || formula.written(written, ""));
        if sum.explains {
            for score in formula.scores().flat_map(usable) {
                let span = self
                    .scores
                    .get(score)
                    .and_then(|input| input.span)
                    .filter(|&span| sum.sources.iter().all(|source| source.span != span));
                sum.sources.extend(span.map(|span| Related { span, label: self.written(score) }));
            }
            sum.sources
                .push(Related { span: formula.span(), label: "the ruleset's formula".into() });
        }
    }

    /// Adds what the abilities in effect grant under this key.
    pub fn add_grants(&self, sum: &mut Sum, grant: &str) {
        if self.abilities.leave_doubt(grant) {
            sum.value = None;
        }
        for held in self.abilities.active() {
            let Some(formula) = held.grants.get(grant) else { continue };
            let value = held.ability.grants.get(grant).copied();
            sum.add_written(value, || self.written_grant(held, formula));
            if let Some(value) = value.filter(|_| sum.explains) {
                sum.sources.push(Related { span: held.span, label: format!("adds {value}") });
            }
        }
    }

    /// "Brutal 1" where the rating is the whole grant, and otherwise "Survive 3 (Courageous)".
    fn written_grant(&self, held: &Held, formula: &Formula) -> String {
        if formula.uses_x() && !formula.is_compound() {
            return held.ability.name.to_string();
        }
        let x = held.ability.rating.unwrap_or(0).to_string();
        format!("{} ({})", formula.written(|score, _| self.written(score), &x), held.ability.name)
    }

    /// The total of a grant that no formula or stated value goes with.
    pub fn granted(&self, grant: &str) -> i32 {
        self.abilities.active().filter_map(|held| held.ability.grants.get(grant)).sum()
    }

    /// Adds the dice that the NPC brings to any attack of this type.
    pub fn add_damage(&self, sum: &mut Sum, attack: AttackType, findings: &mut Findings) {
        match self.rules.damage.get(attack) {
            Some(formula) => self.add_formula(sum, formula, Some(attack), findings),
            None => {
                sum.value = None;
                let of = attack.name();
                findings
                    .add(
                        Rule::MissingKey,
                        self.rules.scores_span,
                        format!(
                            "this ruleset has no formula for {of} damage, which {} needs",
                            quoted(&self.name)
                        ),
                    )
                    .subject(of)
                    .label("the inherited one named a score that these replace")
                    .help(format!("add `{of} = \"…\"` under `[damage]`; `{of} = 0` adds no dice"));
            }
        }
        self.add_grants(sum, attack.grant());
    }
}
