//! From one entry's findings to its diagnostics: what is its parent's, what is waived, and how severe.

use rustc_hash::FxHashSet;

use super::Waiver;
use super::settings::Settings;
use crate::base::{FileId, Span};
use crate::diagnostic::{Diagnostic, Findings, Fix, Related, Rule, Severity, Strictness};
use crate::project::{Audience, Index};
use crate::syntax::{Field, Node, edits};
use crate::systems::SCHEMAS;

/// What makes two findings the same: the rule, and the values that break it.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Identity(Rule, Option<Span>, String);

impl Identity {
    pub fn of(finding: &Diagnostic) -> Self {
        match (&finding.subject, finding.rule.strictness()) {
            (Some(subject), _) => Self(finding.rule, None, subject.clone()),
            (None, Strictness::Waivable) => Self(finding.rule, None, finding.message.clone()),
            (None, _) => Self(finding.rule, Some(finding.span), String::new()),
        }
    }
}

/// An entry's own `[waive]` table.
#[derive(Default)]
pub(crate) struct Waivers<'a> {
    table: Option<&'a Node>,
    /// An unreadable reason has its own finding, and still excuses its rule.
    rules: Vec<(Rule, &'a Field)>,
}

impl<'a> Waivers<'a> {
    pub fn read(record: &'a Node, findings: &mut Findings) -> Self {
        let table = record.get("waive");
        let named = table
            .map_or(&[][..], Node::fields)
            .iter()
            .filter_map(|field| Some((Rule::named(&field.key)?, field)));
        let (rules, refused): (Vec<_>, Vec<_>) =
            named.partition(|(rule, _)| rule.strictness() == Strictness::Waivable);
        for (rule, field) in refused.into_iter().filter(|(_, field)| !field.node.is_invalid()) {
            let help = match rule.strictness() {
                Strictness::Warning => {
                    "take the waiver out; `[rules]` in bestiary.toml can turn a warning off"
                }
                _ => {
                    "take the waiver out, and mend the mistake; only the game's own rules can be bent"
                }
            };
            findings
                .add(
                    Rule::InvalidValue,
                    field.key_span,
                    format!("`{}` can't be waived", rule.name()),
                )
                .help(help);
        }
        Self { table, rules }
    }

    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        self.rules.iter().map(|&(rule, _)| rule)
    }

    /// To publish a waiver of `secret-name` would tell the players that there is such a secret.
    pub fn published(&self, audience: Audience) -> Vec<Waiver> {
        self.rules
            .iter()
            .filter(|(rule, _)| *rule != Rule::SecretName || audience == Audience::Gm)
            .filter_map(|(rule, field)| {
                Some(Waiver { rule: rule.name(), reason: field.node.as_text()?.clone() })
            })
            .collect()
    }
}

pub(crate) struct Verdict<'a> {
    pub index: &'a Index<'a>,
    pub settings: &'a Settings,
    pub file: FileId,
    /// Where a finding about an inherited value points.
    pub anchor: Span,
    pub waivers: &'a Waivers<'a>,
    /// The findings that its parent has too, which are the parent's.
    pub parents: Option<&'a FxHashSet<Identity>>,
    /// Whether every rule could be checked. If not, a waiver may only seem unused.
    pub is_complete: bool,
}

impl Verdict<'_> {
    /// The diagnostics, and how many findings were excused.
    pub fn reach(&self, mut findings: Findings) -> (Vec<Diagnostic>, usize) {
        if let Some(parents) = self.parents {
            findings.0.retain(|finding| !parents.contains(&Identity::of(finding)));
        }
        self.warn_of_unused_waivers(&mut findings);
        let found = findings.0.len();
        let diagnostics: Vec<_> =
            findings.0.into_iter().filter_map(|finding| self.judge(finding)).collect();
        let excused = found - diagnostics.len();
        (diagnostics, excused)
    }

    fn warn_of_unused_waivers(&self, findings: &mut Findings) {
        let Some(table) = self.waivers.table.filter(|_| self.is_complete) else { return };
        // A key that couldn't be read may be the very one that a waiver is for.
        let has_mistakes =
            findings.0.iter().any(|found| found.rule.strictness() == Strictness::Fixed);
        for &(rule, field) in
            self.waivers.rules.iter().filter(|(_, field)| !field.node.is_invalid())
        {
            if findings.0.iter().all(|finding| finding.rule != rule) {
                let edit = edits::remove_field(self.index.project.source(self.file), table, field);
                // `feature = "Greedy"` may be the entry's own key, which slid under the header.
                let may_be_a_key = SCHEMAS.iter().any(|schema| schema.key(rule.name()).is_some());
                let make_fix = if may_be_a_key || has_mistakes { Fix::guess } else { Fix::safe };
                let help = if may_be_a_key {
                    "take it out; if it is the entry's own key, move it above the first header"
                } else {
                    "take it out"
                };
                findings
                    .add(Rule::UnusedWaiver, field.key_span, format!("this waiver excuses nothing: there is no `{}` finding of this entry's own", rule.name()))
                    .help(help)
                    .fix(edit.map(|edit| make_fix("remove the waiver", vec![edit])));
            }
        }
    }

    fn judge(&self, mut finding: Diagnostic) -> Option<Diagnostic> {
        let rule = finding.rule;
        if self.waivers.rules().any(|waived| waived == rule) {
            return None;
        }
        let usual = if rule.strictness() == Strictness::Warning {
            Severity::Warning
        } else {
            Severity::Error
        };
        finding.severity = self.settings.severities.get(&rule).copied().unwrap_or(Some(usual))?;
        if self.index.is_draft(self.file) {
            finding.severity = Severity::Warning;
        }
        finding.concerns.push(self.file);
        let home = finding.span.file;
        // A formula's fault stays on the project's ruleset, where it can be mended.
        let is_the_rulesets =
            !home.is_built_in() && self.index.is_ruleset(home) && !self.index.is_ruleset(self.file);
        if home != self.file && !is_the_rulesets {
            let label = finding.label.take().map_or("inherited from here".into(), |label| {
                format!("inherited from here: {label}")
            });
            finding.related.insert(0, Related { span: finding.span, label });
            finding.span = self.anchor;
            if rule.strictness() == Strictness::Waivable {
                finding.note("a variant changes what it inherits with a key of its own, or with `remove`, `add` and `adjust`");
            }
        }
        finding.related.retain(|related| !related.span.file.is_built_in());
        finding
            .fixes
            .retain(|fix| fix.edits.iter().all(|edit| edit.span.file == finding.span.file));
        Some(finding)
    }
}
