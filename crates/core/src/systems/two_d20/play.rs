//! This module describes what abilities do during a fight, as data for the encounter runner.

use serde::Serialize;

use super::Npc;
use crate::schema::{Key, ValueType};
use crate::syntax::Node;

const HARMS: ValueType = ValueType::List(&ValueType::Word(&[&["wounds"], &["traumas"]]));

pub(super) const PLAY: Key = Key::new(
    "play",
    ValueType::Table(&[
        Key::new("recovers", ValueType::Flag, "It sheds its rating in Stress as each turn ends."),
        Key::new("heal", ValueType::POSITIVE, "The Threat that removes a Harm as its turn starts."),
        Key::new("resists", HARMS, "Harms that an effect on one Challenge Die cancels."),
        Key::new("ignores", HARMS, "Harms that it never takes."),
        Key::new("weakness", ValueType::Flag, "An attack on its weakness gets past `ignores`."),
        Key::new("staggers", ValueType::Flag, "A Harm that it ignores costs it its next turn."),
        Key::new("wrath", ValueType::SCORE, "The Threat gained for each Harm that it ignores."),
        Key::new("feeds", ValueType::SCORE, "The Threat gained when anyone nearby takes a Trauma."),
    ]),
    "What it does in the site's encounter runner. An option's keys replace its ability's.",
);

/// This holds one ability's effects, or those of all an NPC's together. Each field is a key of
/// [`PLAY`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Play {
    pub recovers: i32,
    pub heal: Option<i32>,
    pub resists: Harms,
    pub ignores: Harms,
    pub weakness: bool,
    pub staggers: bool,
    pub wrath: i32,
    pub feeds: i32,
}

/// This says which sorts of Harm an effect applies to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Harms {
    pub wounds: bool,
    pub traumas: bool,
}

impl Harms {
    fn or(self, other: Self) -> Self {
        Self { wounds: self.wounds || other.wounds, traumas: self.traumas || other.traumas }
    }
}

impl Play {
    /// Reads an ability's `play` table, and those of the options that were chosen.
    pub(super) fn read(ability: Option<&Node>, options: &[&Node], rating: i32) -> Self {
        if ability.is_none() && options.is_empty() {
            return Self::default();
        }
        let tables = |key: &'static str| {
            let is_replaced = options.iter().any(|option| option.get(key).is_some());
            options.iter().copied().chain(ability.filter(|_| !is_replaced))
        };
        let flag = |key| tables(key).any(|table| table.is_set(key));
        let number = |key| tables(key).filter_map(|table| table.number(key)).max();
        let harms = |key| {
            let has = |harm| tables(key).flat_map(|table| table.texts(key)).any(|it| it == harm);
            Harms { wounds: has("wounds"), traumas: has("traumas") }
        };
        Self {
            recovers: if flag("recovers") { rating } else { 0 },
            heal: number("heal"),
            resists: harms("resists"),
            ignores: harms("ignores"),
            weakness: flag("weakness"),
            staggers: flag("staggers"),
            wrath: number("wrath").unwrap_or(0),
            feeds: number("feeds").unwrap_or(0),
        }
    }

    fn and(self, other: Self) -> Self {
        Self {
            recovers: self.recovers + other.recovers,
            heal: self.heal.into_iter().chain(other.heal).min(),
            resists: self.resists.or(other.resists),
            ignores: self.ignores.or(other.ignores),
            weakness: self.weakness || other.weakness,
            staggers: self.staggers || other.staggers,
            wrath: self.wrath.max(other.wrath),
            feeds: self.feeds.max(other.feeds),
        }
    }
}

impl Npc {
    /// Returns what the abilities in effect do together.
    pub fn play(&self) -> Play {
        let active = self.active_abilities();
        active.map(|ability| ability.play).fold(Play::default(), Play::and)
    }
}
