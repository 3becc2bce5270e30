//! The rows of a Grunt's or a Squad's stat block.

use super::{Armor, Unit, Weapon};
use crate::base::Words;
use crate::block::{Row, Section};

impl Unit {
    pub(crate) fn rows(&self, words: &Words) -> Vec<Section> {
        let row = |path| Row::labelled(words, path);
        let stats = [
            row("label.rating").values(self.rating),
            row("label.size").values(self.size),
            row("label.defense").value(self.defense).working(&self.working.defense),
            row("label.soak").value(self.soak).working(&self.working.soak),
        ];
        let weapon = |Weapon { name, profile, note, .. }: &Weapon| {
            Row::named(name).values((!profile.is_empty()).then_some(profile)).note(note)
        };
        let armor = |Armor { name, soak, note }: &Armor| {
            Row::named(name).value(format_args!("{} {soak}", words.get("label.soak"))).note(note)
        };
        vec![
            Section::new("stats", stats),
            // Every block has this section, so that a new key needs only its row.
            Section::new("details", []),
            Section::new(
                "skills",
                self.pools.iter().map(|it| Row::named(&it.name).value(it.skill)),
            ),
            Section::list("weapons", words.get("label.weapons"), self.weapons.iter().map(weapon)),
            Section::list("wears", words.get("label.wears"), self.wears.iter().map(armor)),
            Section::new(Section::PLAY, [row("row.max_size").values(self.max_size).optional()]),
        ]
    }
}
