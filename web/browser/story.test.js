// Playing alone: the lessons, the hint, books, pearls, scores and the games that wait.

import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { test } from "node:test";

import {
  LAPTOP,
  PHONE,
  askByTapping,
  inspect,
  play,
  press,
  sees,
  seesBriefly,
  startBrowser,
  startServer,
  visitor,
} from "./harness.js";
import { serveGames, walkover } from "./seeded.js";

const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };
const askForTheLowest = (page) => askByTapping(page, 0);
const pearls = (page) => page.getByRole("img", { name: "pearl won" }).count();

async function openGame(t, game, device, kept, options) {
  const [{ open }, browser] = [await serveGames(t, [game], options), await startBrowser(t)];
  return open(browser, 0, device, kept);
}

test("the page stays under 300 KB", () => {
  const folder = new URL("../page/", import.meta.url);
  const served = readdirSync(folder, { recursive: true }).filter((name) => /\.(html|js|css|svg)$/.test(name));
  const bytes = served.reduce((sum, name) => sum + statSync(new URL(name, folder)).size, 0);
  assert.ok(served.length > 30 && bytes < 300_000, `${bytes} bytes`);
});

test("a first win, from the lessons to the pearl, the name and the next character", async (t) => {
  const page = await openGame(t, walkover("random", "Guppy"), SMALL_PHONE, {});
  const tapTheSeat = () => page.locator(".seat").click({ force: true });
  await seesBriefly(page, ".banner", "First tap one of your cards", tapTheSeat);
  await sees(page, "Tap one of your cards");
  await page.locator(".hand button").first().click();
  await sees(page, "If they have any, you get them");
  await page.locator(".seat").click();
  for (const lesson of ["Four alike make a book", "Listen to the others"]) {
    await sees(page, lesson);
    await askForTheLowest(page);
  }
  await press(page, "Hint");
  await page.locator(".detail").waitFor();
  await inspect(page, "hint-small");
  const [, advised] = (await page.locator(".banner strong").textContent()).match(/for (six|\w+(?=s$))/);
  await page.getByRole("button", { pressed: true, name: `${advised} of clubs` }).waitFor();
  await page.keyboard.press("Escape");
  await play([page], { ask: askForTheLowest });
  await page.getByRole("img", { name: "You have won a pearl" }).waitFor();
  await page.getByLabel("Add your name").waitFor();
  await inspect(page, "pearl-small");
  assert.doesNotMatch(await page.locator("body").textContent(), /Player 1/);

  await press(page, "Review");
  for (let asks = 0; asks < 3; asks++) await press(page, /^Next$/);
  await sees(page, "Hint taken");
  assert.doesNotMatch(await page.locator("dialog").textContent(), /Player 1/);
  await inspect(page, "review-small");
  await page.keyboard.press("Escape");
  await page.getByLabel("Add your name").fill("Di");
  await press(page, "Save");
  await page.getByRole("button", { name: "Save" }).waitFor({ state: "detached" });
  await page.keyboard.press("Enter");
  await page.locator(".scores").first().waitFor();
  assert.match(await page.locator("[aria-current]").textContent(), /^1Dithis game/);
  assert.deepEqual(await page.locator("dialog h3").allTextContents(), ["House rules", "Classic"]);
  await inspect(page, "scores-small");
  await page.keyboard.press("Escape");
  await press(page, "Next: play Goldie");
  await page.locator(".lily-pond .my-turn").waitFor();
  assert.equal(await page.getByRole("button", { name: "Skip" }).count(), 0);
  await page.goBack();
  await sees(page, "3 to go");
  assert.equal(await pearls(page), 1);
  await inspect(page, "home-small");
});

