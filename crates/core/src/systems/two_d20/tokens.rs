//! This module splits a formula into words and signs, without giving them a meaning.

use crate::base::wording::quoted;

pub(super) const FUNCTIONS: [&str; 5] = ["max", "min", "ceil", "floor", "steps"];

/// Splits a formula into words, numbers and single other characters.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text.trim();
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let continues = |c: char| {
            if first.is_ascii_digit() {
                c.is_ascii_digit() || c == '.'
            } else {
                is_word(rest) && (c.is_alphanumeric() || c == '_')
            }
        };
        let token;
        (token, rest) =
            rest.split_at(rest.find(|c| !continues(c)).unwrap_or(rest.len()).max(first.len_utf8()));
        Some(token)
    })
}

/// Splits like [`tokens`], but a name of several words that `is_score` knows is one token: `Close
/// Combat`. Between two scores, a hyphen is a minus.
pub(super) fn phrases(text: &str, is_score: impl Fn(&str) -> bool) -> Vec<&str> {
    const LONGEST_NAME: usize = 9;
    let (mut rest, mut phrases) = (text.trim(), Vec::new());
    let tokens: Vec<_> = tokens(text).collect();
    let mut place = 0;
    while place < tokens.len() {
        let length =
            |count: usize| tokens[place..place + count].iter().map(|token| token.len()).sum();
        let run = tokens[place..].iter().take(LONGEST_NAME);
        let run = run.take_while(|token| is_word(token) || [" ", "-"].contains(token)).count();
        let is_name = |&count: &usize| {
            let name = &rest[..length(count)];
            is_word(name)
                && is_word(tokens[place + count - 1])
                && is_score(name)
                && !(name.contains('-') && name.split('-').all(&is_score))
        };
        let count = (2..=run).rev().find(is_name).unwrap_or(1);
        let phrase;
        (phrase, rest) = rest.split_at(length(count));
        phrases.push(phrase);
        place += count;
    }
    phrases
}

pub(super) fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

/// Returns why the punctuation is more than arithmetic, if it is.
pub(super) fn misuse(tokens: &[&str]) -> Option<String> {
    let tokens: Vec<_> = tokens.iter().copied().filter(|token| !token.trim().is_empty()).collect();
    let mut open = Vec::new();
    for (place, &token) in tokens.iter().enumerate() {
        let before = place.checked_sub(1).map_or("", |place| tokens[place]);
        let in_call = |open: &[&str]| {
            open.last()
                .is_some_and(|call| FUNCTIONS.iter().any(|name| name.eq_ignore_ascii_case(call)))
        };
        match token {
            "(" => open.push(before),
            ")" => _ = open.pop(),
            "," if in_call(&open) => {}
            "[" if before == ","
                && open.last().is_some_and(|call| call.eq_ignore_ascii_case("steps")) => {}
            "]" if tokens.get(place + 1) == Some(&")") => {}
            "," => return Some(
                "a comma belongs between a function's arguments, and a fraction is written `1.5`"
                    .into(),
            ),
            "[" | "]" => return Some("a list belongs only in `steps(score, [9, 10, 12])`".into()),
            _ if token.starts_with(|c: char| c.is_ascii_digit() || "+-*/%<>=!×÷−".contains(c))
                || is_word(token) => {}
            _ => return Some(format!("{} has no meaning in a formula", quoted(token))),
        }
    }
    None
}
