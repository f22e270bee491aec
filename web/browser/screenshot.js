// Remakes the README's picture: cargo build -p gofish-web && node web/browser/screenshot.js

import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { PHONE, play, startBrowser } from "./harness.js";
import { serveGames } from "./seeded.js";

test("a picture of a game in full swing", async (t) => {
  const game = {
    bots: [
      ["forgetful", "Goldie"],
      ["memory", "Octavia"],
    ],
    seed: 4,
  };
  const [{ open }, browser] = [await serveGames(t, [game]), await startBrowser(t)];
  const page = await open(browser, 0, { ...PHONE, deviceScaleFactor: 2 });
  const has = async (selector) => (await page.locator(selector).count()) > 0;
  await play([page], { isDone: async () => (await has(".own-books .book")) && (await has(".go-fish")) });
  await page.screenshot({ path: fileURLToPath(new URL("../../docs/web.png", import.meta.url)) });
});
