//! The labels of game master's notes and of tags, wherever in a line they stand.

use crate::text::{is_title, starts_lower, trim_marks};

/// The key of an entry that a label stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    GmNotes,
    Tags,
}

/// A part of one line, which may start with a label.
#[derive(Debug)]
pub struct Piece {
    /// The key that its label stands for, if it has a label.
    pub key: Option<Key>,
    /// Its text, without the label.
    pub text: String,
    /// Whether it is in brackets, so that nothing after it can continue it.
    pub is_closed: bool,
}

const GAME_MASTERS: [&str; 5] = ["gm", "dm", "gamemaster", "dungeonmaster", "referee"];
const SECRETS: [&str; 5] = ["secret", "spoiler", "hiddennote", "privatenote", "hiddeninfo"];
const NOTES: [&str; 7] = ["note", "only", "eye", "info", "information", "background", "section"];
const OTHER_WORDS: [&str; 15] = [
    "for", "to", "the", "and", "his", "her", "its", "their", "motive", "agenda", "goal", "plan",
    "dark", "true", "identity",
];
/// The words that another must follow, so that neither a sentence nor a name ends with one.
const LEADING_WORDS: [&str; 20] = [
    "a", "an", "the", "of", "and", "or", "with", "for", "to", "by", "from", "as", "his", "its",
    "their", "your", "our", "my", "every", "any",
];
/// The longest label, in bytes. "For the Game Master’s Eyes Only" fits, and the limit keeps the
/// search of a line linear.
const LONGEST_LABEL: usize = 48;

fn known_words() -> impl Iterator<Item = &'static &'static str> {
    GAME_MASTERS.iter().chain(&SECRETS).chain(&NOTES).chain(&OTHER_WORDS)
}

/// Which kinds of word a label contains.
#[derive(Default)]
struct Words {
    game_master: bool,
    secret: bool,
    notes: bool,
}

impl Words {
    /// Returns `None` unless `text` is a label of the game master's notes, such as "GM’s Notes" or
    /// "Secret".
    fn read(text: &str) -> Option<Self> {
        let is_allowed = |c: char| c.is_ascii_alphabetic() || " '’.-/&()[]!".contains(c);
        if text.len() > LONGEST_LABEL || !text.chars().all(is_allowed) {
            return None;
        }
        // A full stop within it ends a sentence, unless it is that of "G.M.".
        if text.to_ascii_lowercase().replace(".m.", "").contains(". ") {
            return None;
        }
        let letters = text.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphabetic(), "");
        let (mut rest, mut words) = (letters.as_str(), Self::default());
        while !rest.is_empty() {
            let word = known_words()
                .filter(|word| rest.starts_with(**word))
                .max_by_key(|word| word.len())?;
            words.game_master |= GAME_MASTERS.contains(word);
            words.secret |= SECRETS.contains(word);
            words.notes |= NOTES.contains(word);
            rest = &rest[word.len()..];
            // An "s" makes a plural or a possessive, unless it starts the next word.
            if !known_words().any(|next| rest.starts_with(next)) {
                rest = rest.strip_prefix('s').unwrap_or(rest);
            }
        }
        (words.game_master || words.secret).then_some(words)
    }

    /// Returns whether `label` and `rest` read as "GM tip:", "Secret 2:" or "GM Notes on the
    /// Docks".
    fn start_longer_label(&self, label: &str, rest: &str) -> bool {
        let near = &rest[..rest.floor_char_boundary(LONGEST_LABEL)];
        let has_colon = near.split_once(':').is_some_and(|(more, _)| !more.contains(". "));
        let is_numbered = rest.starts_with(|c: char| c.is_ascii_digit() || "#([".contains(c));
        let is_in_prose = ["The ", "For ", "To "].iter().any(|word| label.starts_with(word));
        !is_in_prose && (self.is_unmistakable() || has_colon && (self.game_master || is_numbered))
    }

    /// Returns whether these words are a label and can be nothing else, as "Secrets" or "the GM"
    /// can.
    fn is_unmistakable(&self) -> bool {
        self.game_master && (self.notes || self.secret) || self.secret && self.notes
    }
}

pub fn is_label(text: &str) -> bool {
    is_tags(text) || Words::read(text).is_some()
}

fn is_tags(text: &str) -> bool {
    ["tags", "tag", "tag(s)"].iter().any(|label| text.trim().eq_ignore_ascii_case(label))
}

