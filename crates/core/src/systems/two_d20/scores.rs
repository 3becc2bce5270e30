//! This module checks an NPC's attributes and skills against its tier's array or budget.

use super::{Budget, Tables, Tier};
use crate::base::wording::{counted, listed, with_article};
use crate::base::{Span, Text};
use crate::diagnostic::{Diagnostic, Edit, Fix, Rule};
use crate::schema::ScoreSet;
use crate::syntax::{Node, edits};
use crate::systems::shared::CheckContext;

/// This is one of an NPC's scores, as formulas take it in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Input {
    /// This is `None` if it is missing or unreadable.
    pub value: Option<i32>,
    pub extraordinary: i32,
    /// This is `None` for a skill that is left out.
    pub span: Option<Span>,
}

pub(super) fn read(context: &mut CheckContext, tables: &Tables, tier: Option<&Tier>) -> Vec<Input> {
    let mut inputs = Vec::with_capacity(tables.scores.keys.len());
    for set in [ScoreSet::Attributes, ScoreSet::Skills] {
        let (names, table) = (tables.scores.of(set), context.record.get(set.key()));
        let budget = tier
            .map(|tier| if set == ScoreSet::Attributes { &tier.attributes } else { &tier.skills });
        let left_out = match table {
            Some(table) => (set == ScoreSet::Skills && !table.is_invalid()).then_some(0),
            None if set == ScoreSet::Attributes => None,
            None => no_skills(context, names.len(), budget),
        };
        let start = inputs.len();
        inputs.extend(names.iter().map(|name| {
            let node = table.and_then(|table| table.get(name));
            Input {
                value: node.map_or(left_out, Node::as_number),
                extraordinary: 0,
                span: node.map(|node| node.span),
            }
        }));
        let Some(table) = table.filter(|table| !table.is_invalid()) else { continue };
        let scores = ScoreTable { set, table, names, inputs: &inputs[start..] };
        if left_out.is_none() {
            scores.require_all(context);
        }
        if let Some((tier, budget)) = tier.zip(budget) {
            scores.check(budget, tier, context);
        }
    }
    inputs
}

/// Without `skills` every skill is 0, unless the tier has points to hand out.
fn no_skills(context: &mut CheckContext, count: usize, budget: Option<&Budget>) -> Option<i32> {
    let budget = budget?;
    if budget.repair(&vec![0; count]).iter().all(|&skill| skill == 0) {
        return Some(0);
    }
    context
        .findings
        .add(Rule::MissingKey, context.anchor, "`skills` is missing")
        .subject("skills")
        .help(format!("add `skills = {{ … }}` with {budget}"));
    None
}

struct ScoreTable<'a> {
    set: ScoreSet,
    table: &'a Node,
    names: &'a [Text],
    inputs: &'a [Input],
}

