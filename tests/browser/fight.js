// A project with something of everything that the runner tracks.

import { project } from "./harness.js";

/** Stress 6: half of Brawn 9 + Survive 2, rounded up. Melee is rolled against 13. */
export const minor = (name, abilities, more = "") => `name = "${name}"
kind = "minor"
traits = ["Extra"]
attributes = { agility = 10, brawn = 9, coordination = 8, insight = 8, reason = 7, will = 9 }
skills = { fight = 3, know = 0, move = 2, operate = 1, survive = 2, talk = 1 }
abilities = ${abilities}
${more}`;

/** Stress 14: Will 11 + Survive 3. Melee is rolled against 12. */
const notable = (name, abilities, more = "") => `name = "${name}"
kind = "notable"
traits = ["Smuggler"]
focuses = ["Knots", "Tides"]
attributes = { agility = 8, brawn = 10, coordination = 9, insight = 8, reason = 7, will = 11 }
skills = { fight = 4, know = 1, move = 2, operate = 2, survive = 3, talk = 3 }
abilities = ${abilities}
attacks = ["Knife"]
${more}`;

/** Stress 15: Brawn 12 + Survive 3. */
const major = (name, abilities) => `name = "${name}"
kind = "major"
traits = ["Old", "Huge"]
focuses = ["Bridges", "Tolls", "Goats", "Riddles"]
feature = "Hates goats"
attributes = { agility = 10, brawn = 12, coordination = 10, insight = 9, reason = 8, will = 10 }
skills = { fight = 5, know = 2, move = 2, operate = 2, survive = 3, talk = 2 }
abilities = ${abilities}
attacks = [{ name = "Club", type = "melee", base = 2, keywords = ["Vicious 2", "Knockdown"] }]`;

const ENTRIES = {
  thug: minor(
    "Thug",
    '["Night Vision"]',
    `wears = ["Leather Jacket", { name = "Tactical Vest", escalation = true, whole_group = true }]
attacks = ["Knife", { name = "Shotgun", escalation = true, choice = "Gun" }, { name = "Assault Rifle", choice = "Gun" }]`,
  ),
  hound: minor("Hound", '["Menacing"]'),
  brute: minor("Brute", '["Implacable 1"]'),
  rat: minor("Rat", '["Resilient"]'),
  boss: notable("Boss", '["Threatening 2", "Courageous"]', 'feature = "Proud"'),
  golem: notable("Golem", '["Mindless", "Invulnerable (Specific Weakness, Staggered)"]'),
  fury: notable("Fury", '["Invulnerable (Wrathful)", "Feed Upon Fear"]'),
  monk: notable("Monk", '["Resilient (Traumas)", "Night Vision"]'),
  troll: major("Troll", '["Scale 2", "Fast Recovery 2", "Implacable 1", "Menacing"]'),
  clerk: 'name = "Clerk"\nkind = "incidental"\ntraits = ["Clerk"]\nquality = "basic"',
  guard:
    'name = "Guard"\nkind = "grunt"\nrating = 2\nskills = { Firearms = 2 }\nwears = "Body Armor"\nweapons = ["CRG Handgun"]',
  patrol: 'name = "Patrol"\nkind = "squad"\nextends = "guard"\nsize = 4',
  platoon: 'name = "Platoon"\nkind = "squad"\nextends = "guard"\nsize = 6',
  tables: `name = "Tables"\nkind = "ruleset"\nextends = "crews"
cohort_table = [{ level = 1, check_bonus = { strong = 3, average = 1, weak = -1 }, hp = 12, soak = 1, scale = "A few" }]`,
  gulls: `name = "The Gulls"\nkind = "crew"\nruleset = "tables"\ntype = "Shadows"\nlevel = 1\nfavored_job = "Burglary"
cohorts = [{ name = "Lookouts", form = "gang", types = ["Watchers"] }]`,
  spy: notable("Spy", '["Courageous", "Night Vision"]', "secret = true"),
  ambush: 'name = "Ambush"\nkind = "encounter"\nnpcs = [{ id = "thug", count = 3, group = true, leader = "boss" }]',
  bridge: `name = "Battle of the Bridge"\nkind = "encounter"\nnpcs = [
  { id = "thug", count = 3, group = true, leader = "boss", escalation = ["Shotgun"] },
  { id = "patrol", count = 2 },
  { id = "guard", allegiance = "ally", commanded = true },
  { id = "gulls", allegiance = "ally" },
  { id = "clerk", allegiance = "bystander", unexpected = true, note = "Wants the *toll*." },
  { id = "hound", count = 3, group = true, reinforcement = true },
  { id = "monk", allegiance = "ally", reinforcement = true },
  { id = "troll", arrives = "When the bell rings" },
]`,
};

export const fight = (files = {}) =>
  project({
    "bestiary.toml": 'title = "Bridge"',
    ...Object.fromEntries(Object.entries(ENTRIES).map(([id, text]) => [`content/${id}.toml`, text])),
    ...files,
  });
