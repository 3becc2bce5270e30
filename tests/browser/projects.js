// The projects that the tests publish.

import { project } from "./harness.js";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==";

/** Stress 5: half of Will 9 + Survive 1. */
const minor = (name, more = "") => `name = ${JSON.stringify(name)}
kind = "minor"
traits = ["Extra"]
attributes = { agility = 10, brawn = 9, coordination = 8, insight = 8, reason = 7, will = 9 }
skills = { fight = 3, know = 0, move = 2, operate = 1, survive = 1, talk = 2 }
abilities = ["Night Vision"]
${more}`;

/** Stress 14: Will 11 + Survive 3. */
const notable = (name, more = "") => `name = ${JSON.stringify(name)}
kind = "notable"
traits = ["Smuggler"]
focuses = ["Knots", "Tides"]
attributes = { agility = 8, brawn = 10, coordination = 9, insight = 8, reason = 7, will = 11 }
skills = { fight = 4, know = 1, move = 2, operate = 2, survive = 3, talk = 3 }
abilities = ["Brutal 2", "Courageous"]
attacks = ["Knife", "Pistol"]
${more}`;

const SKILLS = `Acrobatics Alchemy Archery Bargaining Cartography Climbing Cooking Diplomacy Falconry
Herbalism Investigation Riding Sailing Smithing Storytelling`.split(/\s+/);

/** Awkward names, secrets, and a game with 3 attributes and 15 skills. Every secret text has "hush" in it. */
export const awkward = (files = {}) =>
  project({
    "bestiary.toml": 'title = "Odd <Lot>"\ncontents = ["first", "second"]',
    "content/first.toml": 'name = "First"\nkind = "page"\nentries = ["zoe", "hush-villain", "index"]',
    "content/second.toml": 'name = "Second"\nkind = "page"\nentries = ["ohara"]',
    "content/zoe.png": Buffer.from(PIXEL, "base64"),
    "content/zoe.toml": notable(
      "Zoë",
      `tags = ["C++"]
wears = ["Tactical Vest"]
image = { path = "zoe.png", alt = "A dot", credit = "Harbor archive" }
source = { title = "Tide Tables", page = 4, license = "CC0" }
gm_notes = "Works for [[hush-villain]], hush."`,
    ),
    "content/apprentice.toml": `name = "Apprentice"\nextends = "zoe"\ntags = ["C#"]\nwears = []
description = "Follows [[zoe]] about with a lantern."
[adjust]\nattributes = { will = -2 }\n[waive]\nattribute-array = "Still growing."`,
    "content/ohara.toml": minor("O’Hara", 'tags = ["C#"]'),
    "content/index.toml": minor("Index"),
    "content/slash.toml": minor("A/B"),
    "content/script.toml": minor("</script>", `tags = ['"><img src=x>']\ndescription = "<script>alert(1)</script>"`),
    "content/ivan.toml": minor("Иван Грозный"),
    "content/li.toml": minor("李小龙"),
    "content/guard.toml": 'name = "Guard"\nkind = "grunt"\nrating = 2\nskills = { Watch = 2 }\nwears = "Body Armor"',
    "content/bare-crew.toml": `name = "Bare Crew"\nkind = "crew"\ntype = "Shadows"\nlevel = 1\nfavored_job = "Burglary"
cohorts = [{ name = "Lookouts", form = "gang", types = ["Watchers"] }]`,
    "content/brawl.toml":
      'name = "Brawl"\nkind = "encounter"\nnpcs = [{ id = "bare-crew" }, { id = "guard" }, { id = "sage" }]',
    "content/hush-villain.toml": notable(
      "Hush Villain",
      'secret = true\ntags = ["hush-tag"]\ndescription = "Hush: pays [[zoe]]."',
    ),
    "content/wide.toml": `name = "Wide"\nkind = "ruleset"\nextends = "2d20"
attributes = ["Body", "Mind", "Soul"]\nskills = ${JSON.stringify(SKILLS)}
[tiers.legend]\nstress = "body + soul"\nharms = 4`,
    "content/sage.toml": `name = "Sage"\nkind = "legend"\nruleset = "wide"\ntraits = ["Old"]
attributes = { body = 7, mind = 12, soul = 10 }\nskills = { alchemy = 4, storytelling = 3 }`,
    ...files,
  });

const WORDS = `amber bell cinder dock ember ferry gull harbor ink jetty keel lantern mast net oar pier quay rope
salt tide usher vessel wharf yarn zinc`.split(/\s+/);

/** `count` NPCs with prose, tags and pages to credit. All but the first are its variants, and link to it. */
export function crowd(count) {
  const word = (number) => WORDS[number % WORDS.length];
  const files = { "bestiary.toml": 'title = "Crowd"', "content/npc-0.toml": notable("Founder") };
  for (let number = 1; number < count; number++) {
    const prose = Array.from({ length: 60 }, (_, place) => word(number * place + Math.floor(number / (place + 1))));
    files[`content/npc-${number}.toml`] =
      `name = "${word(number)} ${word(number >> 5)} ${String(number).padStart(5, "0")}"
extends = "npc-0"
tags = ["crowd", "ward ${number >> 1}"]
source = { title = "Ledger ${number >> 3}" }
description = "Owes [[npc-0]]. ${prose.join(" ")}."`;
  }
  return project(files);
}
