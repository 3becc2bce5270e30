//! A stat block as rows under the interface's own labels, for comparing entries side by side.

use std::fmt::{Display, Write, from_fn};
use std::ops::Range;

use bestiary_core::crews::Crew;
use bestiary_core::encounters::Encounter;
use bestiary_core::grunts::Unit;
use bestiary_core::two_d20::{Escalation, Npc};
use bestiary_core::{Block, Entry};
use serde::{Serialize, Serializer};

use super::site::Site;

/// It serializes as its [rows](Self::rows).
pub(super) struct Facts<'a> {
    site: &'a Site<'a>,
    /// Each label, and where its values are in `values`.
    rows: Vec<(&'a str, Range<usize>)>,
    values: String,
}

impl<'a> Facts<'a> {
    pub fn of(site: &'a Site, entry: &'a Entry) -> Self {
        let mut facts =
            Self { site, rows: Vec::with_capacity(24), values: String::with_capacity(256) };
        match &entry.block {
            Block::Npc(npc) => facts.npc(npc),
            Block::Grunts(unit) => facts.unit(unit),
            Block::Crews(crew) => facts.crew(crew),
            Block::Encounters(encounter) => facts.encounter(encounter),
            Block::Pages { .. } => {}
        }
        facts
    }

    /// Each label, and its values, one to a line.
    pub fn rows(&self) -> impl Iterator<Item = (&str, &str)> {
        self.rows.iter().map(|(label, values)| (*label, &self.values[values.clone()]))
    }

    fn npc(&mut self, npc: &'a Npc) {
        let [escalation, not_applicable] =
            ["escalation", "not_applicable"].map(|key| self.site.word("label", key));
        let marked = |name: &'a str, option: Escalation| {
            from_fn(move |f| {
                if option.escalation { write!(f, "{name} ({escalation})") } else { name.fmt(f) }
            })
        };
        self.labelled("traits", &npc.traits);
        self.labelled("stress", [npc.stress]);
        self.labelled("harms", [npc.harms]);
        self.labelled("armor", [npc.armor]);
        match npc.courage {
            Some(courage) => self.labelled("courage", [courage]),
            None => self.labelled("courage", [not_applicable]),
        }
        self.labelled("quality", &npc.quality);
        self.labelled("attribute", npc.attribute);
        self.labelled("skill", npc.skill);
        for score in npc.scores.all() {
            match score.extraordinary {
                0 => self.row(&score.name, [score.value]),
                points => self.row(&score.name, [format_args!("{} (+{points})", score.value)]),
            }
        }
        self.labelled("focuses", &npc.focuses);
        self.labelled("feature", &npc.feature);
        let attacks = npc.attacks.iter().map(|it| {
            from_fn(move |f| write!(f, "{} {}[CD]", marked(&it.name, it.option), it.damage))
        });
        self.labelled("attacks", attacks);
        self.labelled("abilities", npc.abilities.iter().map(|it| marked(&it.name, it.option)));
        self.labelled("wears", npc.wears.iter().map(|it| marked(&it.name, it.option)));
        self.labelled("equipment", &npc.equipment);
    }

    fn unit(&mut self, unit: &Unit) {
        self.labelled("rating", unit.rating);
        self.labelled("size", unit.size);
        self.labelled("defense", [unit.defense]);
        self.labelled("soak", [unit.soak]);
        self.labelled("skills", unit.pools.iter().map(|it| format!("{} {}", it.name, it.skill)));
        let weapons = unit.weapons.iter().map(|it| format!("{} {}", it.name, it.profile));
        self.labelled("weapons", weapons);
        self.labelled("wears", unit.wears.iter().map(|armor| &armor.name));
    }

    fn crew(&mut self, crew: &'a Crew) {
        self.labelled("type", [&crew.r#type]);
        self.labelled("crew_level", [crew.level]);
        self.labelled("experience", crew.experience);
        self.row(&crew.favored_job_term, &crew.favored_job);
        self.labelled("upgrades", crew.upgrades.iter().map(|upgrade| &upgrade.name));
        self.labelled("members", crew.members.iter().map(|member| &member.name));
        self.labelled("cohorts", crew.cohorts.iter().map(|cohort| &cohort.name));
        self.labelled("cost", crew.cost.total);
    }

    fn encounter(&mut self, encounter: &Encounter<Block>) {
        let site = self.site;
        let npcs = encounter.npcs.iter().flat_map(|line| {
            line.leader.iter().map(|leader| (1, leader)).chain([(line.count, &line.who)])
        });
        self.row(site.word("encounter", "spent"), [encounter.threat.spent]);
        self.row(site.word("encounter", "added"), [encounter.threat.added]);
        self.row(
            site.word("html", "cast"),
            npcs.map(|(count, it)| format!("{count} × {}", it.name)),
        );
    }

    fn labelled(&mut self, key: &str, values: impl IntoIterator<Item = impl Display>) {
        let mut values = values.into_iter().peekable();
        if values.peek().is_some() {
            self.row(self.site.word("label", key), values);
        }
    }

    fn row(&mut self, label: &'a str, values: impl IntoIterator<Item = impl Display>) {
        let start = self.values.len();
        for value in values {
            _ = writeln!(self.values, "{value}");
        }
        if self.values.len() > start {
            self.rows.push((label, start..self.values.len() - 1));
        }
    }
}

impl Serialize for Facts<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}
