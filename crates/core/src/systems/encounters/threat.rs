//! What an encounter's lines spend from Threat and add to it.

use super::encounter::{Allegiance, Charge, Threat, Working};
use super::escalation::Purchase;
use crate::systems::two_d20::{GroupSize, Npc};

/// The charges of one line.
pub(super) struct Ledger {
    allegiance: Allegiance,
    reinforcement: bool,
    unexpected: bool,
    charges: Vec<Charge>,
}

/// Some number of one 2d20 NPC, as they enter the scene.
pub(super) struct Entrance<'a> {
    pub name: &'a str,
    /// With its options bought, since one of them may be Menacing.
    pub npc: &'a Npc,
    pub count: i32,
    pub group: Option<GroupSize>,
    pub bought: &'a [Purchase<'a>],
}

impl Ledger {
    pub fn new(allegiance: Allegiance, reinforcement: bool, unexpected: bool) -> Self {
        Self { allegiance, reinforcement, unexpected, charges: Vec::new() }
    }

    pub fn enter(&mut self, &Entrance { name, npc, count, group, bought }: &Entrance) {
        // An ally adds to Threat wherever anyone else would spend it.
        let added = self.allegiance == Allegiance::Ally;
        if let Some(group) = group.filter(|_| self.reinforcement) {
            self.charge(
                format!("{name}: reinforcement, as a group of {count}"),
                1,
                group.threat,
                added,
            );
        } else if self.reinforcement {
            self.charge(
                format!("{name}: reinforcement"),
                count,
                npc.threat.reinforcement.unwrap_or(0),
                added,
            );
        }
        if self.unexpected {
            self.charge(
                format!("{name}: unexpected"),
                count,
                npc.threat.unexpected.unwrap_or(0),
                added,
            );
        }
        for Purchase { offer, .. } in bought {
            let (payments, reach) =
                if offer.whole_group { (1, " for all of them") } else { (count, "") };
            self.charge(
                format!("{name}: {}{reach}", offer.name),
                payments,
                npc.threat.escalation,
                added,
            );
        }
        if npc.entry_threat > 0 {
            let causes = npc.active_abilities().filter(|it| it.grants.contains_key("entry_threat"));
            let causes: Vec<&str> = causes.map(|ability| ability.name.as_str()).collect();
            self.charge(
                format!("{name}: {} on entering", causes.join(", ")),
                count,
                npc.entry_threat,
                true,
            );
        }
    }

    fn charge(&mut self, reason: String, times: i32, each: i32, added: bool) {
        if each > 0 {
            let reason = if times > 1 { format!("{reason}, {times} × {each}") } else { reason };
            self.charges.push(Charge { reason, amount: i64::from(times) * i64::from(each), added });
        }
    }

    pub fn total(self) -> Threat {
        total(self.charges)
    }
}

/// A leader makes the group's tests, so every member assists and adds a die of damage.
pub(super) fn fighting_group(group: GroupSize, led: bool) -> GroupSize {
    let leader = i32::from(led);
    GroupSize {
        assist_dice: group.assist_dice + leader,
        extra_damage: group.extra_damage + leader,
        ..group
    }
}

pub(super) fn total(charges: Vec<Charge>) -> Threat {
    let sum = |added: bool| {
        let amounts =
            charges.iter().filter(|charge| charge.added == added).map(|charge| charge.amount);
        let total: i64 = amounts.clone().sum();
        let terms: Vec<String> = amounts.map(|amount| amount.to_string()).collect();
        (
            total,
            if terms.len() > 1 {
                format!("{} = {total}", terms.join(" + "))
            } else {
                total.to_string()
            },
        )
    };
    let ((spent, spent_working), (added, added_working)) = (sum(false), sum(true));
    Threat {
        spent,
        added,
        charges,
        working: Working { spent: spent_working, added: added_working },
    }
}
