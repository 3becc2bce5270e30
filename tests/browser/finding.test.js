// Search, the table's filters, comparison and tips, under a sub-path and from disk.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { build, launch, onDisk, project, serve, shows, visit } from "./harness.js";
import { awkward, crowd } from "./projects.js";

const site = build(awkward());
const browser = await launch();
after(() => browser.close());

const RESULTS = ".masthead [role=option] b";
const ROWS = ".entries tbody th";

for (const [place, root] of [
  ["under a sub-path", (await serve(site)).url],
  ["from disk", onDisk(site)],
]) {
  describe(place, () => {
    const at = (address, use, options) => () => visit(browser, root, address, use, options);

    test(
      "search ignores accents and apostrophes, and reads any script",
      at("index.html", async (page) => {
        const names = {
          "O'Hara": "O’Hara",
          ohara: "O’Hara",
          грозн: "Иван Грозный",
          小龙: "李小龙",
          "a/b": "A/B",
          "</scr": "</script>",
        };
        for (const [typed, name] of Object.entries(names)) {
          await page.fill("#search", typed);
          await shows(page, `${RESULTS}:is(li:first-child *)`, [name]);
        }
      }),
    );

    test(
      "search ranks names first, and covers traits, abilities, prose and rules",
      at("index.html", async (page) => {
        const smuggler = ["Smugglers", "Apprentice", "Zoë", "Steady", "Rigging", "Camouflage", "Mobile Lair"];
        const found = {
          zoe: ["Zoë", "Apprentice"],
          smuggler,
          lantern: ["Apprentice"],
          "brutal zoe": ["Zoë", "Apprentice"],
        };
        for (const [typed, names] of Object.entries(found)) {
          await page.fill("#search", typed);
          await shows(page, RESULTS, names);
        }
        await page.fill("#search", "long reach");
        await shows(page, `${RESULTS}:is(li:first-child *)`, ["Long Reach"]);
        await page.fill("#search", "hush");
        await shows(page, ".results p", ["Nothing matches."]);
      }),
    );

    test(
      "search loads on first use, and works by keyboard alone",
      at("entries/index.html", async (page) => {
        assert.equal(await page.locator("script[src*='data/']").count(), 0);
        await page.keyboard.press("/");
        await page.keyboard.type("zoe");
        await shows(page, RESULTS, ["Zoë", "Apprentice"]);
        for (const [key, name] of [
          ["ArrowDown", "Apprentice"],
          ["ArrowDown", "Zoë"],
          ["ArrowUp", "Apprentice"],
        ]) {
          await page.keyboard.press(key);
          await shows(page, "[aria-selected=true] b", [name]);
        }
        await page.keyboard.press("Escape");
        assert.ok(await page.isHidden(".results"));
        await page.keyboard.type("lantern");
        await page.keyboard.press("Enter");
        await page.waitForURL(`${root}entries/apprentice.html`);
      }),
    );

    test(
      "each filter narrows the table",
      at("browse/index.html", async (page) => {
        const cases = {
          "system=grunts": ["Guard"],
          "kind=legend": ["Sage"],
          "tag=C%2B%2B": ["Zoë"],
          "ability=Brutal": ["Apprentice", "Zoë"],
          "source=Tide+Tables&tag=C%23": ["Apprentice"],
          "stress_min=13&stress_max=14": ["Apprentice", "Zoë"],
          "armor_min=1": ["Guard", "Zoë"],
          "armor_max=0&kind=notable": ["Apprentice"],
          "q=lantern": ["Apprentice"],
          "tag=unheard-of": [],
        };
        for (const [query, names] of Object.entries(cases)) {
          await page.goto(`browse/index.html?${query}`);
          await shows(page, ROWS, names);
        }
      }),
    );

    test(
      "filters and sorting are kept in the address",
      at("browse/index.html", async (page) => {
        await page.selectOption("[name=tag]", "C#");
        await page.click("[data-sort=stress] button");
        await shows(page, ROWS, ["O’Hara", "Apprentice"]);
        await page.click("[data-sort=stress] button");
        assert.equal(new URL(page.url()).search, "?tag=C%23&sort=-stress");
        await page.reload();
        await shows(page, ROWS, ["Apprentice", "O’Hara"]);
        assert.equal(await page.inputValue("[name=tag]"), "C#");
        await page.click("[type=reset]");
        await shows(page, `${ROWS}:is(tr:first-child *)`, ["Sage"]);
      }),
    );

    test(
      "up to four entries are compared",
      at("browse/index.html", async (page) => {
        for (const id of ["zoe", "apprentice", "guard", "ohara"]) await page.check(`[value=${id}]`);
        assert.ok(await page.isDisabled("[value=sage]"));
        await page.click(".picked");
        await shows(page, ".comparison thead a", ["Zoë", "Apprentice", "Guard", "O’Hara"]);
        const stress = page.locator("tr", { has: page.getByRole("rowheader", { name: "Stress" }) });
        assert.deepEqual(await stress.locator("td").allTextContents(), ["14", "13", "–", "5"]);
        assert.equal(await stress.locator(".highest").textContent(), "14");
        await page.getByRole("button", { name: "Remove Guard" }).click();
        await page.fill("#add", "sage");
        await shows(page, "main [role=option] b", ["Sage", "Brawl"]);
        await page.keyboard.press("Enter");
        await page.reload();
        await shows(page, ".comparison thead a", ["Zoë", "Apprentice", "O’Hara", "Sage"]);
      }),
    );

    test(
      "terms and numbers explain themselves on hover and focus",
      at("entries/zoe.html", async (page) => {
        await page.getByRole("link", { name: "Piercing 1" }).hover();
        assert.match(await page.innerText("#tip"), /ignores 1 Resistance/);
        await page.keyboard.press("Escape");
        assert.ok(await page.isHidden("#tip"));
        await page.getByRole("link", { name: "Brutal 2" }).focus();
        assert.match(await page.innerText("#tip"), /\+2/);
        await page.focus(".vitals .term");
        assert.equal(await page.innerText("#tip"), "max(Brawn 10, Will 11) + Survive 3 = 14");
        await page.getByRole("link", { name: "Piercing 1" }).focus();
        await page.keyboard.press("Enter");
        await page.waitForURL(`${root}rulesets/2d20.html#keyword-piercing`);
      }),
    );

    test(
      "a tap explains a term, and the tip leads on to the reference",
      at(
        "entries/zoe.html",
        async (page) => {
          await page.getByRole("link", { name: "Close Quarters" }).tap();
          const { x, width } = await page.locator("#tip").boundingBox();
          assert.ok(x >= 0 && x + width <= 360);
          await page.tap("h1");
          assert.ok(await page.isHidden("#tip"));
          await page.getByRole("link", { name: "Close Quarters" }).tap();
          await page.tap("#tip a");
          await page.waitForURL(`${root}rulesets/2d20.html#keyword-close-quarters`);
        },
        { hasTouch: true, viewport: { width: 360, height: 700 } },
      ),
    );

    test(
      "the choice of dark outlasts the page",
      at("index.html", async (page) => {
        await page.click(".scheme");
        await page.goto("entries/zoe.html");
        assert.equal(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "dark");
      }),
    );
  });
}

