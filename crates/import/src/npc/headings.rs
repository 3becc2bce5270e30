//! The headings and labels that divide a 2d20 block.

use bestiary_core::names::fold;

use crate::text::{is_title, starts_lower};

/// A part of a 2d20 stat block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Traits,
    Focuses,
    Feature,
    Combat,
    Abilities,
    Equipment,
    /// Text that belongs under none of those.
    Other,
}

const HEADINGS: [(Section, &[&str]); 6] = [
    (Section::Traits, &["traits", "trait", "trait(s)"]),
    (Section::Focuses, &["focuses", "focus", "foci", "focusses"]),
    (Section::Feature, &["feature", "features"]),
    (Section::Combat, &["combat", "attacks", "weapons"]),
    (
        Section::Abilities,
        &[
            "specialabilitiestalents",
            "talentsspecialabilities",
            "abilitiestalents",
            "specialabilities",
            "abilities",
            "talents",
            "specialrules",
        ],
    ),
    (Section::Equipment, &["equipment", "gear", "possessions"]),
];

/// Returns the section that a line opens, and the rest of the line.
pub fn heading(text: &str) -> Option<(Section, &str)> {
    let (label, rest) = text.split_once(':').unwrap_or((text, ""));
    let label = Some(label).filter(|label| label.len() < 40 && !starts_lower(label))?;
    let words = label
        .split(' ')
        .filter(|word| !matches!(*word, "&" | "/") && !word.eq_ignore_ascii_case("and"));
    let label = fold(&words.collect::<String>());
    HEADINGS
        .iter()
        .find(|(_, names)| names.contains(&&*label))
        .map(|(section, _)| (*section, rest.trim()))
}

/// Returns whether a line only heads the columns of a table of scores or attacks.
pub fn is_column_titles(text: &str) -> bool {
    const FIRSTS: [&str; 4] = ["attribute", "skill", "attack", "weapon"];
    const OTHERS: [&str; 8] =
        ["score", "rating", "type", "range", "damage", "effects", "qualities", "keywords"];
    let is_among =
        |titles: &[&str], word: &str| titles.iter().any(|title| word.eq_ignore_ascii_case(title));
    text.split_once(' ').is_some_and(|(first, rest)| {
        is_among(&FIRSTS, first) && rest.split(' ').all(|word| is_among(&OTHERS, word))
    })
}

/// Returns whether a line starts as "Tactics: …" does.
pub fn is_labelled(text: &str) -> bool {
    text.split_once(':').is_some_and(|(label, _)| is_title(label))
}