test("a book has its moment, the deciding move is acted out, and the fourth pearl ends the story", async (t) => {
  const game = walkover("expert", "Captain Pike", {
    name: "Di",
    asks: [..."234567"].map((rank) => [1, rank]),
  });
  const kept = Object.fromEntries(
    ["taught", "pearl.random", "pearl.forgetful", "pearl.memory"].map((key) => [`gofish.${key}`, "won"]),
  );
  const page = await openGame(t, game, { ...LAPTOP, reducedMotion: "no-preference" }, kept);
  await page.evaluate(() => {
    const shown = (globalThis.shown = []);
    const note = () => {
      const banner = document.querySelector(".banner")?.textContent ?? "result";
      const now = [banner, document.querySelector(".book-moment, .bonus-moment")?.textContent]
        .filter(Boolean)
        .join(" ");
      if (shown.at(-1) !== now) shown.push(now);
    };
    new MutationObserver(note).observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
    });
  });
  await askForTheLowest(page);
  if (process.env.SCREENSHOTS) {
    for (const moment of ["book", "bonus"]) {
      await page.locator(`.${moment}-moment`).waitFor();
      await page.waitForTimeout(500);
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${moment}-laptop.png` });
    }
  }
  await sees(page, "All four pearls!");
  assert.deepEqual(await page.evaluate(() => globalThis.shown), [
    "Now tap\u00a0Captain Pike",
    "You ask…",
    "That ends the game! 8888Your book!",
    "That ends the game!",
    "That ends the game! Shutout for you! +50",
    "That ends the game!",
    "result",
  ]);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await inspect(page, "finale-laptop");
  await press(page, "Home");
  await sees(page, "All four pearls are yours");
  await inspect(page, "home-pearls-laptop");
});

test("a pearl and a name are kept, however the game is left", async (t) => {
  const asks = [..."234567"].map((rank) => [1, rank]);
  const games = [walkover("memory", "Octavia", { asks }), walkover("random", "Guppy", { asks, seed: 1 })];
  const [{ open, link, server }, browser] = [await serveGames(t, games), await startBrowser(t)];
  const kept = { "gofish.taught": "yes", "gofish.name": "x".repeat(40) };
  const page = await open(browser, 0, { ...PHONE, reducedMotion: "no-preference" }, kept);
  await page.evaluate(() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (message) {
      send.call(this, message);
      if (!message.includes('"ask"')) return;
      this.onmessage = () => history.back();
    };
  });
  await askForTheLowest(page);
  await sees(page, "3 to go");

  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(link(1));
  await page.reload();
  await page.locator(".my-turn").waitFor();
  await askForTheLowest(page);
  await page.getByLabel("Add your name").fill("you");
  await press(page, "Next: play");
  await sees(page, "choose another name");
  await page.getByLabel("Add your name").fill("Di");
  await press(page, "Next: play");
  await page.locator(".table.lily-pond").waitFor();
  assert.equal(await page.evaluate(() => localStorage.getItem("gofish.name")), "Di");
  const scores = await (await fetch(`${server.url}scores`)).json();
  const names = scores.filter(({ rules }) => rules === "house").map(({ name }) => name);
  assert.deepEqual(names.sort(), ["", "Di"]);
});

test("books never overlap, and a tap shows them all", async (t) => {
  const game = walkover("random", "Guppy", { asks: [..."234567"].map((rank) => [1, rank]) });
  const page = await openGame(t, game, SMALL_PHONE);
  await page.locator(".own-books .more").waitFor();
  const shown = await page.locator(".own-books .book").count();
  assert.equal(await page.locator(".own-books .more").textContent(), `+${6 - shown}`);
  await inspect(page, "many-books-small");
  await press(page, "You have 6 books");
  assert.equal(await page.locator(".collections .book").count(), 6);
  await inspect(page, "books-small");
});

test("a win with a stand-in earns no pearl", async (t) => {
  const page = await openGame(t, walkover("random", "Guppy", { hadStandIn: true }), PHONE);
  await play([page], { ask: askForTheLowest });
  await sees(page, "earns no pearl");
  await press(page, "Home");
  await sees(page, "Beat each of the four");
  assert.equal(await pearls(page), 0);
});

test("a child sees whose pair it is, and is taught pairs", async (t) => {
  const top = ["2C", "3C", "4C", "2D", "3D", "5C", "9C", "10C"];
  const game = {
    bots: [["forgetful", "Goldie"]],
    young: true,
    rules: { hand: 3, book: 2, afterHit: 0, afterBook: 0, ending: 1 },
    top,
  };
  const games = [
    [[1, "2"]],
    [
      [1, "2"],
      [0, "3"],
    ],
  ].map((asks) => ({ ...game, asks }));
  const [{ open, link }, browser] = [await serveGames(t, games, { pace: 60_000 }), await startBrowser(t)];
  const page = await open(browser, 0, PHONE);
  assert.match(await page.locator(".laid.own").textContent(), /Your pair!.*crabs/);
  await page.goto(link(1));
  assert.match(await page.locator(".laid:not(.own)").textContent(), /Goldie's pair.*starfish/);
  await inspect(page, "their-pair-phone");
  await press(page, "Menu");
  await press(page, "What has happened");
  await sees(page, "for starfish");
  await inspect(page, "child-log-phone");
  await page.keyboard.press("Escape");
  await press(page, "Menu");
  await press(page, "Leave the game");
  await press(page, "Keep it for later");
  await page.getByLabel("For a young child").check();
  await press(page, "How to play");
  await sees(page, "Two of the same creature are a pair");
  await inspect(page, "child-help-phone");
  assert.doesNotMatch(
    await page.locator("dialog, #spoken").allTextContents().then(String),
    /\brank|twos|threes|of clubs/,
  );
});

test("a tie names its winners, and the tally is in order whatever their script", async (t) => {
  // Each bot is dealt a book, and an empty hand ends the game.
  const top = ["2C", "2D", "2H", "3C", "3D", "3H", "3S", "2S"];
  const bots = [
    ["random", "שרה"],
    ["random", "محمد"],
  ];
  const game = { bots, rules: { hand: 4, emptyHand: 1 }, top: ["5C", "6C", "7C", "8C", ...top.sort()] };
  const page = await openGame(t, game, SMALL_PHONE);
  assert.equal(await page.locator("h1").textContent(), "You lose. שרה and محمد share the win.");
  const rows = await page
    .locator(".tally li")
    .evaluateAll((rows) =>
      rows.map((row) => [
        row.textContent,
        row.children[1].getBoundingClientRect().x < row.children[2].getBoundingClientRect().x,
      ]),
    );
  assert.deepEqual(rows, [
    ["שרה1", true],
    ["محمد1", true],
    ["You0", true],
  ]);
  await inspect(page, "tie-small");
});

test("unfinished games wait on the home screen until one is given up", async (t) => {
  const [server, browser] = [await startServer(t), await startBrowser(t)];
  const page = await visitor(browser, server.url, SMALL_PHONE);
  const box = await page.getByLabel("For a young child").boundingBox();
  assert.ok(box.y + box.height < 568);
  await press(page, "Play Guppy");
  const first = await page
    .locator(".table")
    .waitFor()
    .then(() => page.url());
  await press(page, "Menu");
  await press(page, "Leave the game");
  await inspect(page, "leave-small");
  await press(page, "Keep it for later");
  await press(page, "Play Octavia");
  await page.locator(".table").waitFor();
  await page.goto(server.url);
  await page.getByRole("button", { name: /Give up.*Octavia/ }).click();
  await press(page, "Give it up");
  await page.reload();
  await sees(page, "Carry on");
  await inspect(page, "unfinished-small");
  await page.getByRole("link").click();
  await page.locator(".rock-pool .my-turn").waitFor();
  assert.equal(page.url(), first);
});

test("the log follows the game while it is open, and the focus returns after it", async (t) => {
  const game = {
    bots: [["random", "Guppy"]],
    rules: { hand: 2 },
    top: ["2C", "3C", "4C", "5C", "6C"],
    asks: [[1, "2"]],
  };
  const page = await openGame(t, game, LAPTOP, undefined, { pace: 3000 });
  await page.getByRole("button", { name: "Menu" }).press("Enter");
  await press(page, "What has happened");
  await page.locator(".log").getByText("asks").waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "Menu");
});

test("no rule's menu cuts off its value", async (t) => {
  const [server, browser] = [await startServer(t), await startBrowser(t)];
  const page = await visitor(browser, server.url, SMALL_PHONE);
  await page.getByLabel("Your name").fill("Ann");
  await page.keyboard.press("Enter");
  await press(page, "Add a bot");
  await page.getByText("Each house rule").click();
  const shortfalls = await page.locator("select").evaluateAll((menus) =>
    menus.map((menu) => {
      const { width } = menu.getBoundingClientRect();
      menu.style.cssText = "position: absolute; max-width: none; width: auto";
      const needed = menu.getBoundingClientRect().width;
      menu.style.cssText = "";
      return needed - width;
    }),
  );
  assert.ok(shortfalls.length > 9 && shortfalls.every((pixels) => pixels < 1), `${shortfalls}`);
  await inspect(page, "rules-small");
});
