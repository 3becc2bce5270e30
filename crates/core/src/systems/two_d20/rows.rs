//! The rows of a 2d20 NPC's stat block.

use smol_str::{ToSmolStr, format_smolstr};

use super::{Ability, Armor, Attack, Escalation, Npc, Roll, Score};
use crate::base::{Text, Words};
use crate::block::{Row, Section};

impl Npc {
    pub(crate) fn rows(&self, words: &Words) -> Vec<Section> {
        let row = |path| Row::labelled(words, path);
        let list =
            |key, path, items: Vec<Row>| Section::list(key, words.get(path), items.into_iter());
        let working = &self.working;
        let from_quality = |path, score: Option<i32>| {
            let working = |quality| words.fill("row.from_quality", &[("quality", quality)]);
            row(path)
                .values(score)
                .working(self.quality.as_ref().map(|it| working(it)).unwrap_or_default())
        };
        let quality = [
            row("label.quality").values(&self.quality),
            from_quality("label.attribute", self.attribute),
            from_quality("label.skill", self.skill),
        ];
        let details = [
            row("label.focuses").values(&self.focuses),
            row("label.feature").values(&self.feature),
        ];
        let stats = [
            row("label.stress").value(self.stress).working(&*working.stress),
            row("label.harms").value(self.harms).working(&*working.harms),
            row("label.armor").value(self.armor).working(&*working.armor),
            row("label.courage").value(or_none(self.courage, words)).working(&*working.courage),
        ];
        vec![
            Section::new("traits", [row("label.traits").values(&self.traits)]),
            Section::new("quality", quality),
            Section::new("attributes", self.scores.attributes.iter().map(score)),
            Section::new("skills", self.scores.skills.iter().map(score)),
            Section::new("details", details),
            Section::new("stats", stats),
            Section::new(Section::PLAY, self.play_rows(words)),
            list(
                "attacks",
                "label.attacks",
                self.attacks.iter().map(|it| attack(it, words)).collect(),
            ),
            list(
                "abilities",
                "row.abilities",
                self.abilities.iter().map(|it| ability(it, words)).collect(),
            ),
            list("wears", "label.wears", self.wears.iter().map(|it| armor(it, words)).collect()),
            Section::new("equipment", [row("label.equipment").values(&self.equipment)]),
        ]
    }

    fn play_rows(&self, words: &Words) -> Vec<Row> {
        let row = |path| Row::labelled(words, path);
        let only_if =
            |applies: bool, path, value| row(path).values(applies.then_some(value)).optional();
        let yes_or_no = |yes| words.get(if yes { "row.yes" } else { "row.no" });
        let fortune = self.fortune.as_ref().map(|fortune| {
            let per = words.get(&format!("npc.per.{}", fortune.once_per));
            words.fill("row.fortune_cost", &[("cost", &fortune.cost), ("per", &per)])
        });
        let (threat, has_groups) = (self.threat, !self.groups.is_empty());
        let groups = self.groups.iter().map(|group| {
            words.fill("row.group_cost", &[("size", &group.size), ("cost", &group.threat)])
        });
        vec![
            row("label.wound_threshold")
                .value(self.wound_threshold)
                .working(&*self.working.wound_threshold),
            only_if(self.courage.is_some(), "row.trauma_threshold", self.trauma_threshold),
            row("label.cover").value(self.cover),
            row("row.reactions").value(yes_or_no(self.reactions)),
            row("row.fortune").value(or_none(fortune, words)),
            row("row.leads").value(yes_or_no(self.leads)),
            row("html.grants.threat_pool").value(self.threat_pool),
            row("html.grants.entry_threat").value(self.entry_threat),
            row("npc.group_threat").value(or_none(threat.reinforcement, words)),
            row("npc.group").values(groups),
            row("row.unexpected_cost").values(threat.unexpected).optional(),
            only_if(self.offers().next().is_some(), "row.escalation_cost", threat.escalation),
            only_if(self.feature.is_some(), "row.feature_threat", threat.feature),
            only_if(has_groups, "row.interpose_cost", threat.interpose),
            only_if(has_groups, "row.disperse_cost", threat.disperse),
        ]
    }
}

