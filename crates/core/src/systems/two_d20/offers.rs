//! This module separates what an NPC has only once it is bought from what it has in effect.

use serde::Serialize;

use super::{Ability, Escalation, Npc};
use crate::base::Text;

/// An offer is an attack, armor or ability that is an Escalation option.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Offer<'a> {
    pub name: &'a Text,
    /// This is what the ruleset calls it, by which it can be bought too.
    #[serde(skip)]
    pub known_as: Option<&'a Text>,
    pub choice: Option<&'a Text>,
    pub whole_group: bool,
    pub is_attack: bool,
}

impl<'a> Offer<'a> {
    /// Returns an option of which only the name is known.
    pub fn named(name: &'a Text) -> Self {
        Self { name, known_as: None, choice: None, whole_group: false, is_attack: false }
    }
}

impl Npc {
    /// Returns its Escalation options: attacks, then armor, then abilities.
    pub fn offers(&self) -> impl Iterator<Item = Offer<'_>> {
        let attacks = self.attacks.iter().map(|it| {
            let (known_as, choice) = (it.weapon.as_ref(), it.choice.as_ref());
            (it.option, Offer { known_as, choice, is_attack: true, ..Offer::named(&it.name) })
        });
        let armor = self.wears.iter().map(|it| (it.option, Offer::named(&it.name)));
        let abilities = self.abilities.iter().map(|it| {
            (it.option, Offer { known_as: it.known_as.as_ref(), ..Offer::named(&it.name) })
        });
        attacks.chain(armor).chain(abilities).filter_map(
            |(Escalation { escalation, whole_group }, offer)| {
                escalation.then_some(Offer { whole_group, ..offer })
            },
        )
    }

    /// Returns its abilities that are not Escalation options.
    pub fn active_abilities(&self) -> impl Iterator<Item = &Ability> + Clone {
        self.abilities.iter().filter(|ability| !ability.option.escalation)
    }
}