/// Returns the key of a line that is only a label, with no colon. `may_be_item` is whether it
/// stands where an item of a list could, such as a Focus called Secrets.
pub fn heading(text: &str, may_be_item: bool) -> Option<Key> {
    let is_plain = !may_be_item && !starts_lower(text);
    if is_tags(text) {
        return is_plain.then_some(Key::Tags);
    }
    let words = Words::read(text)?;
    let is_sentence_end = starts_lower(text) && text.ends_with('.');
    (is_plain || words.is_unmistakable() && !is_sentence_end).then_some(Key::GmNotes)
}

/// Returns whether a line starts as "Tactics (GM only)" does.
fn is_marked(text: &str) -> bool {
    let Some((title, rest)) = text.split_once(['(', '[']) else { return false };
    let mark = rest.split_once([')', ']']).and_then(|(mark, _)| Words::read(mark));
    let is_all_label = Words::read(&format!("{title} GM")).is_some();
    mark.is_some() && is_title(title.trim()) && !title.contains([':', ',']) && !is_all_label
}

/// Returns the name that an item in a list of abilities starts with, such as "Secret Identity".
/// A label that no ability would be called, such as "Secret" or "GM Notes", is no name.
pub fn ability_name(item: &str) -> Option<&str> {
    let name = item.split([':', '.', '–', '—']).next()?.split(" - ").next()?.trim_end();
    let (first, _) = name.split_once(' ')?;
    let is_possessive = ["His", "Her", "Its", "Their"].contains(&first);
    let is_for_gm = |words: Words| words.game_master || words.is_unmistakable();
    let has_label =
        word_starts(name).any(|start| Words::read(&name[start..]).is_some_and(is_for_gm));
    let is_words = name.chars().all(|c| c.is_alphabetic() || " '’-".contains(c));
    let starts_label =
        name.match_indices(' ').any(|(end, _)| Words::read(&name[..end]).is_some_and(is_for_gm));
    (is_words && is_title(name) && !is_possessive && !has_label && !starts_label).then_some(name)
}

/// Returns the length of the first word of `line`, if that finishes the sentence of the line
/// `before`, as "GM" does after "He works for the".
pub fn wrapped_word(before: &str, line: &str) -> Option<usize> {
    let last_word = before.rsplit(' ').next()?;
    let end = line.find(|c: char| !c.is_alphabetic())?;
    let (start, _) = line.split_once([':', '.', '–', '—']).unwrap_or((line, ""));
    let has_colon = line[start.len()..].starts_with(':');
    let is_sure = |text: &str| Words::read(text).is_some_and(|words| words.is_unmistakable());
    let is_label = has_colon && (is_label(start) || is_title(start))
        || line.match_indices([' ', '.', ':']).any(|(end, _)| is_sure(&line[..end]));
    (LEADING_WORDS.contains(&last_word) && end > 1 && !is_label).then_some(end)
}

/// Splits a line into its unlabelled start, which may be empty, and each part that has a label.
/// No label starts within the first `skipped` bytes.
pub fn pieces(line: &str, skipped: usize) -> Vec<Piece> {
    let mut pieces = vec![Piece { key: None, text: String::new(), is_closed: false }];
    if is_marked(line) {
        pieces.push(Piece { key: Some(Key::GmNotes), text: line.into(), is_closed: false });
        return pieces;
    }
    // `open` is the piece that unlabelled text joins, and `done` is how many bytes of the line are
    // already in a piece.
    let (mut open, mut done) = (0, 0);
    for start in word_starts(line).filter(|&start| start >= skipped) {
        let Some((key, length)) = (start >= done).then(|| label_at(line, start)).flatten() else {
            continue;
        };
        let (label, rest) = line[start..].split_at(length);
        let before = &line[done..start];
        let unbracketed = without_bracket(before);
        let is_in_brackets = unbracketed.is_some() && !label.ends_with([')', ']']);
        pieces[open].text +=
            unbracketed.unwrap_or(before).trim_end_matches([' ', ',', ';', '-', '–', '—']);
        let inside = closing_bracket(rest).filter(|_| is_in_brackets);
        let text = inside.map_or("", |end| &rest[..end]).into();
        pieces.push(Piece { key: Some(key), text, is_closed: inside.is_some() });
        done = start + length + inside.map_or(0, |end| end + 1);
        if inside.is_none() {
            open = pieces.len() - 1;
        }
    }
    pieces[open].text += &line[done..];
    for piece in &mut pieces[1..] {
        piece.text = piece.text.trim_start_matches([' ', ':']).trim_end().into();
    }
    pieces
}

