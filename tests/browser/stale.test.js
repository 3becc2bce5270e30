// Caches, open tabs and saved copies that hold files of two builds. `fight.js` has the NPCs' numbers.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { fight } from "./fight.js";
import { build, filesOf, launch, onDisk, read, serve, shows, visit } from "./harness.js";
import { crowd } from "./projects.js";
import { RUNNER, card, find, panel, tap, tracks } from "./table.js";

const browser = await launch();
after(() => browser.close());

const hardierThug = `stress = 9\n${read(fight(), "content/thug.toml")}\n[waive]\nstress-mismatch = "Hardy."`;
/** The Aardvark comes first by name, so it moves every other entry by one place. */
const edits = {
  "content/aardvark.toml": 'name = "Aardvark"\nextends = "rat"\ndescription = "Eats termites."',
  "content/thug.toml": hardierThug,
};
const older = build(fight());
const newer = build(fight(edits));
const otherScript = { "theme/html/static/scripts/search.js": `${read(older, "scripts/search.js")}\n` };
const withOtherScripts = build(fight({ ...edits, ...otherScript }));

/** Visits a host that has the older site, and lets browsers keep each file for ten minutes. */
const hosted = (address, use) => async () => {
  const host = await serve(older, { "cache-control": "max-age=600" });
  await visit(browser, host.url, address, (page) => use(page, host));
};

/** Has a host send each of these files from the older site, the first time that it is asked for. */
function staleOnce(names) {
  const left = new Set(names);
  return (name) => (left.delete(name) ? older : undefined);
}

const COMPARE = "browse/compare.html?ids=thug,troll";
const RESULTS = ".masthead [role=option] b";

async function comparesStress(page, expected) {
  await page
    .locator(".comparison thead a")
    .nth(expected.length - 1)
    .waitFor();
  const row = page.locator("tr", { has: page.getByRole("rowheader", { name: "Stress" }) });
  assert.deepEqual(await row.locator("td").allTextContents(), expected);
}

/** Counts the pages that are loaded from now on. */
function countLoads(page) {
  const loads = { count: 0 };
  page.on("request", (request) => request.isNavigationRequest() && loads.count++);
  return loads;
}

async function bringInFree(page) {
  await panel(page).getByLabel("Present").check();
  await tap(panel(page), "Bring in");
}

async function addThug(page) {
  await tap(page, "Add");
  await find(page, "Find an entry", "Thug");
  await bringInFree(page);
}

test(
  "pages show a new build, though the browser kept the old",
  hosted("browse/index.html", async (page, host) => {
    await page.waitForLoadState("networkidle");
    host.site = newer;
    await page.goto(COMPARE);
    await comparesStress(page, ["9", "15"]);
    await page.goto("browse/index.html?q=termites");
    await shows(page, ".entries tbody th", ["Aardvark"]);
    await page.fill("#search", "termites");
    await shows(page, RESULTS, ["Aardvark"]);
  }),
);

test(
  "an open Compare moves to the new build as a whole",
  hosted("browse/compare.html", async (page, host) => {
    await page.fill("#add", "troll");
    await shows(page, "main .results p", ["2 of 2"]);
    host.site = newer;
    await page.keyboard.press("Enter");
    await comparesStress(page, ["15"]);
    await page.fill("#add", "thug");
    await page.locator("main [role=option]").first().click();
    await comparesStress(page, ["15", "9"]);
  }),
);

test("a folder that is built again under an open page gives the same", async () => {
  const folder = `${older}-copy`;
  fs.cpSync(older, folder, { recursive: true });
  await visit(browser, onDisk(folder), "browse/compare.html", async (page) => {
    await page.fill("#add", "thug");
    await page.locator("main [role=option]").first().waitFor();
    fs.cpSync(newer, folder, { recursive: true });
    await page.keyboard.press("Enter");
    await comparesStress(page, ["9"]);
  });
});

