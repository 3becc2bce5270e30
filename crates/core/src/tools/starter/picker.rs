//! Legal scores for a new entry: plain ones, random ones, or a parent's moved to another budget.

use std::cmp::Reverse;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::schema::Bounds;
use crate::systems::two_d20::Budget;

/// How far a random score may be from the usual one, where the ruleset sets no maximum.
const OPEN_RANGE: i32 = 3;

/// Picks numbers and items. It hashes a counter, so a seed gives the same choices on every
/// platform.
pub(super) struct Picker {
    seed: Option<u64>,
    draws: u64,
}

impl Picker {
    /// Without a seed it always makes the plainest choice.
    pub fn new(seed: Option<u64>) -> Self {
        Self { seed, draws: 0 }
    }

    pub fn is_random(&self) -> bool {
        self.seed.is_some()
    }

    /// Returns the first item, or a random one.
    pub fn pick<T>(&mut self, items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let place = self.below(items.clone().count());
        items.into_iter().nth(place)
    }

    /// Returns the legal number nearest to `usual`, or a random one.
    pub fn number(&mut self, bounds: Bounds, usual: i32) -> i32 {
        let usual = bounds.clamp(usual);
        if !self.is_random() {
            return usual;
        }
        let (least, most) =
            bounds.max.map_or((bounds.clamp(usual - OPEN_RANGE), usual + OPEN_RANGE), |max| {
                (bounds.min, max)
            });
        least + self.below(most.abs_diff(least) as usize + 1) as i32
    }

    /// Returns `count` scores within the budget. `usual` is for a budget that leaves them open.
    pub fn scores(&mut self, budget: &Budget, count: usize, usual: i32) -> Vec<i32> {
        let drawn: Vec<_> = match budget.array {
            Some(_) => (0..count).map(|_| self.below(1 << 30) as i32).collect(),
            None => (0..count).map(|_| self.number(budget.each, usual)).collect(),
        };
        moved_to(budget, &drawn)
    }

    fn below(&mut self, limit: usize) -> usize {
        self.draws += 1;
        let draw = self.seed.map_or(0, |seed| xxh3_64_with_seed(&self.draws.to_le_bytes(), seed));
        (draw % limit.max(1) as u64) as usize
    }
}

/// Returns legal scores that keep the same order from best to worst. Making the fewest changes
/// would take a whole demotion out of the best score, and the NPC would no longer be good at what
/// it was.
pub(super) fn moved_to(budget: &Budget, scores: &[i32]) -> Vec<i32> {
    let mut best_first: Vec<_> = (0..scores.len()).collect();
    best_first.sort_by_key(|&place| Reverse(scores[place]));
    let mut moved: Vec<_> = scores.iter().map(|&score| budget.each.clamp(score)).collect();
    if let Some(array) = &budget.array {
        best_first.iter().zip(array.iter().rev()).for_each(|(&place, &score)| moved[place] = score);
    } else if let Some(total) = budget.total {
        spread(total, budget.each, &mut moved, best_first);
    }
    budget.repair(&moved)
}

/// Reaches `total` a point at a time, in turn: gains go to the best scores first, and losses to the
/// worst.
fn spread(total: i32, each: Bounds, scores: &mut [i32], mut order: Vec<usize>) {
    let mut remaining = total - scores.iter().sum::<i32>();
    if remaining < 0 {
        order.reverse();
    }
    while remaining != 0 && !order.is_empty() {
        order.retain(|&place| {
            let step = each.clamp(scores[place] + remaining.signum()) - scores[place];
            scores[place] += step;
            remaining -= step;
            step != 0
        });
    }
}
