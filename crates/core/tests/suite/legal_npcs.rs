//! Any NPC built by the creation rules passes, and one illegal change is caught by the right rule.
//!
//! The numbers and the arithmetic here come from the game, not from the built-in ruleset.

use bestiary_core::Rule;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::json;

use crate::sample::Sample;
use crate::{fixes, seeded};

const ATTRIBUTES: [&str; 6] = ["agility", "brawn", "coordination", "insight", "reason", "will"];
const SKILLS: [&str; 6] = ["fight", "know", "move", "operate", "survive", "talk"];
const RATED: [&str; 8] = [
    "Brutal",
    "Fearsome",
    "Implacable",
    "Natural Armor",
    "Natural Courage",
    "Unliving",
    "Extraordinary Will",
    "Scale",
];
const SUITS: [(&str, i32); 3] = [("Helmet", 0), ("Leather Jacket", 1), ("Tactical Vest", 3)];
const WEAPONS: [&str; 3] = ["Baton", "Shotgun", "Intimidate"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tier {
    Minor,
    Notable,
    Major,
}

#[derive(Clone, Debug)]
struct Npc {
    tier: Tier,
    attributes: Vec<i32>,
    skills: Vec<i32>,
    traits: usize,
    focuses: usize,
    feature: bool,
    abilities: Vec<(&'static str, i32)>,
    wears: Vec<(&'static str, i32)>,
}

#[derive(Clone, Copy, Debug)]
struct Derived {
    stress: i32,
    harms: i32,
    armor: i32,
    courage: i32,
    damage: [i32; 3],
}

fn shuffled(array: [i32; 6]) -> BoxedStrategy<Vec<i32>> {
    Just(array.to_vec()).prop_shuffle().boxed()
}

/// Six scores that start at `floor` and share `points`, none rising past `cap`.
fn bought(floor: i32, cap: i32, points: usize) -> BoxedStrategy<Vec<i32>> {
    let steps: Vec<_> = (floor..cap).flat_map(|_| 0..6).collect();
    let scores = move |taken: Vec<i32>| {
        (0..6)
            .map(|score| floor + taken.iter().filter(|&&step| step == score).count() as i32)
            .collect()
    };
    subsequence(steps, points).prop_map(scores).boxed()
}

fn npc_of(tier: Tier) -> impl Strategy<Value = Npc> {
    let (attributes, skills, traits, focuses, abilities, feature) = match tier {
        Tier::Minor => (
            shuffled([7, 8, 8, 9, 9, 10]),
            shuffled([0, 1, 1, 2, 2, 3]),
            1..=1usize,
            0..=2usize,
            1..=2,
            vec![false],
        ),
        Tier::Notable => (
            shuffled([7, 8, 8, 9, 10, 11]),
            shuffled([1, 2, 2, 3, 3, 4]),
            1..=4,
            2..=4,
            2..=3,
            vec![false, true],
        ),
        Tier::Major => (bought(6, 12, 23), bought(0, 5, 16), 2..=4, 4..=6, 0..=4, vec![true]),
    };
    let abilities = (subsequence(&RATED, abilities), prop::array::uniform4(1..=3));
    let abilities = abilities.prop_map(|(names, ratings)| names.into_iter().zip(ratings).collect());
    (attributes, skills, traits, focuses, select(feature), abilities, subsequence(&SUITS, 0..=3))
        .prop_map(move |(attributes, skills, traits, focuses, feature, abilities, wears)| Npc {
            tier,
            attributes,
            skills,
            traits,
            focuses,
            feature,
            abilities,
            wears,
        })
}

fn any_npc() -> impl Strategy<Value = Npc> {
    select(&[Tier::Minor, Tier::Notable, Tier::Major]).prop_flat_map(npc_of)
}

impl Npc {
    fn rating(&self, ability: &str) -> i32 {
        self.abilities.iter().find(|(name, _)| *name == ability).map_or(0, |&(_, rating)| rating)
    }

    fn by_tier<T>(&self, minor: T, notable: T, major: T) -> T {
        match self.tier {
            Tier::Minor => minor,
            Tier::Notable => notable,
            Tier::Major => major,
        }
    }

    fn derived(&self) -> Derived {
        let (brawn, will) =
            (self.attributes[1], self.attributes[5] + self.rating("Extraordinary Will"));
        let (fight, survive, talk) = (self.skills[0], self.skills[4], self.skills[5]);
        let stress = brawn.max(will) + survive;
        let suit = self.wears.iter().map(|&(_, armor)| armor).max().unwrap_or(0);
        let menace = match self.rating("Fearsome") {
            0 => talk,
            fearsome => talk.max(survive) + fearsome,
        };
        Derived {
            stress: self.by_tier((stress + 1) / 2, stress, stress),
            harms: self.by_tier(1, 2, 3) + self.rating("Implacable"),
            armor: suit + self.rating("Natural Armor") + self.rating("Unliving"),
            courage: self.rating("Natural Courage"),
            damage: [2 + fight + self.rating("Brutal"), 4 + fight, 1 + menace],
        }
    }

    fn sample(&self, stated: Option<Derived>) -> Sample {
        let numbered =
            |word, count| (0..count).map(|number| format!("{word} {number}")).collect::<Vec<_>>();
        let mut lines = vec![
            format!("name = \"Anyone\"\nkind = \"{:?}\"", self.tier),
            format!(
                "traits = {:?}\nfocuses = {:?}",
                numbered("Trait", self.traits),
                numbered("Focus", self.focuses)
            ),
            format!(
                "abilities = {:?}",
                self.abilities.iter().map(|(name, x)| format!("{name} {x}")).collect::<Vec<_>>()
            ),
            format!("wears = {:?}", self.wears.iter().map(|(name, _)| name).collect::<Vec<_>>()),
        ];
        lines.extend(self.feature.then(|| "feature = \"Proud\"".into()));
        lines.extend(
            ATTRIBUTES
                .iter()
                .zip(&self.attributes)
                .map(|(name, score)| format!("attributes.{name} = {score}")),
        );
        lines.extend(
            SKILLS.iter().zip(&self.skills).map(|(name, score)| format!("skills.{name} = {score}")),
        );
        if let Some(Derived { stress, harms, armor, courage, damage }) = stated {
            lines.push(format!(
                "stress = {stress}\nharms = {harms}\narmor = {armor}\ncourage = {courage}"
            ));
            lines.extend(
                WEAPONS
                    .iter()
                    .zip(damage)
                    .map(|(name, dice)| format!("[[attacks]]\nname = {name:?}\ndamage = {dice}")),
            );
        } else {
            lines.push(format!("attacks = {WEAPONS:?}"));
        }
        Sample::of(lines.join("\n"))
    }
}

/// Each change that takes a legal NPC just outside one rule. `which` picks a score or an attack.
fn illegal_changes(npc: &Npc, which: usize) -> Vec<(Rule, Sample)> {
    let built = |change: &dyn Fn(&mut Npc)| {
        let mut npc = npc.clone();
        change(&mut npc);
        npc.sample(None)
    };
    let stated = |change: &dyn Fn(&mut Derived)| {
        let mut derived = npc.derived();
        change(&mut derived);
        npc.sample(Some(derived))
    };
    let too_many_abilities = RATED[..npc.by_tier(3, 4, 5)].iter().map(|&name| (name, 1));
    let mut changes = vec![
        (
            npc.by_tier(Rule::AttributeArray, Rule::AttributeArray, Rule::AttributePoints),
            built(&|npc| npc.attributes[which] -= 1),
        ),
        (
            npc.by_tier(Rule::SkillSpread, Rule::SkillSpread, Rule::SkillPoints),
            built(&|npc| npc.skills[which] += 1),
        ),
        (Rule::TraitCount, built(&|npc| npc.traits = npc.by_tier(2, 0, 1))),
        (
            Rule::FocusCount,
            built(&|npc| npc.focuses = npc.by_tier([3, 3], [1, 5], [3, 7])[which % 2]),
        ),
        (Rule::AbilityCount, built(&|npc| npc.abilities = too_many_abilities.clone().collect())),
        (Rule::StressMismatch, stated(&|derived| derived.stress -= 1)),
        (Rule::HarmsMismatch, stated(&|derived| derived.harms += 1)),
        (Rule::ArmorMismatch, stated(&|derived| derived.armor += 1)),
        (Rule::CourageMismatch, stated(&|derived| derived.courage += 1)),
        (Rule::DamageMismatch, stated(&|derived| derived.damage[which % 3] += 1)),
    ];
    changes.extend(
        (npc.tier != Tier::Notable).then(|| (Rule::Feature, built(&|npc| npc.feature ^= true))),
    );
    changes
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_legal_npc_passes_and_is_derived(npc in any_npc()) {
        let derived = npc.derived();
        prop_assert_eq!(npc.sample(Some(derived)).findings(), []);
        let entry = npc.sample(None).published("case");
        let damage = [0, 1, 2].map(|attack| &entry["attacks"][attack]["damage"]);
        prop_assert_eq!(
            json!([entry["stress"], entry["harms"], entry["armor"], entry["courage"], damage]),
            json!([derived.stress, derived.harms, derived.armor, derived.courage, derived.damage])
        );
    }

    #[test]
    fn an_illegal_change_is_caught_by_its_own_rule(npc in any_npc(), which in 0..6usize) {
        for (rule, sample) in illegal_changes(&npc, which) {
            prop_assert_eq!(sample.rules(), [rule]);
        }
    }

    #[test]
    fn fixes_mend_any_wrong_array_and_stated_stress(mut npc in npc_of(Tier::Notable), scores in prop::array::uniform6(0..14)) {
        let stated = npc.derived();
        npc.attributes = scores.into();
        let fixed = fixes::settle(&npc.sample(Some(stated))).map_err(TestCaseError::fail)?;
        prop_assert_eq!(fixed.findings(), []);
    }
}
