// Accessibility and layout of each kind of page: light and dark, phone, desktop and paper.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { build, launch, onDisk, repository, violations, visit } from "./harness.js";
import { awkward } from "./projects.js";

const browser = await launch();
after(() => browser.close());

const entries = (...ids) => ids.map((id) => `entries/${id}.html`);
const SITES = [
  [
    onDisk(build(repository)),
    [
      ...entries(
        "harbor-master",
        "police-officer-swat-officer",
        "fishmonger",
        "marine-fire-team",
        "the-lamplighters",
        "ambush-at-pier-nine",
      ),
      ...["index", "rulesets/2d20", "rulesets/grunts", "browse/index", "about/waivers"].map((name) => `${name}.html`),
    ],
  ],
  [
    onDisk(build(awkward(), "--gm")),
    [
      ...entries("zoe", "apprentice", "hush-villain", "sage", "brawl", "first"),
      ...["rulesets/crews", "kinds/notable", "browse/tags", "about/credits"].map((name) => `${name}.html`),
      "browse/compare.html?ids=zoe,sage,guard,ohara",
    ],
  ],
];

async function onEveryPage(options, check) {
  for (const [root, addresses] of SITES) {
    await visit(
      browser,
      root,
      "index.html",
      async (page) => {
        for (const address of addresses) {
          await page.goto(address);
          if (/^browse\/(index|compare)/.test(address)) await page.waitForSelector("main thead button");
          assert.deepEqual(await check(page), [], address);
        }
      },
      options,
    );
  }
}

/** Whatever is wider than its box, unless that box is meant to scroll or to hide it. */
const overflowing = (page) =>
  page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll(".block *, .unit *")]
      .filter(
        (element) =>
          element.scrollWidth > element.clientWidth + 1 && element.clientWidth && !element.matches(".cd, .unseen"),
      )
      .filter((element) => getComputedStyle(element).overflowX !== "auto")
      .map((element) => element.outerHTML.slice(0, 120)),
  );

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  const options = { colorScheme, viewport: { width, height: 800 } };

  test(`${colorScheme}, ${width} px: no serious findings, and nothing overflows`, () =>
    onEveryPage(options, async (page) => [...(await violations(page)), ...(await overflowing(page))]));

  test(`${colorScheme}, ${width} px: nor with search results or a tip open`, () =>
    visit(
      browser,
      SITES[1][0],
      "entries/zoe.html",
      async (page) => {
        await page.getByRole("link", { name: "Brutal 2" }).focus();
        assert.deepEqual(await violations(page), []);
        await page.fill("#search", "o");
        await page.waitForSelector("[role=option]");
        assert.deepEqual([...(await violations(page)), ...(await overflowing(page))], []);
      },
      options,
    ));
}

test("3 scores and 15 fill even rows", () =>
  visit(browser, SITES[1][0], "entries/sage.html", async (page) => {
    for (const [width, expected] of [
      [1280, [3, 5, 5, 5]],
      [360, [3, 3, 3, 3, 3, 3]],
    ]) {
      await page.setViewportSize({ width, height: 800 });
      const tops = await page.locator(".scores > div").evaluateAll((scores) => scores.map((score) => score.offsetTop));
      assert.deepEqual(
        [...new Set(tops)].map((top) => tops.filter((other) => other === top).length),
        expected,
      );
    }
  }));

test("on paper nothing is clipped, folded away or light on white", () =>
  onEveryPage({ colorScheme: "dark", viewport: { width: 700, height: 1000 } }, async (page) => {
    await page.emulateMedia({ media: "print" });
    const folded = await page
      .locator("details > :not(summary)")
      .evaluateAll((parts) => parts.filter((part) => !part.checkVisibility()).map((part) => part.outerHTML));
    const ink = await page.evaluate(() => getComputedStyle(document.body).color);
    return [...(await overflowing(page)), ...folded, ...(Number(ink.match(/\d+/)[0]) < 80 ? [] : [ink])];
  }));
