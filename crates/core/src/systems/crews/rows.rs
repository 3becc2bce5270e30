//! The rows of a crew's sheet.

use super::{CheckBonus, Cohort, CohortForm, Crew, Member, SpecialAbility, Tier, Upgrade};
use crate::base::Words;
use crate::block::{Row, Section};

impl Crew {
    pub(crate) fn rows(&self, words: &Words) -> Vec<Section> {
        let (row, working) = (|path| Row::labelled(words, path), &self.working);
        let stats = [
            row("label.crew_level").value(self.level),
            row("label.band").value(self.band).working(&working.band),
            row("label.abilities_per_member")
                .value(self.abilities_per_member)
                .working(&working.abilities_per_member),
            row("label.experience").values(self.experience),
        ];
        let favored_job =
            Row { label: self.favored_job_term.clone(), ..Row::unlabelled("favored_job") };
        let details = [
            row("label.type").value(&self.r#type).ruleset_text(&self.type_text),
            favored_job.values(&self.favored_job).ruleset_text(&self.favored_job_text),
            row("label.lair").text(&self.lair),
            row("label.patron").text(&self.patron),
        ];
        let currency = self.cost.total.and(self.cost.currency.as_ref());
        let cost =
            row("label.cost").values(self.cost.total).values(currency).working(&working.cost);
        let play = [
            row("row.next_experience").values(self.next_experience).optional(),
            row("row.notice").ruleset_text(&self.notice),
        ];
        let upgrades = self.upgrades.iter().map(|it| upgrade(it, words));
        let members = self.members.iter().map(|it| member(it, words));
        let cohorts = self.cohorts.iter().map(|it| cohort(it, words));
        vec![
            Section::new("stats", stats),
            Section::new("details", details),
            Section::list("upgrades", words.get("label.upgrades"), upgrades),
            Section::new("cost", [cost]),
            Section::list("members", words.get("label.members"), members),
            Section::list("cohorts", words.get("label.cohorts"), cohorts),
            Section::new(Section::PLAY, play),
        ]
    }
}

fn upgrade(upgrade: &Upgrade, words: &Words) -> Row {
    let tier_name = |tier| format!("{} {tier}", words.get("label.tier"));
    let tier = |it: &Tier| Row::named(&tier_name(it.tier)).ruleset_text(&it.text).optional();
    Row { is_ruleset_text: upgrade.known_as.is_some(), ..Row::named(&upgrade.name) }
        .values((upgrade.tier > 1).then(|| tier_name(upgrade.tier)))
        .values(&upgrade.choices)
        .text(&upgrade.text)
        .note(&upgrade.note)
        .parts(upgrade.higher_tiers.iter().map(tier))
}

fn member(member: &Member, words: &Words) -> Row {
    let names = member.abilities.iter().map(|ability| &ability.name);
    let ability = |SpecialAbility { name, text, note, .. }: &SpecialAbility| {
        Row::named(name).ruleset_text(text).note(note).optional()
    };
    Row::named(&member.name)
        .note(&member.note)
        .parts([Row::labelled(words, "row.abilities").values(names)])
        .parts(member.abilities.iter().map(ability))
}

fn cohort(cohort: &Cohort, words: &Words) -> Row {
    let (row, stats) = (|path| Row::labelled(words, path), &cohort.stats);
    let form = if cohort.form == CohortForm::Gang { "crew.gang" } else { "crew.expert" };
    let bonuses = |CheckBonus { strong, average, weak }| format!("{strong:+}/{average:+}/{weak:+}");
    let advantages =
        cohort.advantages.iter().map(|it| format!("{} ({})", it.advantage, it.upgrade));
    let from_table = words.get("row.from_cohort_table");
    Row::named(&cohort.name)
        .value(words.get(form))
        .values(cohort.types.iter().chain(&cohort.specialty))
        .working(&cohort.working)
        .note(&cohort.note)
        .parts([
            row("label.band").value(cohort.band).working(&cohort.working),
            row("label.hp").values(stats.hp).working(from_table),
            row("label.soak").values(stats.soak).working(from_table),
            row("label.check_bonus").values(stats.check_bonus.map(bonuses)),
            row("label.scale").values(&stats.scale),
            row("label.strong").values(&cohort.strong),
            row("label.weak").values(&cohort.weak),
            row("label.advantage").values(advantages),
        ])
}
