//! The order in which a compendium is read: its pages, and then the rest by kind.

use bestiary_core::{Block, Compendium, Entry, Rules, Text};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Targets;

#[derive(Clone, Copy, Debug)]
pub struct Chapter {
    pub place: usize,
    /// How many pages it is inside.
    pub depth: usize,
    /// The innermost of them.
    pub page: Option<usize>,
}

/// The entries of one kind. Two rulesets' tiers are two kinds if their keys or their names differ.
#[derive(Clone, Debug)]
pub struct Kind {
    pub kind: Text,
    pub kind_name: Text,
    /// Tells it from every other kind: `kind` itself, or "champion (Paladin NPC)" if an earlier one has that.
    pub key: Text,
    /// In order of name.
    pub places: Vec<usize>,
}

/// An entry that is listed more than once stands where `contents` puts it, or else where it is first met.
pub(super) fn outline(
    compendium: &Compendium,
    by_name: &[usize],
    targets: &Targets,
) -> Vec<Chapter> {
    let listed_by = |place: usize| match &compendium.entries[place].block {
        Block::Pages { entries } => {
            Some(entries.iter().filter_map(|id| targets.place(id.as_str())))
        }
        _ => None,
    };
    let listed: FxHashSet<_> =
        by_name.iter().filter_map(|&place| listed_by(place)).flatten().collect();
    let top_pages = by_name
        .iter()
        .copied()
        .filter(|&place| listed_by(place).is_some() && !listed.contains(&place));
    let contents = compendium.config.contents.iter().filter_map(|id| targets.place(id.as_str()));
    let mut tops = FxHashSet::default();
    let mut waiting: Vec<_> = contents
        .chain(top_pages)
        .filter(|&place| tops.insert(place))
        .map(|place| Chapter { place, depth: 0, page: None })
        .collect();
    waiting.reverse();

    let (mut outline, mut seen) = (Vec::new(), tops);
    while let Some(chapter) = waiting.pop() {
        if chapter.depth == 0 || seen.insert(chapter.place) {
            outline.push(chapter);
            let inside = listed_by(chapter.place).into_iter().flatten().rev();
            waiting.extend(inside.map(|place| Chapter {
                place,
                depth: chapter.depth + 1,
                page: Some(chapter.place),
            }));
        }
    }
    outline
}

pub(super) fn kinds(compendium: &Compendium, by_name: &[usize]) -> Vec<Kind> {
    let mut kinds = FxHashMap::default();
    for &place in by_name {
        let Entry { kind, kind_name, .. } = &*compendium.entries[place];
        kinds
            .entry((kind, kind_name))
            .or_insert_with(|| Kind {
                kind: kind.clone(),
                kind_name: kind_name.clone(),
                key: kind.clone(),
                places: Vec::new(),
            })
            .places
            .push(place);
    }
    let mut kinds: Vec<_> = kinds.into_values().collect();
    kinds.sort_by_cached_key(|kind| {
        let rank = rank(compendium, &compendium.entries[kind.places[0]]);
        (rank, kind.kind.clone(), kind.kind_name.clone())
    });
    let mut keys = FxHashSet::default();
    for kind in kinds.iter_mut().filter(|kind| !keys.insert(kind.kind.clone())) {
        kind.key = format!("{} ({})", kind.kind, kind.kind_name).into();
    }
    kinds
}

/// Kinds go by system, and tiers in their ruleset's order.
fn rank(compendium: &Compendium, entry: &Entry) -> (u8, Option<usize>) {
    let ruleset = entry.ruleset.as_ref().and_then(|id| compendium.ruleset(id.as_str()));
    match (&entry.block, ruleset.map(|ruleset| &ruleset.rules)) {
        (_, Some(Rules::TwoD20(rules))) => {
            (0, rules.tiers.iter().position(|tier| tier.kind == entry.kind))
        }
        (Block::Npc(_) | Block::Grunts(_), _) => (1, None),
        (Block::Crews(_), _) => (2, None),
        (Block::Encounters(_), _) => (3, None),
        (Block::Pages { .. }, _) => (4, None),
    }
}

pub(super) fn unplaced(kinds: &[Kind], outline: &[Chapter]) -> Vec<Kind> {
    let placed: FxHashSet<_> = outline.iter().map(|chapter| chapter.place).collect();
    let mut kinds = kinds.to_vec();
    kinds.retain_mut(|kind| {
        kind.places.retain(|place| !placed.contains(place));
        !kind.places.is_empty()
    });
    kinds
}
