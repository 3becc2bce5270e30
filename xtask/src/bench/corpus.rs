//! Generated projects: the same for a given seed, and varied from entry to entry.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use fastrand::Rng;

const ATTRIBUTES: [&str; 6] = ["agility", "brawn", "coordination", "insight", "reason", "will"];
const SKILLS: [&str; 6] = ["fight", "know", "move", "operate", "survive", "talk"];
const WEAPONS: [&str; 9] = [
    "Unarmed Strike",
    "Knife",
    "Baton",
    "Rapier",
    "Pistol",
    "Shotgun",
    "Assault Rifle",
    "Crossbow",
    "Intimidate",
];
const ABILITIES: [&str; 9] = [
    "Courageous",
    "Brutal 1",
    "Fearsome 2",
    "Keen Senses (Scent)",
    "Natural Armor 1",
    "Night Vision",
    "Threatening 2",
    "Menacing",
    "Extraordinary Brawn 1",
];
const ARMOR: [&str; 3] = ["Leather Jacket", "Tactical Vest", "Combat Body Armor"];
const WORDS: [&str; 32] = [
    "ashen", "broker", "canal", "debt", "ember", "ferry", "gallows", "harbor", "iron", "jetty",
    "keel", "lantern", "mast", "night", "oath", "pilot", "quay", "rumor", "salt", "tide", "usurer",
    "veil", "wharf", "yard", "anchor", "bell", "crow", "drift", "eel", "fog", "gull", "hook",
];

/// The kind of content that a generated project has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mix {
    /// 2d20 NPCs alone, which Hugo and taplo are given too.
    Npcs,
    /// Every kind, with variants, links, secrets and some long prose.
    Varied,
    /// Varied entries, with a mistake in every NPC.
    Mistakes,
    /// Variants of one parent.
    Variants,
    /// NPCs whose links are all misspelt.
    Links,
}

impl Mix {
    pub const ALL: [Mix; 5] =
        [Self::Npcs, Self::Varied, Self::Mistakes, Self::Variants, Self::Links];
}

/// The description of a project to generate.
pub struct Corpus {
    pub size: usize,
    pub mix: Mix,
    pub seed: u64,
}

pub fn id(number: usize) -> String {
    format!("{}-{}-{number}", WORDS[number * 7 % WORDS.len()], WORDS[number / 32 % WORDS.len()])
}

pub fn path(root: &Path, number: usize) -> PathBuf {
    root.join(format!("content/{}/{}.toml", number / 500, id(number)))
}

impl Corpus {
    pub fn write(&self, root: &Path) -> Result<()> {
        for folder in 0..self.size.div_ceil(500) {
            fs::create_dir_all(root.join(format!("content/{folder}")))?;
        }
        fs::write(root.join("bestiary.toml"), "title = \"Benchmark\"\n")?;
        let mut writer = Writer { rng: Rng::with_seed(self.seed), corpus: self };
        (0..self.size)
            .try_for_each(|number| Ok(fs::write(path(root, number), writer.entry(number))?))
    }

    /// Changes the prose of the first entry.
    pub fn edit_one(root: &Path, round: usize) -> Result<()> {
        Ok(fs::write(path(root, 0), Self::edited(&fs::read_to_string(path(root, 0))?, round))?)
    }

    pub fn edited(entry: &str, round: usize) -> String {
        entry.replacen("description = \"\"\"\n", &format!("description = \"\"\"\nEdit{round} "), 1)
    }
}

struct Writer<'a> {
    rng: Rng,
    corpus: &'a Corpus,
}

