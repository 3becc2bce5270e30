//! Words that were public, and may since have been moved to `gm_notes` or to a secret entry.

use bestiary_core::Difference;
use rustc_hash::FxHashSet;

use super::changes::Version;

/// This is printed in place of words that may now be secret.
pub const HIDDEN: &str = "…";
/// Shorter words are too common to show where a sentence went.
const SHORTEST_WORD_BYTES: usize = 4;

/// These are the words in the new lines of every file that holds something hidden, in lower case.
pub struct MovedWords(FxHashSet<String>);

impl MovedWords {
    pub fn between(before: Version, after: Version) -> Self {
        let with_notes = after.compendium.abouts().filter(|about| about.withholds_notes);
        let withheld = after.compendium.withheld.iter().map(|entry| Some(&entry.path));
        let mut moved = FxHashSet::default();
        for path in with_notes.map(|about| about.path.as_ref()).chain(withheld) {
            let old_lines: FxHashSet<_> = before.text(path).lines().collect();
            let new_lines = after.text(path).lines().filter(|line| !old_lines.contains(line));
            moved.extend(new_lines.flat_map(words));
        }
        Self(moved)
    }

    /// Replaces each lost value by [`HIDDEN`] if at least half of the words cut from it are among them.
    pub fn hide_in(&self, difference: &mut Difference) {
        let kept: FxHashSet<_> = difference.gained.iter().flat_map(|it| words(it)).collect();
        for lost in &mut difference.lost {
            let cut: Vec<_> = words(lost).filter(|word| !kept.contains(word)).collect();
            let moved = cut.iter().filter(|&word| self.0.contains(word)).count();
            if moved > 0 && 2 * moved >= cut.len() {
                *lost = HIDDEN.into();
            }
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphabetic());
    words.filter(|word| word.len() >= SHORTEST_WORD_BYTES).map(str::to_lowercase)
}
