// Whose Focus counts, and how the verdict follows the controls. `fight.js` has the NPCs' numbers.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fight } from "./fight.js";
import { build, launch, onDisk, shows, visit } from "./harness.js";
import { PHONE, RUNNER, card, load, panel, setThreat, tap, threat } from "./table.js";

const browser = await launch();
after(() => browser.close());

const group = (line) => `name = "Group"\nkind = "encounter"\nnpcs = [{ count = 3, group = true, ${line} }]`;
const site = build(
  fight({
    "content/sailor.toml": 'name = "Sailor"\nextends = "thug"\nfocuses = ["Ropes"]',
    "content/led.toml": group('id = "sailor", leader = "boss"'),
    "content/alike.toml": group('id = "sailor"'),
  }),
);
const at = (address, use) => () => visit(browser, onDisk(site), address, use, PHONE);

const tick = (page, label) => panel(page).getByLabel(label).check();
const scored = (page, count) =>
  shows(page, ".result p:nth-of-type(1) b", [`Success: scored ${count}, with ${count - 1} to spare`]);
const DAMAGE_DICE = [6, 1, 1, 1, 1, 1, 1, 1, 1];

async function openRoller(page, name) {
  await setThreat(page, 5);
  await tap(page, "Begin");
  await tap(card(page, name), "Roll");
}

test(
  "a leader's Focus doubles none of its group's dice",
  at(`${RUNNER}?open=ambush`, async (page) => {
    await openRoller(page, "Boss");
    assert.equal(await panel(page).getByLabel("The group's own Focus").count(), 0);
    await tick(page, "Focus: Knots");
    // The Boss has Fight 4, so its 4 scores two. The Thugs' 2s are under their Fight 3, and score one each.
    await load(page, [[20, 4, 18, 2, 2, 15], DAMAGE_DICE]);
    await tap(panel(page), "Roll");
    await scored(page, 2 + 1 + 1);
  }),
);

test(
  "a led group and other assistants each have a Focus of their own",
  at(`${RUNNER}?open=led`, async (page) => {
    await openRoller(page, "Boss");
    await panel(page).getByText("More").click();
    await tap(page, "Other assistants: more");
    await load(page, [[20, 4, 18, 3, 4, 15, 4], DAMAGE_DICE]);
    await tap(panel(page), "Roll");
    await scored(page, 4);
    for (const [label, count] of [
      ["own Focus: Ropes", 5],
      ["Focus: Knots", 6],
      ["assistants have a Focus", 7],
    ]) {
      await tick(page, label);
      await scored(page, count);
    }
  }),
);

test(
  "a group without a leader shares one Focus",
  at(`${RUNNER}?open=alike`, async (page) => {
    await openRoller(page, "Sailor");
    await tick(page, "Focus: Ropes");
    await load(page, [[20, 10, 18, 2, 3], DAMAGE_DICE]);
    await tap(panel(page), "Roll");
    await scored(page, 1 + 2 + 2);
  }),
);

test(
  "the dice that have fallen are read again when an option changes",
  at("entries/boss.html", async (page) => {
    await load(page, [
      [20, 4, 13],
      [6, 2, 2, 2, 3, 3, 1],
    ]);
    await tap(page, "Roll Agility 8");
    await tap(page, "Roll Fight 4");
    await scored(page, 1);
    await tick(page, "Focus: Knots");
    await scored(page, 2);
    await tick(page, "Will 11");
    await scored(page, 3);
    await panel(page).getByLabel("Difficulty", { exact: true }).fill("4");
    await shows(page, ".result p", ["Failure: scored 3, needing 4"]);
    await shows(page, ".d20", ["4", "13"]);
    await tick(page, "+1 for 1");
    await shows(page, ".result", ["That takes other dice. Roll again."]);
  }),
);

test(
  "a miss that becomes a hit does damage, is logged and is paid once",
  at(`${RUNNER}?open=alike`, async (page) => {
    await openRoller(page, "Sailor");
    await tick(page, "+1 for 1");
    await tap(page, "Difficulty: more");
    // The Knife has 4 dice, and the two who assist add one each.
    await load(page, [
      [20, 3, 18, 18, 18, 18],
      [6, 2, 2, 2, 2, 2, 2, 1],
    ]);
    await tap(page, "Roll · 1 Threat");
    await shows(page, ".result p", ["Failure: scored 1, needing 2"]);
    await tick(page, "Focus: Ropes");
    await shows(page, ".result p", ["Success: scored 2, with 0 to spare", "12 damage, effects: 0"]);
    await panel(page).getByText("More").click();
    await tap(page, "Extra Challenge Dice: more");
    await shows(page, ".result p", ["Success: scored 2, with 0 to spare", "13 damage, effects: 0"]);
    await tap(page, "Close");
    await threat(page, 4);
    assert.match(await page.locator(".latest").textContent(), /Failure.* give: Success: scored 2.*; 13 damage/);
    await tap(page, "Undo");
    await threat(page, 5);
  }),
);