test("a large table pages, and search and comparison reach every part of the data", () =>
  visit(browser, onDisk(build(crowd(620))), "browse/index.7.html", async (page) => {
    await shows(page, ".pages span", ["Page 7 of 7"]);
    assert.equal(await page.locator(ROWS).count(), 20);
    await page.click("text=Previous");
    await page.reload();
    await shows(page, ".pages span", ["Page 6 of 7"]);
    await page.fill("#search", "00599");
    await shows(page, RESULTS, ["zinc salt 00599"]);
    await page.goto("browse/compare.html?ids=npc-599,npc-0,nobody");
    await shows(page, ".comparison thead a", ["zinc salt 00599", "Founder"]);
  }));

test("two rulesets' tiers with one key are filtered apart, and each crew type's Upgrade is found", () => {
  const tier = (name) =>
    `name = "${name}s"\nkind = "ruleset"\nextends = "2d20"\ntiers.boss = { name = "${name}", stress = 9, harms = 4 }`;
  const scores = "{ agility = 8, brawn = 8, coordination = 8, insight = 8, reason = 8, will = 8 }";
  const boss = (name, ruleset) => `name = "${name}"\nkind = "boss"\nruleset = "${ruleset}"\nattributes = ${scores}`;
  const namesakes = build(
    project({
      "bestiary.toml": 'title = "Namesakes"',
      "content/north.toml": tier("Jarl"),
      "content/south.toml": tier("Pasha"),
      "content/a.toml": boss("Northerner", "north"),
      "content/b.toml": boss("Southerner", "south"),
      "content/c.toml": 'name = "Crew"\nkind = "crew"\ntype = "Smugglers"\nlevel = 1\nfavored_job = "Tea"',
    }),
  );
  return visit(browser, onDisk(namesakes), "browse/index.html", async (page) => {
    for (const [label, name] of [
      ["Jarl NPC", "Northerner"],
      ["Pasha NPC", "Southerner"],
    ]) {
      await page.selectOption("select[name=kind]", { label });
      await shows(page, ROWS, [name]);
    }
    await page.fill("#search", "steady");
    await shows(page, `${RESULTS}:is(li:nth-child(-n + 3) *)`, ["Steady", "Steady", "Steady"]);
  });
});

test("a score called Courage is compared apart from the stat of that name", () => {
  const scores = "attributes = { agility = 8, brawn = 8, coordination = 8, insight = 8, reason = 8, will = 8 }";
  const npc = (name, courage) =>
    `name = "${name}"\nkind = "boss"\nruleset = "ours"\n${scores}\nskills = { courage = ${courage} }`;
  const site = build(
    project({
      "bestiary.toml": 'title = "Test"',
      "content/ours.toml": `name = "Ours"\nkind = "ruleset"\nextends = "2d20"
        skills = ["Fight", "Know", "Move", "Operate", "Survive", "Talk", "Courage"]
        tiers.boss = { name = "Boss", stress = 9, harms = 4 }`,
      "content/bold.toml": npc("Bold", 4),
      "content/meek.toml": npc("Meek", 1),
    }),
  );
  return visit(browser, onDisk(site), "browse/compare.html?ids=bold,meek", (page) =>
    shows(page, "tr:has(th:text-is('Courage')) td", ["4", "1", "0", "0"]),
  );
});
