// The runner never loses a fight, and a double tap counts once.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { fight } from "./fight.js";
import { build, launch, serve, shows, violations, visit } from "./harness.js";
import { PHONE, RUNNER, card, find, hit, panel, setThreat, tap, threat, tracks } from "./table.js";

const browser = await launch();
after(() => browser.close());

const namesake = 'name = "Ambush"\nkind = "encounter"\nnpcs = [{ id = "troll" }]';
const { url } = await serve(build(fight({ "content/namesake.toml": namesake })));
const at =
  (address, use, options = PHONE) =>
  () =>
    visit(browser, url, address, use, options);
const AMBUSH = `${RUNNER}?open=ambush`;

const heading = (page, ...texts) => shows(page, ".runner > header > *", texts);

/** Begins the Ambush, and fells one of its three Thugs. */
async function startFight(page) {
  await tap(page, "Begin");
  await hit(page, "Thug", 8);
}

async function showsFight(page) {
  await heading(page, "Ambush", "Round 1");
  assert.deepEqual(await tracks(page, "Thug"), ["2/3", "2/6"]);
}

test(
  "a fight is replaced only after asking, and can be reopened later",
  at(AMBUSH, async (page) => {
    await startFight(page);
    await page.goto("entries/bridge.html");
    await page.getByText("Run this encounter").click();
    await panel(page).getByText("Ambush is in round 1.").waitFor();
    assert.deepEqual(await violations(page), []);
    await tap(page, "Close");
    await showsFight(page);

    await page.goBack();
    await page.getByText("Run this encounter").click();
    await tap(page, "Replace the scene");
    for (let again = 0; again < 2; again++) {
      await page.goBack();
      await page.getByText("Run this encounter").click();
      await page.waitForURL(RUNNER);
    }
    await heading(page, "Battle of the Bridge", "Starting costs 4 Threat.");
    await tap(page, "Earlier scenes");
    assert.deepEqual(await violations(page), []);
    await tap(page, "Reopen: Ambush");
    await showsFight(page);
    await tap(page, "Undo");
    assert.deepEqual(await tracks(page, "Thug"), ["3/3", "0/6"]);
  }),
);

test(
  "another tab asks too, and so does Add for a scene that was only edited",
  at(`${RUNNER}?add=rat`, async (page) => {
    const other = await page.context().newPage();
    await other.goto(RUNNER);
    await tap(panel(page), "Add");
    await card(other, "Rat").waitFor();
    await tap(other, "Add");
    await find(other, "Find an entry", "Bridge");
    await panel(other).getByText("You are setting up Rat.").waitFor();
    await other.goto(AMBUSH);
    await tap(other, "Replace the scene");
    await heading(page, "Ambush");
    await tap(page, "Earlier scenes");
    await tap(page, "Reopen: Rat");
    await shows(other, ".fighter h3", ["Rat"]);
  }),
);

test(
  "encounters of one name are told apart, and each goes on where it was left",
  at(AMBUSH, async (page) => {
    await startFight(page);
    await page.goto(`${RUNNER}?open=namesake`);
    await tap(page, "Replace the scene");
    await shows(page, ".fighter h3", ["Troll"]);
    await page.goto(AMBUSH);
    await tap(page, "Reopen: Ambush");
    await showsFight(page);
    await page.goto(AMBUSH);
    await page.waitForURL(RUNNER);
    assert.equal(await panel(page).count(), 0);
    await showsFight(page);
  }),
);

test(
  "an ended scene is kept until it is deleted",
  at(AMBUSH, async (page) => {
    await startFight(page);
    await tap(page, "End the scene");
    await page.reload();
    await tap(page, "Earlier scenes");
    await tap(page, "Delete: Ambush");
    await tap(page, "Delete");
    await shows(page, ".scene button", []);
  }),
);

test(
  "with its storage full, the runner says so, asks before leaving and keeps the last save",
  at(AMBUSH, async (page) => {
    await startFight(page);
    await page.evaluate(() => {
      for (let size = 2 ** 22; size >= 1; size /= 2) {
        try {
          localStorage.setItem(`filler-${size}`, "x".repeat(size));
        } catch {
          // A smaller one may still fit.
        }
      }
    });
    await tap(page, "Add");
    await find(page, "Find an entry", "Bridge");
    await tap(page, "Replace the scene");
    assert.match(await page.locator(".trouble").textContent(), /won't save the scene.*make room/);
    await tap(page, "Earlier scenes");
    await tap(page, "Close");
    const asked = [];
    page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
    await page.reload();
    assert.deepEqual(asked, ["beforeunload"]);
    await showsFight(page);
  }),
);

test(
  "a fight saved in format 1 goes on, and is not replaced without asking",
  at("index.html", async (page) => {
    const text = fs.readFileSync(new URL("saved-format-1.json", import.meta.url), "utf8");
    await page.evaluate((text) => localStorage.setItem("bestiary:table:public:/repo/:Bridge", text), text);
    await page.goto(`${RUNNER}?open=namesake`);
    await tap(page, "Close");
    await showsFight(page);
    await threat(page, 5);
    await hit(page, "Thug", 5);
    await page.reload();
    await tap(page, "Undo");
    await showsFight(page);
  }),
);

/** Taps a control, and then the same spot again, as a finger or a mouse does. */
async function tapQuickly(page, control, device, times = 2) {
  await control.click({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  // The page's clock stands still, so the taps are quick however slow the machine is.
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 60_000));
  for (let count = 0; count < times; count++) {
    const spot = [x + width * 0.8 + count, y + height / 2];
    await (device.hasTouch ? page.touchscreen.tap(...spot) : page.mouse.click(...spot));
  }
  await page.clock.resume();
}

for (const [name, device] of [
  ["a finger", PHONE],
  ["a mouse", { viewport: { width: 1000, height: 700 } }],
]) {
  test(
    `a double tap with ${name} counts once, except on a counter`,
    at(
      "index.html",
      async (page) => {
        const quickly = (within, name, times) =>
          tapQuickly(page, within.getByRole("button", { name, exact: true }), device, times);
        await page.clock.install();
        await page.goto(AMBUSH);
        await card(page, "3 × Thug").waitFor();
        await quickly(page, "Threat: more", 6);
        await threat(page, 6);
        await quickly(page, "Begin");
        await heading(page, "Ambush", "Round 1");

        await tap(card(page, "Thug"), "Damage");
        await tap(panel(page), "8");
        await quickly(page, "Apply");
        await showsFight(page);

        // The Boss's own pool pays 2 of the 3.
        await tap(card(page, "Boss"), "Roll");
        await panel(page).getByLabel("+2 for 3").check();
        await quickly(page, "Roll · 3 Threat");
        await quickly(page, "Close");
        await threat(page, 5);
        assert.equal(await panel(page).count(), 0);

        await quickly(page, "Next round");
        await quickly(page, "Next round");
        await quickly(page, "Undo");
        await heading(page, "Ambush", "Round 2");

        // The panel grows as the count passes 1, which moves its buttons.
        await page.goto(`${RUNNER}?add=rat`);
        await quickly(page, "How many: more", 3);
        await quickly(panel(page), "Bring in");
        assert.equal((await tracks(page, "Rat"))[0], "4/4");
      },
      device,
    ),
  );
}

test(
  "a key that is held on a button presses it once",
  at(AMBUSH, async (page) => {
    await setThreat(page, 1);
    await tap(page, "Begin");
    await page.getByRole("button", { name: "Next round" }).focus();
    for (let repeats = 0; repeats < 3; repeats++) await page.keyboard.down("Enter");
    await heading(page, "Ambush", "Round 2");
  }),
);
