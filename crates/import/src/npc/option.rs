//! The marks that make an attack, armor or ability an Escalation option.

use bestiary_core::two_d20::Escalation;

use crate::file::Item;
use crate::text::{after_word, bracketed, trim_marks};

pub const MARK: &str = "Escalation";

/// Removes a leading "Escalation –" or a trailing "(Escalation)" from `text`, and returns what the
/// mark meant.
pub fn unmarked(text: &str) -> (&str, Escalation) {
    let option = |whole_group| Escalation { escalation: true, whole_group };
    let in_brackets = || {
        text.strip_prefix(['(', '['])?
            .get(..=MARK.len())
            .filter(|mark| after_word(mark, MARK).is_some())
            .map(|mark| trim_marks(&text[1 + mark.len()..]))
    };
    if let Some(rest) = after_word(text, MARK).or_else(in_brackets).filter(|rest| !rest.is_empty())
    {
        return match rest.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
            Some((whom, rest)) if whom.contains("group") => (trim_marks(rest), option(true)),
            _ => (rest, option(false)),
        };
    }
    match bracketed(text) {
        Some((name, mark)) if mark.eq_ignore_ascii_case(MARK) && !name.is_empty() => {
            (name, option(false))
        }
        _ => (text, Escalation::default()),
    }
}

/// Adds the keys for `option`. `is_implied` is whether the item's keywords make it one already;
/// only `show` leaves the mark off such an item to say that it is standard issue.
pub fn marked(table: Item, option: Escalation, is_implied: bool, is_exact: bool) -> Item {
    let differs = option.escalation != is_implied && (option.escalation || is_exact);
    table
        .with("escalation", differs.then_some(option.escalation))
        .with("whole_group", option.whole_group.then_some(true))
}