const DATA = ["index", "entries-0", "text-0", "facts-0"].map((name) => `data/${name}.js`);

test("any mix of files that are stale once ends in the numbers of one build", async () => {
  for (let mix = 1; mix < 2 ** DATA.length - 1; mix++) {
    const stale = DATA.filter((_, place) => mix & (1 << place));
    await hosted("index.html", async (page, host) => {
      const isWhollyOlder = ["index", "entries-0", "facts-0"].every((name) => stale.includes(`data/${name}.js`));
      Object.assign(host, { site: newer, stale: staleOnce(stale) });
      await page.goto(COMPARE);
      await comparesStress(page, [isWhollyOlder ? "6" : "9", "15"]);
      await page.fill("#search", "goats");
      await shows(page, RESULTS, ["Troll"]);
    })();
  }
});

test(
  "a file that stays stale is never used, and the page says so",
  hosted("index.html", async (page, host) => {
    Object.assign(host, { site: newer, stale: (name) => (/facts|text/.test(name) ? older : undefined) });
    const loads = countLoads(page);
    await page.goto(COMPARE);
    await shows(page, ".status [role=status]", ["The data could not be loaded. Try again in a moment."]);
    await page.fill("#search", "termites");
    await shows(page, ".masthead .results p", ["The data could not be loaded. Try again in a moment."]);
    assert.deepEqual([loads.count, await page.locator(".comparison td").count()], [1, 0]);
    host.stale = () => undefined;
    await page.locator("#search").blur();
    await page.focus("#search");
    await shows(page, RESULTS, ["Aardvark"]);
  }),
);

test(
  "a page reloads to roll only if its numbers have changed",
  hosted("entries/troll.html", async (page, host) => {
    const thug = await page.context().newPage();
    await thug.goto("entries/thug.html");
    host.site = newer;
    const loads = countLoads(page);
    await tap(page, "Roll Club");
    await panel(page).waitFor();
    assert.equal(loads.count, 0);

    await tap(thug, "Roll Knife");
    await thug.getByText("so the page was reloaded").waitFor();
    assert.match(await thug.locator(".vitals").textContent(), /Stress\s*9/);
    await tap(thug, "Roll Knife");
    await panel(thug).waitFor();
  }),
);

test(
  "a page that stays stale reloads once, and doesn't roll",
  hosted("entries/thug.html", async (page, host) => {
    Object.assign(host, { site: newer, stale: (name) => (name.endsWith(".html") ? older : undefined) });
    const loads = countLoads(page);
    await Promise.all([page.waitForEvent("load"), tap(page, "Roll Knife")]);
    await tap(page, "Roll Knife");
    await page.getByText("The site has changed").waitFor();
    assert.deepEqual([loads.count, await panel(page).count()], [1, 0]);
  }),
);

test(
  "Add has the new numbers, and the scene keeps its own",
  hosted(`${RUNNER}?open=ambush`, async (page, host) => {
    await tap(page, "Begin");
    await page.goto(RUNNER);
    await page.fill("#search", "thug");
    await page.locator(RESULTS).first().waitFor();
    await page.keyboard.press("Escape");
    host.site = newer;
    await page.goto(`${RUNNER}?add=aardvark`);
    await bringInFree(page);
    await addThug(page);
    assert.deepEqual([await tracks(page, "Thug"), await tracks(page, "Thug 2")], [["3/3", "0/6"], ["0/9"]]);
  }),
);

test(
  "an open runner's Add finds an entry whose file has been replaced",
  hosted(RUNNER, async (page, host) => {
    await tap(page, "Add");
    await panel(page).getByRole("combobox").fill("Thug");
    await panel(page).getByRole("option").first().waitFor();
    host.site = newer;
    await page.keyboard.press("Enter");
    await tap(panel(page), "Add");
    await tap(page, "Begin");
    assert.deepEqual(await tracks(page, "Thug"), ["0/9"]);
  }),
);

