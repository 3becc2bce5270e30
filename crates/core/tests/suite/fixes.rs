//! What holds for every fix: it leaves valid TOML, keeps every comment, and settles.

use bestiary_core::{Diagnostic, Fix, Rule};
use toml_parser::lexer::TokenKind;

use crate::sample::Sample;

const MOST_ROUNDS: usize = 25;

/// Applies the best fix of one finding at a time until none is left, and tries each alternative on the way.
pub fn settle(sample: &Sample) -> Result<Sample, String> {
    let mut sample = sample.clone();
    for _ in 0..MOST_ROUNDS {
        let checked = sample.check(None);
        let mut best = None;
        for diagnostic in &checked.outcome.diagnostics {
            let source = checked.source(diagnostic);
            for fix in &diagnostic.fixes {
                let fixed = apply(diagnostic, fix, &source.text)?;
                best.get_or_insert((source.path.to_string(), fixed));
            }
        }
        let Some((path, fixed)) = best else { return Ok(sample) };
        sample.0.insert(path, fixed.into());
    }
    Err(format!("  the fixes don't settle: {:#?}", sample.findings()))
}

fn apply(diagnostic: &Diagnostic, fix: &Fix, text: &str) -> Result<String, String> {
    let fixed = fix.apply(text);
    let fault = if fix.edits.iter().any(|edit| edit.span.file != diagnostic.span.file) {
        "edits another file"
    } else if fixed == text {
        "changes nothing"
    } else if diagnostic.rule == Rule::Syntax {
        // One such fix may uncover the next mistake, and until the file parses its comments are a guess.
        return Ok(fixed);
    } else if toml::de::DeTable::parse(&fixed).is_err() {
        "leaves invalid TOML"
    } else if comments(&fixed) != comments(text) {
        "loses a comment"
    } else {
        return Ok(fixed);
    };
    Err(format!("  the fix \"{}\" for {} {fault}:\n{fixed}", fix.title, diagnostic.rule.name()))
}

/// Sorted, since a fix may move a line.
fn comments(text: &str) -> Vec<&str> {
    let tokens =
        toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    let mut comments: Vec<_> =
        tokens.map(|token| &text[token.span().start()..token.span().end()]).collect();
    comments.sort_unstable();
    comments
}
