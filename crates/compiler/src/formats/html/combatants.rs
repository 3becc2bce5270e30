//! This module has what the roller and the runner know of each entry. `types/table.d.ts` has the
//! same shapes.

use std::borrow::Cow;

use bestiary_core::encounters::{Eligibility, Participant, Price, TakesPart, prices};
use bestiary_core::keywords::OnEffect;
use bestiary_core::two_d20::{
    Attack, Fortune, GroupSize, Npc, Offer, Play, Roll, Score, ThreatCosts,
};
use bestiary_core::{Block, Entry, Id, Text};
use serde::Serialize;
use serde_json::{Value, json};

use super::loadouts::LoadoutTable;
use super::site::Site;
use crate::render::prose;

/// This is an entry that can be added to a scene, with the Escalation options that it can buy.
#[derive(Serialize)]
pub(super) struct Selectable<'a> {
    role: Combatant<'a>,
    may: Eligibility,
    options: Vec<Offer<'a>>,
    #[serde(flatten)]
    loadouts: LoadoutTable,
}

/// A combatant is an entry as it takes part in a scene, with the options that were bought for it.
#[derive(Serialize)]
pub(super) struct Combatant<'a> {
    id: &'a Id,
    name: &'a str,
    kind: &'a str,
    kind_name: &'a str,
    secret: bool,
    sheets: Vec<Stats<'a>>,
    bought: Vec<Offer<'a>>,
}

/// These are the numbers that the runner tracks for one NPC, unit or cohort.
#[derive(Serialize)]
#[serde(tag = "system", rename_all = "lowercase")]
enum Stats<'a> {
    #[serde(rename = "2d20")]
    Npc(Box<NpcStats<'a>>),
    Grunts(Value),
    Cohort(Value),
}

/// These are the numbers that the roller and the runner need for a 2d20 NPC.
#[derive(Serialize)]
struct NpcStats<'a> {
    stress: i32,
    harms: i32,
    armor: i32,
    courage: Option<i32>,
    cover: i32,
    wound_threshold: i32,
    trauma_threshold: i32,
    threat_pool: i32,
    prices: Vec<Price<'a>>,
    extra_dice: &'a [i32],
    threat: ThreatCosts,
    fortune: &'a Option<Fortune>,
    feature: &'a Option<Text>,
    reactions: bool,
    always_focused: bool,
    attributes: Vec<Rating<'a>>,
    skills: Vec<Rating<'a>>,
    focuses: &'a [Text],
    attacks: Vec<AttackStats<'a>>,
    abilities: Vec<(&'a str, Cow<'a, str>)>,
    play: Play,
}

/// A rating is one attribute or skill.
#[derive(Serialize)]
struct Rating<'a> {
    name: &'a str,
    value: i32,
    extraordinary: i32,
}

/// These are the numbers that are needed to roll one attack.
#[derive(Serialize)]
struct AttackStats<'a> {
    name: &'a str,
    damage: i32,
    keywords: Vec<&'a str>,
    effects: Vec<&'a str>,
    piercing: i32,
    intense: bool,
    vicious: i32,
    rolls: Vec<&'a Roll>,
    escalation: bool,
    choice: &'a Option<Text>,
}

pub(super) fn selectable<'a>(site: &'a Site, entry: &'a Entry) -> Selectable<'a> {
    let npc = entry.block.npc();
    let options: Vec<_> = npc.into_iter().flat_map(Npc::offers).collect();
    let groups = npc.map_or(&[][..], |npc| &npc.groups);
    let mut loadouts = LoadoutTable::default();
    if let Some(npc) = npc.filter(|npc| npc.loadouts.is_some()) {
        let stats = |npc: &Npc| json!(npc_stats(site, entry, npc, prices(npc, groups, &options)));
        let usual = stats(npc);
        npc.mixes().for_each(|(bought, npc)| loadouts.add(bought, &usual, stats(&npc)));
    }
    let role = combatant(site, entry, &entry.block, groups, &options);
    Selectable { role, may: Eligibility::of(&entry.block), options, loadouts }
}

/// Describes someone in an encounter, with the options that it buys and any `group` that it forms.
pub(super) fn participant<'a>(
    site: &'a Site,
    who: &'a Participant<Block>,
    group: Option<GroupSize>,
) -> Option<Combatant<'a>> {
    let entry = site.renderer.compendium.entry(who.id.as_str())?;
    let offer = |name: &'a Text| entry.block.npc()?.offers().find(|offer| offer.name == name);
    let bought = who.escalation.iter().map(|name| offer(name).unwrap_or(Offer::named(name)));
    let bought: Vec<_> = bought.collect();
    let priced = combatant(site, entry, &who.block, group.as_slice(), &bought);
    Some(Combatant { bought, ..priced })
}