test(
  "a runner with older scripts reloads once, and still adds",
  hosted(`${RUNNER}?add=rat`, async (page, host) => {
    await tap(panel(page), "Add");
    await tap(page, "Begin");
    await page.goto("index.html");
    Object.assign(host, { site: withOtherScripts, stale: staleOnce([RUNNER]) });
    const loads = countLoads(page);
    await page.goto(`${RUNNER}?add=thug`, { waitUntil: "commit" });
    await bringInFree(page);
    assert.deepEqual([loads.count, await tracks(page, "Rat"), await tracks(page, "Thug")], [2, ["0/6"], ["0/9"]]);
  }),
);

test(
  "a runner whose scene isn't saved is never reloaded",
  hosted("index.html", async (page, host) => {
    await page.addInitScript(() =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("Storage is blocked.", "SecurityError");
        },
      }),
    );
    await page.goto(`${RUNNER}?open=ambush`);
    await tap(page, "Begin");
    host.site = withOtherScripts;
    const loads = countLoads(page);
    await tap(page, "Add");
    await panel(page).getByRole("combobox").fill("Thug");
    await panel(page).getByText("The site has changed").waitFor();
    await tap(page, "Close");
    assert.deepEqual([loads.count, await tracks(page, "Thug")], [0, ["3/3", "0/6"]]);
  }),
);

test("offline, the saved copy gives an entry only if its file is of the index's build", async () => {
  const host = await serve(older);
  const context = await browser.newContext({ baseURL: host.url });
  const page = await context.newPage();
  await page.goto(RUNNER);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.goto(`${RUNNER}?open=ambush`);
  await tap(page, "Begin");
  await addThug(page);
  await card(page, "Thug 2").waitFor();

  await context.setOffline(true);
  await page.reload();
  await addThug(page);
  assert.deepEqual(await tracks(page, "Thug 3"), ["0/6"]);

  // Search saves the newer index beside the Thug's older file.
  await context.setOffline(false);
  host.site = newer;
  await page.reload();
  await page.fill("#search", "termites");
  await shows(page, RESULTS, ["Aardvark"]);
  host.stop();
  await page.goto(`${RUNNER}?add=thug`);
  await shows(page, ".latest", ["The data could not be loaded. Try again in a moment."]);
  assert.deepEqual(await tracks(page, "Thug"), ["3/3", "0/6"]);
  await context.close();
});

test("an edit changes only the files that show the entry, and the index", () => {
  const project = crowd(520);
  const before = build(project);
  fs.appendFileSync(`${project}/content/npc-7.toml`, '\nfeature = "Limps"');
  const edited = build(project);
  const changed = filesOf(before).filter((name) => read(before, name) !== read(edited, name));
  const kinds = changed.map((name) => name.replace(/play\/\d+/, "play/N")).sort();
  const data = ["entries-0", "facts-0", "index", "play/N", "text-0"].map((name) => `data/${name}.js`);
  assert.deepEqual(kinds, [...data, "entries/npc-7.html"]);
});

test("no fingerprint of the public edition depends on a secret", () => {
  const withSecret = (id) =>
    build(
      fight({
        "bestiary.toml": `title = "Bridge"\ncontents = ["${id}", "rat"]`,
        [`content/${id}.toml`]: `name = "The ${id}"\nextends = "troll"\nsecret = true\ngm_notes = "A ${id}."`,
        "content/heir.toml": `gm_notes = "Serves [[${id}]]."\nname = "Heir"\nextends = "${id}"\nsecret = false
description = "Has [[${id}|a friend]]."`,
      }),
    );
  const [first, second] = ["mole", "informer"].map(withSecret);
  assert.ok(filesOf(first).includes("entries/heir.html"));
  assert.deepEqual(
    filesOf(first).filter((name) => read(first, name) !== read(second, name)),
    [],
  );
});