impl ScoreTable<'_> {
    fn require_all(&self, context: &mut CheckContext) {
        let missing: Vec<_> = self
            .names
            .iter()
            .zip(self.inputs)
            .filter(|(_, input)| input.span.is_none())
            .map(|(name, _)| name)
            .collect();
        if let Some(first) = missing.first() {
            let message =
                format!("`{}` has no score for {}", self.set.key(), listed(&missing, "or"));
            let example = format!(
                "every attribute needs one, as in `{} = 8`",
                edits::key(&first.to_lowercase())
            );
            context
                .findings
                .add(Rule::MissingKey, self.table.span, &message)
                .subject(message)
                .help(example);
        }
    }

    fn check(&self, budget: &Budget, tier: &Tier, context: &mut CheckContext) {
        let Some(scores) = self.inputs.iter().map(|input| input.value).collect::<Option<Vec<_>>>()
        else {
            return;
        };
        let legal = budget.repair(&scores);
        if legal == scores {
            return;
        }
        let rule = match (self.set, budget.array.is_some()) {
            (ScoreSet::Attributes, true) => Rule::AttributeArray,
            (ScoreSet::Attributes, false) => Rule::AttributePoints,
            (ScoreSet::Skills, true) => Rule::SkillSpread,
            (ScoreSet::Skills, false) => Rule::SkillPoints,
        };
        let changes: Vec<_> = (0..scores.len())
            .filter(|&place| scores[place] != legal[place])
            .map(|place| (place, scores[place], legal[place]))
            .collect();
        let steps = listed(
            changes
                .iter()
                .map(|&(place, from, to)| format!("{} from {from} to {to}", self.names[place])),
            "and",
        );
        let fix =
            self.edits(&changes, context).map(|edits| Fix::guess(format!("change {steps}"), edits));
        let message =
            format!("{}'s {} are {budget}", with_article(&tier.english_name), self.set.key());
        let finding = context.findings.add(rule, self.table.span, message);
        finding.label(summary(budget, &scores)).subject(format!("{scores:?}")).fix(fix);
        finding.help(format!(
            "{} it legal: {steps}",
            counted(changes.len(), "change makes", "changes make")
        ));
        self.point_at(&changes, budget, finding);
    }

    fn point_at(&self, changes: &[(usize, i32, i32)], budget: &Budget, finding: &mut Diagnostic) {
        // An `adjust` of every score gives them all one span, where a label for each would mislead.
        let is_its_own =
            |span: &Span| self.inputs.iter().filter(|input| input.span == Some(*span)).count() == 1;
        for &(place, from, to) in changes.iter().take(12) {
            if let Some(span) = self.inputs[place].span.filter(is_its_own) {
                finding.related(span, format!("{} {from} could be {to}", self.names[place]));
            }
        }
        finding.breaks(budget.each.span);
    }

    /// Returns edits that make the changes: in the variant's `adjust` if it has one, or else in its
    /// own scores.
    fn edits(&self, changes: &[(usize, i32, i32)], context: &CheckContext) -> Option<Vec<Edit>> {
        let key = self.set.key();
        let changing = |verb| context.record.get(verb)?.get(key);
        let pair = |place: usize, number| {
            format!("{} = {number}", edits::key(&self.names[place].to_lowercase()))
        };
        let adjustments = changing("adjust");
        if let Some((node, by)) = adjustments.and_then(|node| Some((node, node.as_number()?))) {
            let extra = |place| {
                changes.iter().find(|change| change.0 == place).map_or(0, |(_, from, to)| to - from)
            };
            let each: Vec<_> =
                (0..self.names.len()).map(|place| pair(place, by + extra(place))).collect();
            return Some(vec![Edit::new(node.span, format!("{{ {} }}", each.join(", ")))]);
        }
        let table = adjustments.or(changing("add")).unwrap_or(self.table);
        let is_own = |span: Span| span.file == context.anchor.file;
        let (mut rewritten, mut added) = (Vec::new(), Vec::new());
        for &(place, from, to) in changes {
            let written = table.get(&self.names[place]).filter(|node| is_own(node.span));
            let number = match adjustments {
                Some(_) => written.and_then(Node::as_number).unwrap_or(0) + to - from,
                None => to,
            };
            match written {
                Some(node) => rewritten.push(Edit::new(node.span, number.to_string())),
                None => added.push(pair(place, number)),
            }
        }
        if !is_own(table.span) {
            let line = format!("{key} = {{ {} }}", added.join(", "));
            rewritten.push(edits::add_lines(context.source, context.anchor, "", &[line]));
        } else if !added.is_empty() {
            // What `remove` leaves has the span of its list, where no score can be added.
            let is_removal = changing("remove").is_some_and(|removal| removal.span == table.span);
            rewritten
                .push(edits::add_fields(context.source, table, &added).filter(|_| !is_removal)?);
        }
        Some(rewritten)
    }
}

fn summary(budget: &Budget, scores: &[i32]) -> String {
    let mut sorted = scores.to_vec();
    sorted.sort_unstable();
    let written = |scores: &[i32], between| {
        scores.iter().map(i32::to_string).collect::<Vec<_>>().join(between)
    };
    let total: i32 = scores.iter().sum();
    match budget.total {
        Some(wanted) if wanted != total => {
            format!(
                "these add up to {} = {total}, which is {} too {}",
                written(scores, " + "),
                total.abs_diff(wanted),
                if total > wanted { "many" } else { "few" }
            )
        }
        _ => format!("these are {}", written(&sorted, ", ")),
    }
}