/// `text` without the opening bracket that it ends in. An Obsidian callout opens with `[!`.
fn without_bracket(text: &str) -> Option<&str> {
    text.strip_suffix("[!").or_else(|| text.strip_suffix(['(', '[']))
}

fn word_starts(line: &str) -> impl Iterator<Item = usize> {
    let starts = line.match_indices(|c: char| c.is_ascii_alphabetic()).map(|(start, _)| start);
    starts.filter(|&start| {
        !line[..start].ends_with(|c: char| c.is_alphanumeric() || "'’".contains(c))
    })
}

/// Returns where the bracket closes that was opened just before `text`, if that is near.
fn closing_bracket(text: &str) -> Option<usize> {
    const FARTHEST: usize = 1000;
    let mut depth = 1;
    let mut near = text.char_indices().take(FARTHEST);
    let closes = |&(_, c): &(usize, char)| {
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        depth == 0
    };
    near.find(closes).map(|(place, _)| place)
}

/// Tests only the first two letters, which rules out most words quickly.
fn may_start_label(text: &str) -> bool {
    let start = text.as_bytes().get(..2).unwrap_or_default();
    let mut known = known_words().copied().chain(["tags", "g.m.", "d.m."]);
    known.any(|word| word.as_bytes()[..2].eq_ignore_ascii_case(start))
}

/// Returns the label that starts at this word, and its length with the mark that ends it.
fn label_at(line: &str, start: usize) -> Option<(Key, usize)> {
    let (before, text) = line.split_at(start);
    if !may_start_label(text) {
        return None;
    }
    let lead = without_bracket(before).unwrap_or(before).trim_end();
    let lead = lead.trim_end_matches(['"', '”', '’', ')']);
    let starts_sentence = !lead.ends_with(|c: char| c.is_alphanumeric() || c == ',' || c == ':');
    let is_set_off = starts_sentence || !before.trim_end().ends_with(char::is_alphanumeric);
    // "Trade Secret: …" and "Keeper of Secrets: …" are the names of abilities.
    let follows_a_name = || {
        let mut words = before.split_whitespace().rev().take(3);
        words.find(|word| !LEADING_WORDS.contains(word)).is_some_and(|word| !starts_lower(word))
    };
    let mut found = None;
    let ends = text.char_indices().take_while(|&(end, _)| end <= LONGEST_LABEL);
    for (end, mark) in ends.filter(|(_, mark)| !mark.is_alphanumeric()) {
        let (label, length) = (text[..end].trim_end(), end + mark.len_utf8());
        let rest = &text[length..];
        if is_tags(label) && mark == ':' && starts_sentence {
            return Some((Key::Tags, length));
        }
        let Some(words) = Words::read(label) else { continue };
        let is_capital = !starts_lower(label);
        let counts = match mark {
            ':' => {
                is_set_off
                    || words.is_unmistakable()
                    || is_capital && words.secret && !follows_a_name()
            }
            ')' | ']' => starts_sentence && without_bracket(before).is_some(),
            '–' | '—' | '-' => {
                let is_hyphen = mark == '-' && !text[..end].ends_with(' ');
                is_capital && !is_hyphen && (starts_sentence || words.is_unmistakable())
            }
            '.' => starts_sentence && is_capital && rest.starts_with(' '),
            ' ' => {
                let is_new_sentence = trim_marks(rest).starts_with(char::is_uppercase);
                starts_sentence && is_capital && words.is_unmistakable() && is_new_sentence
            }
            _ => false,
        };
        let may_be_longer = found.is_none() && mark == ' ' && starts_sentence && is_capital;
        if counts {
            found = Some(length);
        } else if may_be_longer && words.start_longer_label(label, rest) {
            // Its other words may matter, so all of it stays in the note.
            found = Some(0);
        }
    }
    found.map(|length| (Key::GmNotes, length))
}

/// Returns where a label starts in `line`, if a line break has cut it and `next` finishes it.
pub fn cut_label(line: &str, next: &str) -> Option<usize> {
    let (end, _) = next.split_once(':').filter(|_| !line.ends_with('.'))?;
    let mut near = word_starts(line).filter(|start| line.len() - start + end.len() < LONGEST_LABEL);
    let start = near.find(|&start| Words::read(&format!("{} {end}", &line[start..])).is_some())?;
    // A Focus called Secrets may be on the line above a complete label.
    (!is_label(&line[start..]) || !is_label(end)).then_some(start)
}
