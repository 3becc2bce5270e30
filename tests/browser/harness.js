// Builds sites with the real binary, serves them, and opens them in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
const binary = path.resolve(process.env.BESTIARY ?? path.join(repository, "target/debug/bestiary"));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "bestiary-site-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** A project made of `files`: their contents, by path. */
export function project(files) {
  const folder = fs.mkdtempSync(path.join(scratch, "project-"));
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), contents);
  }
  return folder;
}

/** Returns the site's folder. */
export function build(folder, ...flags) {
  const out = fs.mkdtempSync(path.join(scratch, "out-"));
  execFileSync(binary, ["build", folder, "--format", "html", "--out", out, ...flags], { stdio: "pipe" });
  return path.join(out, "html");
}

export const filesOf = (site) =>
  fs.readdirSync(site, { recursive: true }).filter((name) => fs.statSync(path.join(site, name)).isFile());
export const read = (site, name) => fs.readFileSync(path.join(site, name), "utf8");
export const onDisk = (site) => `${pathToFileURL(site)}/`;

/**
 * Serves under `/repo/`, as GitHub Pages does. `site` may be set after the address is known.
 * `stale` may give another site's folder for a file, as a cache on the way would.
 */
export async function serve(site, headers = {}) {
  const host = { site, stale: () => undefined };
  const server = http.createServer((request, response) => {
    const name = new URL(request.url, host.url).pathname.match(/^\/repo\/(.+)/)?.[1];
    const folder = host.stale(name) ?? host.site;
    const found = name && fs.existsSync(path.join(folder, name));
    const file = path.join(folder, found ? name : "404.html");
    const type = TYPES[path.extname(file)] ?? "application/octet-stream";
    response.writeHead(found ? 200 : 404, { "content-type": type, ...headers });
    response.end(fs.existsSync(file) ? fs.readFileSync(file) : "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  server.unref();
  const stop = () => server.close().closeAllConnections();
  return Object.assign(host, { stop, url: `http://127.0.0.1:${server.address().port}/repo/` });
}

export function launch() {
  const places = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  return chromium.launch({ executablePath: places.find(fs.existsSync) ?? assert.fail("chromium is not on PATH") });
}

/** Runs `use` on a fresh page, and fails on any console error or any request outside the site. */
export async function visit(browser, root, address, use, options = {}) {
  const context = await browser.newContext({ baseURL: root, ...options });
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(root) || faults.push(request.url()));
  try {
    await page.goto(address);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/** Waits for the elements at `selector` to hold exactly the `expected` texts. */
export async function shows(page, selector, expected) {
  const matches = ([selector, expected]) =>
    JSON.stringify([...document.querySelectorAll(selector)].map((element) => element.textContent)) === expected;
  for (let tries = 0; tries < 200 && !(await page.evaluate(matches, [selector, JSON.stringify(expected)])); tries++) {
    await page.waitForTimeout(50);
  }
  assert.deepEqual(await page.locator(selector).allTextContents(), expected);
}

/** The serious and critical findings of axe. */
export async function violations(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}
