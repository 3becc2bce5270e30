//! The odds on an NPC's page. Many attacks roll the same dice, so each chart is drawn once.

use std::sync::RwLock;

use bestiary_core::two_d20::{Dice, Distributions, Npc, Odds};
use minijinja::value::Serde;
use minijinja::{Value, context};
use rustc_hash::FxHashMap;

use crate::{Error, Press};

/// The most sizes of group that a chart has room for.
const COLUMNS: i32 = 6;

/// By an attack's dice and the largest group that makes it.
#[derive(Default)]
pub(super) struct Charts(RwLock<FxHashMap<(Dice, i32), Value>>);

impl Charts {
    /// One piece of markup for each attack.
    pub fn of(&self, npc: &Npc, known: &Distributions, press: &Press) -> Result<Vec<Value>, Error> {
        const UNPOISONED: &str = "nothing panics with the lock";
        let largest = npc.groups.last().map_or(1, |group| group.size);
        let chart = |odds: &Odds| {
            let key = (odds.dice, largest);
            if let Some(chart) = self.0.read().expect(UNPOISONED).get(&key) {
                return Ok(chart.clone());
            }
            let chart = draw(odds, largest, known, press)?;
            self.0.write().expect(UNPOISONED).insert(key, chart.clone());
            Ok(chart)
        };
        npc.attacks.iter().filter_map(|attack| attack.odds.as_ref()).map(chart).collect()
    }
}

fn draw(odds: &Odds, largest: i32, known: &Distributions, press: &Press) -> Result<Value, Error> {
    let columns = largest.min(COLUMNS);
    let sizes: Vec<_> =
        (0..columns).map(|column| 1 + column * (largest - 1) / (columns - 1).max(1)).collect();
    let group: Vec<_> =
        sizes.iter().map(|&size| odds.dice.helped_by(size as usize - 1).odds(known)).collect();
    let group_bars = bars(group.iter().map(|odds| odds.harm[0]));
    let context = context! { odds => Serde(odds), bars => bars(odds.harm), sizes, group => Serde(&group), group_bars };
    press.render("html/parts/chart.html", context).map(Value::from_safe_string)
}

/// An SVG path in a box 100 high, and 10 wide for each chance.
fn bars(chances: impl IntoIterator<Item = f64>) -> String {
    let bar = |(place, chance): (usize, f64)| {
        format!("M{} 100V{:.0}h6V100z", place * 10 + 2, 100.0 - chance * 100.0)
    };
    chances.into_iter().enumerate().map(bar).collect()
}
