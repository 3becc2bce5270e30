//! A page for each rule, and their list.

use std::fmt::Write;

use bestiary_core::{Rule, Strictness};

pub fn pages() -> Vec<(String, String)> {
    let page = |&rule: &Rule| {
        (
            format!("rules/{}.md", rule.name()),
            format!("# `{}`\n\n*{}.*\n\n{}", rule.name(), strictness(rule), rule.page()),
        )
    };
    Rule::ALL.iter().map(page).chain([("rules.md".into(), list())]).collect()
}

/// Returns the rule pages' lines of `SUMMARY.md`.
pub fn contents() -> String {
    Rule::names().fold("- [Rules](rules.md)\n".into(), |lines, name| {
        lines + &format!("  - [{name}](rules/{name}.md)\n")
    })
}

fn strictness(rule: Rule) -> &'static str {
    match rule.strictness() {
        Strictness::Fixed => "Always an error",
        Strictness::Waivable => "An error that can be waived",
        Strictness::Warning => "A warning",
    }
}

fn list() -> String {
    let mut page = String::from("# Rules\n\n`bestiary explain RULE` prints any of these pages.\n");
    for group in Rule::ALL.chunk_by(|a, b| a.group() == b.group()) {
        _ = writeln!(
            page,
            "\n## {}\n\n| Rule | What it holds | Severity |\n|---|---|---|",
            group[0].group()
        );
        for &rule in group {
            _ = writeln!(
                page,
                "| [`{0}`](rules/{0}.md) | {1} | {2} |",
                rule.name(),
                rule.summary().replace('|', "\\|"),
                strictness(rule)
            );
        }
    }
    page
}
