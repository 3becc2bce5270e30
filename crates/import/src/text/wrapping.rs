//! Undoing hard wraps: where a line runs on into the next, and how the two are joined.

use rustc_hash::FxHashSet;

use super::{Line, after_word, ends_sentence, is_title, starts_lower};

/// How a text was wrapped.
pub struct Wrapping {
    /// The length at which its lines break. `None` if each paragraph is one line.
    width: Option<usize>,
    /// The text's words that no line break cuts, in lower case.
    words: FxHashSet<String>,
}

/// A paragraph or an item of a list, with its lines joined.
pub struct Passage<'d> {
    pub first: &'d Line,
    pub last: &'d Line,
    pub text: String,
    /// What a "Note:" under it says.
    pub note: Option<String>,
    open_brackets: usize,
}

impl Wrapping {
    pub fn of(lines: &[Line]) -> Self {
        let is_wrap = |pair: &&[Line]| {
            starts_lower(&pair[1].text) && pair[1].bullet.is_none() && !ends_sentence(&pair[0].text)
        };
        let mut widths: Vec<_> =
            lines.windows(2).filter(is_wrap).map(|pair| pair[0].width).collect();
        widths.sort_unstable();
        // A text with far longer lines was not wrapped: it only has a few that start in lower case.
        let width = widths.get(widths.len() * 3 / 4).copied().filter(|width| {
            lines.iter().filter(|line| line.width > width * 3 / 2 + 20).count() <= widths.len() / 2
        });
        let (mut words, mut is_cut) = (FxHashSet::default(), false);
        for line in lines {
            let whole =
                line.text.split(' ').skip(is_cut.into()).filter(|word| !word.ends_with('-'));
            words.extend(whole.map(bare));
            is_cut = line.text.ends_with('-');
        }
        Self { width, words }
    }

    /// Returns whether `line` had no room for the first word of `next`. Letters differ in width, so
    /// a line that is nearly full counts.
    pub fn is_full(&self, line: &Line, next: &Line) -> bool {
        let word = next.text.split(' ').next().map_or(0, |word| word.chars().count());
        self.width.is_some_and(|width| line.width + 1 + word > width * 17 / 20)
    }

    /// Returns whether the hyphen between these halves was added only to break a word across lines.
    fn is_one_word(&self, start: &str, end: &str) -> bool {
        let has = |word: &str| self.words.contains(&bare(word));
        starts_lower(end)
            && !start.contains('-')
            && !end.contains('-')
            && !has(&format!("{start}-{end}"))
            && (has(&format!("{start}{end}")) || !has(end))
    }

    fn join(&self, text: &mut String, more: &str) {
        let is_hyphenated =
            text.strip_suffix('-').is_some_and(|text| text.ends_with(char::is_alphanumeric));
        if is_hyphenated {
            let start = &text[..text.len() - 1];
            let length: usize =
                start.chars().rev().take(40).take_while(|&c| c != ' ').map(char::len_utf8).sum();
            if self
                .is_one_word(&start[start.len() - length..], more.split(' ').next().unwrap_or(more))
            {
                text.pop();
            }
        } else if !text.is_empty() {
            text.push(' ');
        }
        text.push_str(more);
    }
}

fn bare(word: &str) -> String {
    word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase()
}

impl<'d> Passage<'d> {
    /// Starts a passage with `text`, which is all of `line` or its end.
    pub fn new(line: &'d Line, text: &str) -> Self {
        Self {
            first: line,
            last: line,
            text: text.into(),
            note: None,
            open_brackets: open_brackets(0, text),
        }
    }

    pub fn line(&self) -> usize {
        self.first.number
    }

    /// Returns whether its last line stops in the middle of something.
    pub fn is_unfinished(&self) -> bool {
        let text = &self.last.text;
        let last_word = text.rsplit(' ').next().unwrap_or(text);
        (self.open_brackets > 0 && !ends_sentence(text))
            || text.ends_with([',', '-', '–', '—', '&', ':', '+'])
            || matches!(last_word, "and" | "or" | "of" | "the" | "a" | "an" | "with")
    }

    /// Returns whether the punctuation or the wrapping shows that `next` continues it.
    pub fn runs_into(&self, next: &Line, wrapping: &Wrapping) -> bool {
        let is_adjacent = !next.after_gap || next.after_page;
        let is_open = !ends_sentence(&self.last.text);
        let is_mid_sentence =
            next.text.starts_with(|c: char| c.is_lowercase() || "(,+".contains(c));
        next.bullet.is_none()
            && next.heading.is_none()
            && self.last.heading.is_none()
            && ((self.is_unfinished() && (is_adjacent || self.last.text.ends_with(',')))
                || (is_mid_sentence && is_open && wrapping.width.is_some())
                || (is_adjacent
                    && wrapping.is_full(self.last, next)
                    && (is_open || !next.after_gap))
                || self.is_split_from(next, wrapping))
    }

    /// Text from a PDF may have a blank line under the first line of a list's item.
    fn is_split_from(&self, next: &Line, wrapping: &Wrapping) -> bool {
        self.first.bullet.is_some()
            && self.is_one_line()
            && wrapping.is_full(self.last, next)
            && (!is_title(&next.text)
                || self.last.text.rsplit(' ').next().is_some_and(starts_lower)
                    && !ends_sentence(&self.last.text))
    }

    pub fn is_one_line(&self) -> bool {
        self.first.number == self.last.number
    }

    /// Returns whether `next` is indented under this passage's bullet.
    pub fn holds(&self, next: &Line) -> bool {
        self.first.bullet.is_some() && next.indent > self.first.indent && next.heading.is_none()
    }

    pub fn extend(&mut self, next: &'d Line, wrapping: &Wrapping) {
        let note =
            after_word(&next.text, "Note:").filter(|_| self.note.is_none() && self.holds(next));
        let is_new_paragraph = next.bullet.is_some()
            || (next.after_gap
                && !next.after_page
                && ends_sentence(&self.last.text)
                && !self.is_split_from(next, wrapping));
        match note {
            Some(note) => self.note = Some(note.into()),
            None if is_new_paragraph => {
                *self.note.as_mut().unwrap_or(&mut self.text) += &format!("\n\n{}", next.text)
            }
            None => wrapping.join(self.note.as_mut().unwrap_or(&mut self.text), &next.text),
        }
        self.open_brackets = open_brackets(self.open_brackets, &next.text);
        self.last = next;
    }

    /// Joins lines into paragraphs, with a blank line between them.
    pub fn prose(lines: &[Line], wrapping: &Wrapping) -> Option<String> {
        let mut paragraphs: Vec<Passage> = Vec::new();
        for line in lines {
            match paragraphs.last_mut() {
                Some(last) if last.runs_into(line, wrapping) => last.extend(line, wrapping),
                _ => paragraphs.push(Passage::new(line, &line.text)),
            }
        }
        let texts: Vec<_> = paragraphs.iter().map(Passage::whole).collect();
        (!texts.is_empty()).then(|| texts.join("\n\n"))
    }

    /// Returns its text, followed by its note.
    pub fn whole(&self) -> String {
        self.note.iter().fold(self.text.clone(), |text, note| format!("{text} Note: {note}"))
    }
}

fn open_brackets(before: usize, text: &str) -> usize {
    (before + text.matches('(').count()).saturating_sub(text.matches(')').count())
}
