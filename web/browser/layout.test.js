// The whole table is in view at every size, with every number of seats, at every turn of a seeded game.

import assert from "node:assert/strict";
import { test } from "node:test";

import { layOutHand } from "../page/table/hand-layout.js";
import { PHONE, askByTapping, inspect, play, press, startBrowser } from "./harness.js";
import { everyRankInHand, serveGames } from "./seeded.js";
import { survey } from "./survey.js";

const SIZES = [
  [320, 568],
  [375, 553],
  [390, 760],
  [568, 320],
  [667, 331],
  [844, 390],
  [768, 1024],
  [1280, 650],
  [1280, 800],
];
const BOTS = [
  ["random", "Christopher Alexander"],
  ["forgetful", "Christina Alexandra"],
  ["memory", "Sturgeon"],
  ["expert", "Captain Pike"],
  ["random", "Christopher Benedict"],
];

/** `hands` keeps where the hand was at each size. */
async function checkEachSize(page, label, hands = new Map(), picture = null) {
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    await page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
    const [size, { faults, hand }] = [`${width}x${height}`, await page.evaluate(survey)];
    if (picture && process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${picture}-${size}.png` });
    assert.deepEqual(faults, [], `${label} at ${size}`);
    assert.equal(hand, hands.get(size) ?? hand, `the hand has moved: ${label} at ${size}`);
    hands.set(size, hand);
  }
}

test("any hand fits its box, in cells that do not overlap", () => {
  let state = 1;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  for (let trial = 0; trial < 2000; trial++) {
    const counts = Array.from({ length: 1 + below(13) }, () => 1 + below(4));
    const box = { width: 300 + below(1000), height: 110 + below(200) };
    const { cardWidth, step, cells } = layOutHand(counts, box);
    for (const [index, { x, y, width, height }] of cells.entries()) {
      assert.ok(x > -0.01 && x + width < box.width + 0.01 && y + height < box.height + 0.01);
      assert.ok(cardWidth * (1 + step * (counts[index] - 1)) < width && cardWidth * 1.4 < height);
      const next = cells[index + 1];
      assert.ok(!next || next.x > x + width - 0.01 || next.y > y + height - 0.01);
    }
  }
});

test("thirteen ranks are in view at each number of seats, and so is a hint one ask earlier", async (t) => {
  const games = BOTS.map((_, index) => everyRankInHand(BOTS.slice(0, index + 1)));
  const earlier = games.map((game) => ({ ...game, asks: game.asks.slice(0, -1) }));
  const [{ open, link }, browser] = [
    await serveGames(t, [...games, ...earlier], { pace: 60_000 }),
    await startBrowser(t),
  ];
  for (const index of games.keys()) {
    const page = await open(browser, index, PHONE);
    assert.equal(await page.locator(".hand button").count(), 13);
    await checkEachSize(page, `${index + 2} seats`, new Map(), `thirteen-${index + 2}`);
    await page.goto(link(games.length + index));
    await press(page, "Hint");
    await page.locator(".detail").waitFor();
    await checkEachSize(page, `a hint at ${index + 2} seats`, new Map(), `hint-${index + 2}`);
    await page.context().close();
  }
});

test("names that start alike show where they differ", async (t) => {
  const [{ open }, browser] = [await serveGames(t, [{ bots: BOTS }]), await startBrowser(t)];
  const page = await open(browser, 0, { ...PHONE, viewport: { width: 320, height: 568 } });
  const ends = await page
    .locator(".plate .name > :last-child")
    .evaluateAll((ends) => ends.map((end) => [end.textContent[0], end.clientWidth > 20]));
  assert.deepEqual(
    ends,
    [..."AiSCB"].map((letter) => [letter, true]),
  );
});

for (const [seats, young] of [
  [2, false],
  [3, true],
  [4, false],
  [5, false],
  [6, false],
  [6, true],
]) {
  test(`a whole game of ${seats}${young ? " with a child" : ""} stays in view`, async (t) => {
    const rules = young ? { hand: 5, book: 2, ending: 1 } : { hand: seats < 4 ? 7 : 5 };
    const game = { bots: BOTS.slice(0, seats - 1).reverse(), rules, young, seed: seats };
    const [{ open }, browser] = [await serveGames(t, [game]), await startBrowser(t)];
    const [page, hands] = [await open(browser, 0, PHONE, {}), new Map()];
    const ask = async (_, turn) => {
      await checkEachSize(
        page,
        `turn ${turn}`,
        hands,
        [0, 6].includes(turn) && `turn${turn}-${seats}${young ? "y" : ""}`,
      );
      await askByTapping(page, turn);
    };
    await play([page], { ask });
    for (const [width, height] of SIZES) {
      await page.setViewportSize({ width, height });
      if (width < 600) await inspect(page, `result-${seats}${young ? "y" : ""}-${width}x${height}`);
      for (const button of await page
        .locator(".result .panel > button, .result .panel > .row > button")
        .all()) {
        const box = await button.boundingBox();
        assert.ok(
          box.y >= 0 && box.y + box.height <= height,
          `${await button.textContent()} at ${width}x${height}`,
        );
      }
    }
  });
}
