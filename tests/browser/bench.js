// Measures the site of a large compendium against its budgets: `npm run bench [-- ENTRIES]`.

import fs from "node:fs";
import path from "node:path";
import { build, filesOf, launch, serve, visit } from "./harness.js";
import { crowd } from "./projects.js";

const count = Number(process.argv[2] ?? 10_000);
const kilobytes = (site, name) => fs.statSync(path.join(site, name)).size / 1000;
const largestPage = (site) =>
  filesOf(site)
    .filter((name) => name.endsWith(".html"))
    .reduce((most, name) => Math.max(most, kilobytes(site, name)), 0);

/** Milliseconds from each keystroke to the layout of its results. */
const keystrokes = (page, selector) =>
  page.locator(selector).evaluate(async (input) => {
    const times = [];
    for (const query of ["lantern quay", "e", "owes zinc 99", "qqq"]) {
      for (let length = 1; length <= query.length; length++) {
        await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
        const start = performance.now();
        input.value = query.slice(0, length);
        input.dispatchEvent(new Event("input", { bubbles: true }));
        document.body.getBoundingClientRect();
        times.push(performance.now() - start);
      }
    }
    return times.sort((a, b) => a - b);
  });

const site = build(crowd(count));
const rows = [];
const record = (measure, value, budget) =>
  rows.push({ measure, value: Number(value.toFixed(1)), budget: budget ?? "" });
const browser = await launch();

await visit(browser, (await serve(site)).url, "entries/npc-0.html", async (page) => {
  const loaded = await page.evaluate(() =>
    performance.getEntries().reduce((sum, { decodedBodySize = 0 }) => sum + decodedBodySize, 0),
  );
  record("an entry page with its CSS and scripts, KB", loaded / 1000, 100);
  const start = performance.now();
  await page.fill("#search", "founder");
  await page.waitForSelector("[role=option]");
  record("first use of search, to its first result, ms", performance.now() - start);
  await page.evaluate("Catalog.text()");
  const times = await keystrokes(page, "#search");
  record("a keystroke in search, median, ms", times[times.length >> 1]);
  record("a keystroke in search, slowest, ms", times.at(-1), 50);
  await page.goto("browse/index.html");
  await page.evaluate("Catalog.text()");
  const filtering = await keystrokes(page, "[name=q]");
  record("a keystroke in the table's filter, median, ms", filtering[filtering.length >> 1], 50);
});
await browser.close();

const smaller = largestPage(build(crowd(Math.ceil(count / 10))));
record(`the largest page of ${Math.ceil(count / 10)} entries, KB`, smaller);
record(`the largest page of ${count} entries, KB`, largestPage(site), Math.ceil(smaller * 1.1));
console.table(rows);
process.exitCode = rows.some(({ value, budget }) => budget && value > budget) ? 1 : 0;
