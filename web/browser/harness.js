// A real server, a real Chromium, and people who use them. SCREENSHOTS=DIR keeps a picture of each screen.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

const PROGRAM = fileURLToPath(new URL("../../target/debug/gofish-web", import.meta.url));
const MOST_ASKS = 400;

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
export const LAPTOP = { viewport: { width: 1280, height: 800 } };

export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "gofish-web-"));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));
  return folder;
}

/** Node's own SQLite is not yet in every release, and Python's is. */
export function storeFrom(data, sql) {
  const script = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.stdin.read())";
  execFileSync("python3", ["-c", script, join(data, "gofish-web.sqlite")], { input: sql });
}

export async function startServer(t, { data = scratchFolder(t), port = 0, pace = 0 } = {}) {
  const options = [
    "--listen",
    port,
    "--data",
    data,
    "--pace",
    pace,
    "--log",
    "warn",
    "--trusted-proxy",
    "127.0.0.1",
  ].map(String);
  const child = spawn(PROGRAM, options, { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => child.kill("SIGKILL"));
  const [greeting] = await once(child.stdout, "data");
  const url = `${greeting}`.match(/http\S+/)[0];
  const kill = () => child.kill("SIGKILL") && once(child, "exit");
  return { url, kill, data, port: new URL(url).port };
}

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** It gives the first answer that is not empty. */
export async function until(what, look) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await setTimeout(10)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`it never happened that ${what}`);
}

export async function startBrowser(t) {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  t.after(() => browser.close());
  return browser;
}

/**
 * It runs in the page. A test taps sooner than a person could, and the page would ignore that. Only its rule against
 * stray taps reads this clock, which now shows a pause before each tap.
 */
export function seemUnhurried() {
  globalThis.seemingNow ??= performance.now();
  performance.now = () => (globalThis.seemingNow += 1000);
}

/** A device of its own. `faults` gathers the page's errors, and any request to another site. */
export async function visitor(browser, url, { isHasty = false, ...device }) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...device });
  if (!isHasty) await context.addInitScript(seemUnhurried);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security/.test(message.text()) && faults.push(message.text()));
  page.on(
    "request",
    (request) => new URL(request.url()).host !== new URL(url).host && faults.push(request.url()),
  );
  await page.goto(url);
  await page.locator("h1").waitFor({ state: "attached" });
  return Object.assign(page, { faults });
}

export function press(page, name) {
  return page.getByRole("button", { name }).click();
}

export async function makeRoom(browser, url, device, name) {
  const page = await visitor(browser, url, device);
  await page.getByLabel("Your name").fill(name);
  await press(page, "Make a room");
  await page.locator(".lobby").waitFor();
  return page;
}

export async function roomOf(t, ...names) {
  const [server, browser] = [await startServer(t), await startBrowser(t)];
  const pages = [await makeRoom(browser, server.url, PHONE, names[0])];
  for (const name of names.slice(1)) pages.push(await joinAs(browser, pages[0].url(), PHONE, name));
  await sees(pages[0], names.at(-1));
  return { server, browser, pages, link: pages[0].url() };
}

export function cardsOf(page) {
  return page
    .locator(".hand .card")
    .evaluateAll((cards) => cards.map((card) => card.getAttribute("aria-label")));
}

/** Names in a sentence are set apart by characters that cannot be seen, which this allows for. */
export function sees(page, words, timeout = 45_000) {
  const pattern = words.replace(/[.?()]/g, "\\$&").replace(/\b/g, "[\\u2068\\u2069]*");
  return page.getByText(new RegExp(pattern)).filter({ visible: true }).first().waitFor({ timeout });
}

/** For words that may be gone before a slow test looks: the page itself watches for them while `act` is done. */
export async function seesBriefly(page, selector, words, act) {
  const watch = await page.evaluateHandle(
    ({ selector, words }) => {
      const watch = { hasSeen: false };
      const look = () => (watch.hasSeen ||= document.querySelector(selector)?.innerText.includes(words));
      new MutationObserver(look).observe(document.body, {
        subtree: true,
        childList: true,
        characterData: true,
      });
      return watch;
    },
    { selector, words },
  );
  await act();
  await until(`${selector} says "${words}"`, () => watch.evaluate(({ hasSeen }) => hasSeen));
}

export async function joinAs(browser, url, device, name) {
  const page = await visitor(browser, url, device);
  await page.getByLabel("Your name").fill(name);
  await press(page, "Join the game");
  await page.locator(".lobby, .table").waitFor();
  return page;
}

/** axe-core must find nothing, and nothing may stick out sideways. */
export async function inspect(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  assert.deepEqual([...found, ...page.faults], [], name);
  assert.ok(
    await page.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth),
    name,
  );
}

export async function askByTapping(page, turn) {
  const ranks = page.locator(".hand button");
  await ranks.nth(turn % (await ranks.count())).click();
  const players = page.locator(".seat.askable");
  await players.nth(Math.floor(turn / 3) % (await players.count())).click();
}

/** Whoever's turn it is asks, until `isDone` or the end of the game. */
export async function play(pages, { ask = askByTapping, isDone = async () => false } = {}) {
  for (let turn = 0; turn < MOST_ASKS; turn++) {
    const page = await nextToAct(pages);
    if ((await page.locator(".result").count()) > 0 || (await isDone(turn))) return;
    const before = await page.evaluateHandle(() => document.querySelector("#spoken").lastChild);
    await ask(page, turn);
    await page.waitForFunction((last) => document.querySelector("#spoken").lastChild !== last, before, {
      polling: 10,
    });
  }
  assert.fail("the game did not end");
}

function nextToAct(pages) {
  return until("somebody's turn comes", async () => {
    for (const page of pages) if ((await page.locator(".my-turn, .result").count()) > 0) return page;
  });
}