fn or_none(value: Option<impl ToSmolStr>, words: &Words) -> Text {
    value.map_or_else(|| words.get("label.not_applicable").into(), |value| value.to_smolstr())
}

fn score(score: &Score) -> Row {
    let extraordinary = (score.extraordinary > 0).then(|| format!("(+{})", score.extraordinary));
    Row::named(&score.name).value(score.value).values(extraordinary)
}

/// Starts the row of an attack, armor or ability, and marks it if it has to be bought.
fn item(name: &str, option: Escalation, words: &Words) -> Row {
    let mark = option.escalation.then(|| match words.get("label.escalation") {
        mark if option.whole_group => format_smolstr!("{mark} ({})", words.get("npc.whole_group")),
        mark => mark.into(),
    });
    Row { mark, ..Row::named(name) }
}

fn attack(attack: &Attack, words: &Words) -> Row {
    let damage = format_smolstr!("{}[CD]", attack.damage);
    let range = attack.range.as_ref().map(|range| match range.as_str() {
        "face-to-face" => words.get("npc.face_to_face").into(),
        range => format_smolstr!("{} {range}", words.get("label.range")),
    });
    let part = |key, path, value: Option<&Text>| {
        Row::unlabelled(key).values(value.map(|value| words.fill(path, &[(key, value)])))
    };
    let weapon = attack.weapon.as_ref().filter(|&weapon| *weapon != attack.name);
    Row { derived: Some(("damage", damage.clone())), ..item(&attack.name, attack.option, words) }
        .value(words.get(&format!("npc.{}", attack.r#type.name())))
        .values(range)
        .value(damage)
        .values(attack.keywords.labels())
        .working(&*attack.working)
        .note(&attack.note)
        .parts([
            part("choice", "npc.choice", attack.choice.as_ref()),
            part("weapon", "npc.weapon", weapon),
        ])
        .parts(attack.roll.iter().map(|roll| test(roll, &attack.other_rolls, words)))
}

fn test(best: &Roll, others: &[Roll], words: &Words) -> Row {
    let free_successes = |roll: &Roll| {
        let count = roll.free_successes;
        (count > 0).then(|| words.fill("npc.free_successes", &[("count", &count)]))
    };
    let Roll { attribute, skill, target, difficulty, .. } = best;
    let mut test = Row::unlabelled("test")
        .value(format_args!("{} {target} ({attribute} + {skill})", words.get("label.target")))
        .value(format_args!("{} {difficulty}", words.get("label.difficulty")))
        .values(free_successes(best));
    for other @ Roll { attribute, skill, target, .. } in others {
        let blanks =
            [("attribute", attribute as _), ("skill", skill as _), ("target", target as _)];
        test = test.value(words.fill("npc.other_roll", &blanks)).values(free_successes(other));
    }
    test
}

fn ability(ability: &Ability, words: &Words) -> Row {
    // What any other ability grants already shows in the NPC's own numbers.
    let grants = ability.grants.iter().filter(|_| ability.option.escalation);
    let grant = |(key, amount)| Row::labelled(words, &format!("html.grants.{key}")).value(amount);
    Row {
        is_ruleset_text: ability.known_as.is_some(),
        ..item(&ability.name, ability.option, words)
    }
    .text(&Some(ability.text.clone()))
    .note(&ability.note)
    .parts(grants.map(grant))
}

fn armor(armor: &Armor, words: &Words) -> Row {
    item(&armor.name, armor.option, words)
        .value(format_args!("{} {}", words.get("label.armor"), armor.armor))
        .values(armor.keywords.labels())
        .note(&armor.note)
}
