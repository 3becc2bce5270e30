//! Setting a large deck of cards a hand at a time. typst keeps megabytes of working for each card that
//! it has set, and one card never refers to another.

use bestiary_compiler::Theme;
use rayon::prelude::*;
use typst::foundations::Bytes;
use typst::model::Document;
use typst_layout::PagedDocument;

use crate::Error;
use crate::article::Article;
use crate::world::Shop;

pub(crate) const TEMPLATE: &str = "pdf/cards.typ";
/// In entries, as is the next.
const LARGEST_WHOLE: usize = 128;
const HAND: usize = 16;

/// The parts of `deck` that are set apart from each other.
pub(crate) fn hands<'d, 'a>(deck: &'d [Article<'a>], theme: &Theme) -> Vec<&'d [Article<'a>]> {
    // A project's own template may number the cards, or put a cover on them.
    let is_whole = deck.len() <= LARGEST_WHOLE || theme.is_replaced(TEMPLATE);
    if is_whole { vec![deck] } else { deck.chunks(HAND).collect() }
}

/// A page for each card, and typst's warnings.
pub(crate) fn set<'a>(
    hands: &[Bytes],
    shop: impl Fn(&Bytes) -> Shop<'a> + Sync,
) -> Result<(PagedDocument, Vec<String>), Error> {
    let (mut pages, mut info, mut warnings) = (Vec::new(), None, Vec::new());
    for round in hands.chunks(2 * rayon::current_num_threads()) {
        for hand in round.par_iter().map(|hand| shop(hand).set()).collect::<Vec<_>>() {
            let (cards, said) = hand?;
            pages.extend_from_slice(cards.pages());
            info.get_or_insert_with(|| cards.info().clone());
            for warning in said {
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
        // Forgets what this round had no use for.
        typst::comemo::evict(1);
    }
    Ok((PagedDocument::new(pages.into(), info.unwrap_or_default()), warnings))
}
