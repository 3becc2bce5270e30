//! Which block a note belongs to, and the keys that it becomes there.

use bestiary_core::names::fold;
use bestiary_core::wording::quoted;
use rustc_hash::FxHashSet;

use super::{Key, Note};
use crate::blocks::Block;
use crate::file::{Draft, markdown};
use crate::text::{Document, Line, Passage, is_nothing, parts};
use crate::{Remark, Topic};

/// Writes each note into the draft of its block. `blocks` and `drafts` are in the same order.
pub fn give(
    notes: &[Note],
    blocks: &[Block],
    drafts: &mut [Draft],
    document: &Document,
    remarks: &mut Vec<Remark>,
) {
    let mut owned = vec![Vec::new(); drafts.len()];
    let come_first = |key| {
        let first = notes.iter().find(|note| note.key == key);
        first.zip(blocks.first()).is_some_and(|(note, block)| note.is_just_before(block, document))
    };
    let (notes_come_first, tags_come_first) = (come_first(Key::GmNotes), come_first(Key::Tags));
    for note in notes {
        let come_first = if note.key == Key::Tags { tags_come_first } else { notes_come_first };
        let Some((owner, is_sure)) = note.owner(blocks, drafts, document, come_first) else {
            remarks.push(note.remark(
                Topic::Missing,
                format!("{} are beside no stat block, and were left out", note.what()),
            ));
            continue;
        };
        if !is_sure {
            let text = format!("took {} to be about {}", note.what(), quoted(&blocks[owner].name));
            drafts[owner].remarks.push(note.remark(Topic::Assumed, text));
        }
        owned[owner].push(note);
    }
    for (draft, notes) in drafts.iter_mut().zip(owned) {
        let (tags, secrets): (Vec<_>, Vec<_>) =
            notes.into_iter().partition(|note| note.key == Key::Tags);
        draft.toml.gap();
        write_tags(&tags, draft, document);
        write_secrets(&secrets, draft, document);
    }
}

fn write_tags(notes: &[&Note], draft: &mut Draft, document: &Document) {
    let texts: Vec<_> =
        notes.iter().filter_map(|note| Passage::prose(&note.lines, &document.wrapping)).collect();
    let listed = texts.iter().flat_map(|text| text.split("\n\n")).flat_map(parts);
    let tags = listed.flat_map(|tag| match tag.strip_prefix('#') {
        Some(hashtags) => hashtags.split(" #").collect(),
        None => vec![tag],
    });
    let mut seen = FxHashSet::default();
    draft.list("tags", tags.filter(|tag| !is_nothing(tag) && seen.insert(fold(tag))));
}

fn write_secrets(notes: &[&Note], draft: &mut Draft, document: &Document) {
    let (mut paragraphs, mut is_secret) = (Vec::new(), false);
    for note in notes {
        let Some(text) = Passage::prose(&note.lines, &document.wrapping) else {
            let text = "there is nothing under this label; to hide the whole entry from players, add `secret = true`";
            draft.remarks.push(note.remark(Topic::Missing, text));
            continue;
        };
        match &*fold(text.trim_end_matches('.')) {
            "yes" | "true" => is_secret = true,
            "no" | "false" | "none" | "n/a" => {}
            _ => {
                draft.remarks.extend(note.doubt(&text, *draft.lines.end()));
                paragraphs.push(text);
            }
        }
    }
    draft.set("secret", is_secret.then_some(true));
    draft.set("gm_notes", (!paragraphs.is_empty()).then(|| markdown(&paragraphs.join("\n\n"))));
}

impl Note {
    fn what(&self) -> &'static str {
        match self.key {
            Key::GmNotes => "these game master's notes",
            Key::Tags => "these tags",
        }
    }

    /// Returns a warning if the note may have taken in lines that are not its own. Only a note that
    /// has a heading and ends its block is expected to have several paragraphs.
    fn doubt(&self, text: &str, block_end: usize) -> Option<Remark> {
        let last = self.lines.last()?.number;
        let may_be_long = self.label.text.is_empty() && block_end < last;
        (self.is_doubtful || text.contains("\n\n") && !may_be_long).then(|| {
            let text = format!(
                "put everything up to line {last} in `gm_notes`; move out any of it that players may read"
            );
            self.remark(Topic::Missing, text)
        })
    }

    fn next_line<'d>(&self, document: &'d Document) -> Option<&'d Line> {
        document.lines.get(self.place)
    }

    fn is_just_before(&self, block: &Block, document: &Document) -> bool {
        self.next_line(document).is_some_and(|next| next.number == block.line)
    }

    /// Returns the index of the note's block, and whether that choice is certain. `come_first` says
    /// whether this text puts such notes above their blocks.
    fn owner(
        &self,
        blocks: &[Block],
        drafts: &[Draft],
        document: &Document,
        come_first: bool,
    ) -> Option<(usize, bool)> {
        let line_before = self.place.checked_sub(1).map_or(0, |place| document.lines[place].number);
        let next = blocks.partition_point(|block| block.line <= line_before);
        let above = next.checked_sub(1).filter(|&above| {
            let block = &blocks[above];
            block.is_exact
                || line_before <= block.lines.last().map_or(block.kind_line, |line| line.number)
        });
        let below = blocks.get(next).is_some_and(|block| self.is_just_before(block, document));
        let Some(above) = above else { return below.then_some((next, true)) };
        let is_within = line_before <= *drafts[above].lines.end() || blocks[above].is_exact;
        let is_joined_above = !self.has_gap_before;
        let next_level = self.next_line(document).and_then(|next| next.heading);
        let is_subheading =
            self.label.heading.zip(next_level).is_some_and(|(own, next)| own > next);
        if !below || blocks[above].is_exact || (is_subheading || is_joined_above) && !come_first {
            return Some((above, is_within));
        }
        let is_joined_below = !self.has_gap_after;
        let goes_below =
            if is_joined_above == is_joined_below { come_first } else { is_joined_below };
        Some((if goes_below { next } else { above }, is_joined_above != is_joined_below))
    }
}
