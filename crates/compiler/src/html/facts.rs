//! A stat block as rows under the interface's own labels, for comparing entries side by side.

use std::fmt::Display;

use bestiary_core::crews::Crew;
use bestiary_core::encounters::Encounter;
use bestiary_core::grunts::Unit;
use bestiary_core::two_d20::{Escalation, Npc};
use bestiary_core::{Block, Entry};

use super::site::Site;

/// Each row's label, and its values, one to a line.
pub(super) type Facts<'a> = Vec<(&'a str, String)>;

pub(super) fn of<'a>(site: &'a Site, entry: &'a Entry) -> Facts<'a> {
    let label = |key: &str| site.word("label", key);
    let mut facts = match &entry.block {
        Block::Npc(npc) => of_npc(npc, label),
        Block::Grunts(unit) => of_unit(unit, label),
        Block::Crews(crew) => of_crew(crew, label),
        Block::Encounters(encounter) => of_encounter(encounter, site),
        Block::Pages { .. } => Vec::new(),
    };
    facts.retain(|(_, values)| !values.is_empty());
    facts
}

fn of_npc<'a>(npc: &'a Npc, label: impl Fn(&str) -> &'a str) -> Facts<'a> {
    let marked = |name: &str, option: Escalation| {
        if option.escalation { format!("{name} ({})", label("escalation")) } else { name.into() }
    };
    let mut facts = vec![
        (label("traits"), lines(&npc.traits)),
        (label("stress"), npc.stress.to_string()),
        (label("harms"), npc.harms.to_string()),
        (label("armor"), npc.armor.to_string()),
        (
            label("courage"),
            npc.courage.map_or(label("not_applicable").into(), |courage| courage.to_string()),
        ),
        (label("quality"), lines(&npc.quality)),
        (label("attribute"), lines(npc.attribute)),
        (label("skill"), lines(npc.skill)),
    ];
    facts.extend(npc.scores.attributes.iter().chain(&npc.scores.skills).map(|score| {
        match score.extraordinary {
            0 => (score.name.as_str(), score.value.to_string()),
            points => (score.name.as_str(), format!("{} (+{points})", score.value)),
        }
    }));
    let attacks = npc
        .attacks
        .iter()
        .map(|attack| format!("{} {}[CD]", marked(&attack.name, attack.option), attack.damage));
    facts.extend([
        (label("focuses"), lines(&npc.focuses)),
        (label("feature"), lines(&npc.feature)),
        (label("attacks"), lines(attacks)),
        (
            label("abilities"),
            lines(npc.abilities.iter().map(|ability| marked(&ability.name, ability.option))),
        ),
        (label("wears"), lines(npc.wears.iter().map(|armor| marked(&armor.name, armor.option)))),
        (label("equipment"), lines(&npc.equipment)),
    ]);
    facts
}

fn of_unit<'a>(unit: &'a Unit, label: impl Fn(&str) -> &'a str) -> Facts<'a> {
    vec![
        (label("rating"), lines(unit.rating)),
        (label("size"), lines(unit.size)),
        (label("defense"), unit.defense.to_string()),
        (label("soak"), unit.soak.to_string()),
        (
            label("skills"),
            lines(unit.pools.iter().map(|pool| format!("{} {}", pool.name, pool.skill))),
        ),
        (
            label("weapons"),
            lines(unit.weapons.iter().map(|weapon| format!("{} {}", weapon.name, weapon.profile))),
        ),
        (label("wears"), lines(unit.wears.iter().map(|armor| &armor.name))),
    ]
}

fn of_crew<'a>(crew: &'a Crew, label: impl Fn(&str) -> &'a str) -> Facts<'a> {
    vec![
        (label("type"), crew.r#type.to_string()),
        (label("crew_level"), crew.level.to_string()),
        (label("experience"), lines(crew.experience)),
        (crew.favored_job_term.as_str(), lines(&crew.favored_job)),
        (label("upgrades"), lines(crew.upgrades.iter().map(|upgrade| &upgrade.name))),
        (label("members"), lines(crew.members.iter().map(|member| &member.name))),
        (label("cohorts"), lines(crew.cohorts.iter().map(|cohort| &cohort.name))),
        (label("cost"), lines(crew.cost.total)),
    ]
}

fn of_encounter<'a>(encounter: &Encounter, site: &'a Site) -> Facts<'a> {
    let npcs = encounter.npcs.iter().flat_map(|line| {
        line.leader.iter().map(|leader| (1, leader)).chain([(line.count, &line.who)])
    });
    vec![
        (site.word("encounter", "spent"), encounter.threat.spent.to_string()),
        (site.word("encounter", "added"), encounter.threat.added.to_string()),
        (
            site.word("html", "cast"),
            lines(npcs.map(|(count, npc)| format!("{count} × {}", npc.name))),
        ),
    ]
}

fn lines(values: impl IntoIterator<Item = impl Display>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join("\n")
}
