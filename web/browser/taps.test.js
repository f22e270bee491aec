// One tap never does what cannot be undone, and the focus is never dropped.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, joinAs, press, sees, startBrowser, startServer, visitor } from "./harness.js";
import { serveGames, walkover } from "./seeded.js";

const HASTY = { ...PHONE, isHasty: true };

/** The rule's clock stands still but for this, so a slow machine cannot turn haste into a pause. */
async function takeTheClock(page) {
  await page.evaluate(() => {
    globalThis.now = performance.now() + 5000;
    performance.now = () => globalThis.now;
  });
  return (milliseconds) => page.evaluate((passed) => (globalThis.now += passed), milliseconds);
}

async function middleOf(page, name) {
  const control = page.getByRole("button", { name }).first();
  await control.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Ways of tapping. Each starts after a pause. */
async function fingerOf(page) {
  const wait = await takeTheClock(page);
  const tap = async (name) => {
    const place = await middleOf(page, name);
    await wait(1000);
    await page.touchscreen.tap(...place);
    return place;
  };
  const tapAgain = async (place, gap) => {
    await wait(gap);
    await page.touchscreen.tap(...place);
  };
  return { tap, tapAgain };
}

const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

test("the second tap on Skip buys no hint, and a hint with no points shows its cost", async (t) => {
  const [{ open }, browser] = [await serveGames(t, [walkover("random", "Guppy")]), await startBrowser(t)];
  const page = await open(browser, 0, HASTY, {});
  const { tap, tapAgain } = await fingerOf(page);
  const place = await tap("Skip");
  await page.getByRole("button", { name: "Hint" }).waitFor();
  assert.ok(await page.evaluate(() => document.activeElement.matches(".hand button")));
  for (const gap of [150, 600, 600]) await tapAgain(place, gap);
  await page.reload();
  await page.getByRole("button", { name: "Hint" }).waitFor();
  await (await fingerOf(page)).tap("Hint");
  await sees(page, "−10 pts");
});

test("in a lobby, taps fall only on what was there to be seen", async (t) => {
  const [server, browser] = [await startServer(t), await startBrowser(t)];
  const ann = await visitor(browser, server.url, HASTY);
  await ann.getByLabel("Your name").fill("Ann");
  const { tap, tapAgain } = await fingerOf(ann);
  await tap("Make a room");
  await ann.locator(".lobby").waitFor();
  const bob = await joinAs(browser, ann.url(), PHONE, "Bob");
  const seated = () => ann.locator(".chairs strong").allTextContents();
  const adding = await tap("Add a bot");
  await tapAgain(adding, 150);
  await sees(ann, "Wrasse");
  const removing = await tap("Remove Sturgeon");
  await ann.getByText("Sturgeon").waitFor({ state: "detached" });
  assert.equal(await focused(ann), "Remove Bob");
  await tapAgain(removing, 500);

  await tap("People");
  await tapAgain(await middleOf(ann, "Make host"), 100);
  assert.equal(await ann.locator("dialog h2").textContent(), "People");
  await tap("Make host");
  await sees(ann, "Make Bob the host?");
  await tap("Cancel");
  await tap("Leave");
  await sees(ann, "Someone else becomes the host");
  await tap("Cancel");
  assert.deepEqual(await seated(), ["Ann", "Bob", "Wrasse"]);

  // Bob goes as her finger comes down on his ×, and the bot's moves up into its place.
  const bobsCross = await middleOf(ann, "Remove Bob");
  await tapAgain([5, 5], 1000);
  await press(bob, "Leave");
  await press(bob, "Leave the room");
  await ann.locator(".chairs").getByText("Bob").waitFor({ state: "detached" });
  await tapAgain(bobsCross, 200);
  await tap("Deal the cards");
  await ann.locator(".seat").getByText("Wrasse").waitFor();
});

test("impatient taps do not carry on into the result", async (t) => {
  const game = walkover("random", "Guppy", { asks: [..."234567"].map((rank) => [1, rank]), name: "Di" });
  const [{ open }, browser] = [await serveGames(t, [game, game]), await startBrowser(t)];
  const rehearsal = await open(browser, 0, PHONE);
  const page = await open(browser, 1, HASTY);
  const { tap, tapAgain } = await fingerOf(page);
  await rehearsal.keyboard.type("88");
  const place = await middleOf(rehearsal, "Next: play");
  await tapAgain(place, 1000);
  await page.keyboard.type("88");
  await page.locator(".result").waitFor();
  for (let taps = 0; taps < 10; taps++) await tapAgain(place, 400);
  assert.equal(await page.locator(".result").count(), 1);
  await tap("Next: play");
  await page.locator(".lily-pond").waitFor();
});