/// `block` is the entry's own, perhaps with options bought. Its prices cover `groups` and `options`.
fn combatant<'a>(
    site: &'a Site,
    entry: &'a Entry,
    block: &'a Block,
    groups: &[GroupSize],
    options: &[Offer<'a>],
) -> Combatant<'a> {
    let sheets = match block {
        Block::Npc(npc) => vec![npc_stats(site, entry, npc, prices(npc, groups, options))],
        Block::Grunts(unit) => vec![Stats::Grunts(json!({
            "rating": unit.rating,
            "size": unit.size,
            "max_size": unit.max_size,
            "defense": unit.defense,
            "soak": unit.soak,
            "skills": Vec::from_iter(unit.pools.iter().map(|pool| (&pool.name, pool.skill))),
            "weapons": Vec::from_iter(unit.weapons.iter().map(|weapon| (&weapon.name, &weapon.profile))),
        }))],
        Block::Crews(crew) => Vec::from_iter(crew.cohorts.iter().map(|cohort| {
            Stats::Cohort(json!({
                "name": cohort.name,
                "form": cohort.form,
                "hp": cohort.stats.hp,
                "soak": cohort.stats.soak,
                "check_bonus": cohort.stats.check_bonus,
                "strong": cohort.strong,
                "weak": cohort.weak,
                "notice": crew.notice.as_ref().map(|notice| plain(site, notice)),
            }))
        })),
        Block::Encounters(_) | Block::Pages { .. } => Vec::new(),
    };
    Combatant {
        id: &entry.id,
        name: &entry.about.name,
        kind: &entry.kind,
        kind_name: &entry.kind_name,
        secret: entry.secret,
        sheets,
        bought: Vec::new(),
    }
}

fn npc_stats<'a>(
    site: &'a Site,
    entry: &'a Entry,
    npc: &'a Npc,
    prices: Vec<Price<'a>>,
) -> Stats<'a> {
    // An Incidental's one attribute and one skill have no names of their own.
    let ratings = |scores: &'a [Score], lone: Option<i32>, label| {
        let named = scores.iter().map(|it| Rating {
            name: &it.name,
            value: it.value,
            extraordinary: it.extraordinary,
        });
        named
            .chain(lone.map(|value| Rating {
                name: site.word(&format!("label.{label}")),
                value,
                extraordinary: 0,
            }))
            .collect()
    };
    let abilities = npc.active_abilities();
    Stats::Npc(Box::new(NpcStats {
        stress: npc.stress,
        harms: npc.harms,
        armor: npc.armor,
        courage: npc.courage,
        cover: npc.cover,
        wound_threshold: npc.wound_threshold,
        trauma_threshold: npc.trauma_threshold,
        threat_pool: npc.threat_pool,
        prices,
        extra_dice: site.tables_of(entry).map_or(&[], |tables| &tables.extra_dice),
        threat: npc.threat,
        fortune: &npc.fortune,
        feature: &npc.feature,
        reactions: npc.reactions,
        always_focused: npc.quality.is_some(),
        attributes: ratings(&npc.scores.attributes, npc.attribute, "attribute"),
        skills: ratings(&npc.scores.skills, npc.skill, "skill"),
        focuses: &npc.focuses,
        attacks: npc.attacks.iter().map(attack_stats).collect(),
        abilities: abilities.map(|it| (it.name.as_str(), plain(site, &it.text))).collect(),
        play: npc.play(),
    }))
}

fn attack_stats(attack: &Attack) -> AttackStats<'_> {
    let effects = attack.keywords.0.iter().filter(|keyword| keyword.effect);
    AttackStats {
        name: &attack.name,
        damage: attack.damage,
        keywords: attack.keywords.labels().collect(),
        effects: effects.map(|keyword| keyword.label.as_str()).collect(),
        piercing: attack.keywords.strength(OnEffect::Pierce),
        vicious: attack.keywords.strength(OnEffect::Damage),
        intense: attack.keywords.strength(OnEffect::Harm) > 0,
        rolls: attack.roll.iter().chain(&attack.other_rolls).collect(),
        escalation: attack.option.escalation,
        choice: &attack.choice,
    }
}

pub(super) fn plain<'a>(site: &Site, markdown: &'a str) -> Cow<'a, str> {
    prose::plain(markdown, &site.renderer.index.targets)
}