impl Writer<'_> {
    /// In each run of twenty entries the first is a public Minor NPC, which the others can refer
    /// to.
    fn entry(&mut self, number: usize) -> String {
        let (first, mix) = (id(number / 20 * 20), self.corpus.mix);
        let body = match (mix, number % 20) {
            (Mix::Variants, _) if number > 0 => self.variant(&id(0)),
            (_, 0) => self.npc("minor"),
            (Mix::Npcs | Mix::Links, _) | (_, 1..=10) => {
                let tier = self.pick(&["minor", "minor", "notable", "notable", "major"]);
                self.npc(tier)
            }
            (_, 11 | 12) => self.variant(&first),
            (_, 13) => {
                format!("secret = true\ngm_notes = \"{}\"\n{}", self.words(12), self.npc("notable"))
            }
            (_, 14) => format!(
                "kind = \"incidental\"\ntraits = [\"{}\"]\nquality = \"{}\"\n",
                self.words(2),
                self.pick(&["poor", "basic", "talented"])
            ),
            (_, 15) => format!(
                "kind = \"grunt\"\nrating = {}\nskills = {{ \"Combat: Firearms\" = 2, Medicine = 1 }}\nweapons = [\"CRG Handgun\"]\n",
                self.rng.u8(1..=3)
            ),
            (_, 16) => format!(
                "kind = \"squad\"\nextends = \"{}\"\nsize = {}\nwears = \"Body Armor\"\n",
                id(number - 1),
                self.rng.u8(3..=6)
            ),
            (_, 17) => format!(
                "kind = \"crew\"\ntype = \"Smugglers\"\nlevel = {}\nfavored_job = \"Contraband\"\nupgrades = [\"Steady\"]\ncohorts = [{{ name = \"Rats\", form = \"gang\", types = [\"Haulers\"] }}]\n",
                self.rng.u8(1..=20)
            ),
            (_, 18) => format!(
                "kind = \"encounter\"\nnpcs = [{{ id = \"{first}\", count = 4, group = true, reinforcement = true }}, {{ id = \"{}\" }}]\n",
                id(number - 2)
            ),
            _ => format!(
                "kind = \"page\"\nentries = {:?}\n",
                (number - 19..number).map(id).collect::<Vec<_>>()
            ),
        };
        let tags = [0, 1, 2].map(|third| WORDS[third * 10 + self.rng.usize(..10)]);
        format!(
            "name = \"{} {number}\"\ntags = {tags:?}\ndescription = \"\"\"\n{}\"\"\"\n{body}",
            self.words(2),
            self.description()
        )
    }

    fn description(&mut self) -> String {
        let target = id(self.rng.usize(..self.corpus.size) / 20 * 20);
        let (link, paragraphs) = match self.corpus.mix {
            Mix::Npcs | Mix::Variants => ("[the index](../index.html)".into(), 1),
            Mix::Links => (format!("[[{}]]", target.replacen('-', "x-", 1)), 1),
            Mix::Varied | Mix::Mistakes => (
                format!("[[{target}]]"),
                if self.rng.u8(..50) == 0 { 60 } else { self.rng.usize(1..4) },
            ),
        };
        let prose: String = (0..paragraphs)
            .map(|_| format!("{}. **{}.** *{}.*\n\n", self.words(14), self.words(2), self.words(2)))
            .collect();
        format!("{prose}- {}.\n- See {link}.\n", self.words(5))
    }

    fn npc(&mut self, tier: &str) -> String {
        let (attributes, skills, traits, focuses, abilities) = match tier {
            "minor" => (
                [7, 8, 8, 9, 9, 10],
                [0, 1, 1, 2, 2, 3],
                1,
                self.rng.usize(0..=2),
                self.rng.usize(1..=2),
            ),
            "notable" => (
                [7, 8, 8, 9, 10, 11],
                [1, 2, 2, 3, 3, 4],
                self.rng.usize(1..=2),
                self.rng.usize(2..=4),
                self.rng.usize(2..=3),
            ),
            _ => (
                [8, 9, 9, 10, 11, 12],
                [1, 1, 2, 3, 4, 5],
                2,
                self.rng.usize(4..=6),
                self.rng.usize(2..=4),
            ),
        };
        let mut toml = format!(
            "kind = \"{tier}\"\ntraits = {:?}\nfocuses = {:?}\n",
            self.some(&WORDS, traits),
            self.some(&WORDS, focuses)
        );
        if tier == "major" {
            _ = writeln!(toml, "feature = \"{}\"", self.words(4));
        }
        _ = writeln!(
            toml,
            "attributes = {{ {} }}\nskills = {{ {} }}",
            self.scores(ATTRIBUTES, attributes),
            self.scores(SKILLS, skills)
        );
        let own_attack = format!(
            "{{ name = \"{}\", type = \"melee\", base = {}, keywords = [\"Stun\", \"Piercing 1\"] }}",
            self.words(2),
            self.rng.u8(1..4)
        );
        let weapons = self.some(&WEAPONS, 2);
        _ = writeln!(toml, "attacks = [{:?}, {:?}, {own_attack}]", weapons[0], weapons[1]);
        let known: String =
            self.some(&ABILITIES, abilities - 1).iter().map(|name| format!("{name:?}, ")).collect();
        _ = writeln!(
            toml,
            "abilities = [{known}{{ name = \"{}\", text = \"{}.\" }}]",
            self.words(2),
            self.words(13)
        );
        if self.rng.bool() {
            _ = writeln!(
                toml,
                "wears = [{:?}]\nequipment = {:?}",
                self.pick(&ARMOR),
                self.some(&WORDS, 3)
            );
        }
        if self.corpus.mix == Mix::Mistakes {
            let (right, wrong) = self.pick(&[
                ("kind", "stress = 99\nkind"),
                ("brawn = ", "brawn = 1"),
                ("traits", "trats"),
                ("Stun", "Stnu"),
                ("base = ", "base = -"),
            ]);
            toml = toml.replacen(right, wrong, 1);
        }
        toml
    }

    fn variant(&mut self, parent: &str) -> String {
        format!(
            "extends = \"{parent}\"\nadd = {{ equipment = {:?}, attacks = [{:?}] }}\n",
            self.some(&WORDS, 2),
            self.pick(&WEAPONS)
        )
    }

    fn scores(&mut self, names: [&str; 6], mut scores: [i32; 6]) -> String {
        self.rng.shuffle(&mut scores);
        names
            .iter()
            .zip(scores)
            .map(|(name, score)| format!("{name} = {score}"))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.rng.usize(..from.len())]
    }

    fn some(&mut self, from: &[&'static str], count: usize) -> Vec<&'static str> {
        self.rng.choose_multiple(from.iter().copied(), count)
    }

    fn words(&mut self, count: usize) -> String {
        bestiary_core::names::capitalized(
            &(0..count).map(|_| self.pick(&WORDS)).collect::<Vec<_>>().join(" "),
        )
        .into()
    }
}
