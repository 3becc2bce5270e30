// What the pages hold: links, names, secrets, metadata and themes.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { build, filesOf, launch, onDisk, read, repository, serve, shows, visit } from "./harness.js";
import { awkward, crowd } from "./projects.js";

const site = build(awkward());
const gmSite = build(awkward(), "--gm");
const browser = await launch();
after(() => browser.close());

const pagesOf = (site) => filesOf(site).filter((name) => name.endsWith(".html"));
const values = (html, attribute) =>
  [...html.matchAll(new RegExp(`<[^<>]* (?:${attribute})="([^"]*)"`, "g"))].map((match) => match[1]);

/** Follows every link from the home page, with no scripts, and returns the pages that it reached. */
function crawl(site) {
  const reached = new Set(["index.html"]);
  for (const name of reached) {
    const ids = values(read(site, name), "id");
    assert.equal(new Set(ids).size, ids.length, `${name} repeats an id`);
    for (const link of values(read(site, name), "href|src").filter((link) => !/^(https?|mailto):/.test(link))) {
      const { pathname, hash } = new URL(link, `https://site.invalid/repo/${name}`);
      const target = pathname.replace(/^\/repo\//, "");
      assert.ok(fs.existsSync(path.join(site, target)), `${name} links to ${link}`);
      assert.ok(!hash || read(site, target).includes(` id="${hash.slice(1)}"`), `${name} links to ${link}`);
      if (target.endsWith(".html")) reached.add(target);
    }
  }
  return [...reached];
}

test("every page is reached without scripts, and no link or anchor is broken", () => {
  for (const built of [site, gmSite, build(repository), build(repository, "--gm"), build(crowd(520))]) {
    assert.deepEqual(crawl(built).sort(), pagesOf(built).sort());
  }
});

test("awkward names and tags come out as they were written", () =>
  visit(browser, onDisk(site), "index.html", async (page) => {
    for (const [id, name] of Object.entries({ index: "Index", slash: "A/B", script: "</script>" })) {
      await page.goto(`entries/${id}.html`);
      assert.deepEqual([await page.innerText("h1"), await page.title()], [name, `${name} · Odd <Lot>`]);
    }
    assert.equal(await page.innerText(".side .prose"), "<script>alert(1)</script>");
    for (const [tag, names] of Object.entries({
      "C++": ["Zoë"],
      "C#": ["Apprentice", "O’Hara"],
      '"><img src=x>': ["</script>"],
    })) {
      await page.goto("browse/tags.html");
      await page.getByRole("link", { name: tag }).click();
      await shows(page, "h1, tbody th", [tag, ...names]);
      await page.click("text=Sort and filter these");
      await shows(page, "h1, tbody th", ["Browse", ...names]);
    }
  }));

test("with scripts off, an entry is whole and no dead control shows", () =>
  visit(
    browser,
    onDisk(site),
    "entries/zoe.html",
    async (page) => {
      assert.deepEqual(await page.locator(".vitals dd").allInnerTexts(), ["14", "2", "3", "3"]);
      assert.match(await page.getByRole("link", { name: "Piercing 1" }).getAttribute("title"), /ignores 1 Resistance/);
      assert.equal(await page.locator("input:visible, button:visible").count(), 0);
    },
    { javaScriptEnabled: false },
  ));

test("pages link their chapter, neighbors, variants and credits", () =>
  visit(browser, onDisk(site), "entries/zoe.html", async (page) => {
    await shows(page, ".trail a:not(.scripted), .pager a", ["Home", "First", "← PreviousFirst", "Next →Index"]);
    await shows(page, ".side .names a", ["Apprentice", "Apprentice"]);
    assert.equal(await page.getByAltText("A dot").evaluate((image) => image.naturalWidth), 1);
    await page.goto("entries/apprentice.html");
    assert.ok((await page.locator("dd:has(del)").allTextContents()).includes("11 → 9"));
    await page.goto("about/credits.html");
    assert.deepEqual(await page.locator(".credit").allInnerTexts(), ["Tide Tables · CC0", "Zoë · Harbor archive"]);
    await page.goto("about/waivers.html");
    await shows(page, "main dd", ["attribute-array Still growing."]);
    await page.goto("rulesets/2d20.html");
    await shows(page, "#ability-brutal .holders a", ["Apprentice", "Zoë"]);
  }));

test("the public edition has no trace of a secret, and the GM's marks them", async () => {
  for (const name of filesOf(site)) assert.doesNotMatch(name + read(site, name), /hush/i, name);
  for (const name of pagesOf(gmSite)) assert.match(read(gmSite, name), /class="edition"/, name);
  await visit(browser, onDisk(gmSite), "entries/zoe.html", async (page) => {
    await page.click(".gm a");
    await shows(page, ".block .secret, h1", ["Secret", "Hush Villain"]);
  });
});

test("with a base_url there is a sitemap, canonical links, and a 404 page that works at any depth", async () => {
  assert.deepEqual(
    filesOf(site).filter((name) => /404|sitemap/.test(name)),
    [],
  );
  const host = await serve();
  host.site = build(awkward({ "bestiary.toml": `title = "Odd"\nbase_url = "${host.url.slice(0, -1)}"` }));
  const mapped = [...read(host.site, "sitemap.xml").matchAll(/<loc>(.*)<\/loc>/g)].map((match) => match[1]);
  assert.deepEqual(
    mapped,
    pagesOf(host.site)
      .filter((name) => name !== "404.html")
      .sort()
      .map((name) => host.url + name),
  );
  const page = await browser.newPage();
  await page.goto(`${host.url}no/such/deep/page`);
  await page.fill("#search", "zoe");
  await page.getByRole("option").first().click();
  await shows(page, "h1", ["Zoë"]);
  assert.equal(await page.getAttribute("[rel=canonical]", "href"), `${host.url}entries/zoe.html`);
  assert.ok((await page.getAttribute("[property='og:image']", "content")).startsWith(`${host.url}images/`));
});

test("a theme extends a template, adds styles and files, and changes words", async () => {
  const themed = build(
    awkward({
      "theme/html/entry.html":
        '{% extends "default/html/entry.html" %}{% block side %}<p id="mine">{{ entry.name }}</p>{{ super() }}{% endblock %}',
      "theme/html/theme.css": ":root { --paper: rgb(1, 2, 3); }",
      "theme/html/static/extra/notes.txt": "kept",
      "theme/words.toml": '[label]\nstress = "Estrés"\n[html.scripts]\nnothing = "Nada."',
    }),
  );
  assert.equal(read(themed, "extra/notes.txt"), "kept");
  await visit(browser, onDisk(themed), "entries/zoe.html", async (page) => {
    await shows(page, ".vitals div:first-child dt, #mine, .portrait figcaption", ["Estrés", "Zoë", "Harbor archive"]);
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(1, 2, 3)");
    await page.fill("#search", "qqq");
    await shows(page, ".results p", ["Nada."]);
  });
});

test("a mistake in a template names its file and line", () => {
  const broken = awkward({ "theme/html/play/2d20.html": "<p>\n{{ entry.stres }}" });
  assert.throws(
    () => build(broken),
    ({ status, stderr }) => status === 2 && stderr.includes("theme/html/play/2d20.html:2"),
  );
});
