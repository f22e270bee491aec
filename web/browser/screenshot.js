// Remakes the README's picture: cargo build -p gofish-web && node web/browser/screenshot.js

import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { PHONE, play, press, startBrowser, startServer, visitor } from "./harness.js";

test("a picture of a game in full swing", async (t) => {
  const [server, browser] = [await startServer(t), await startBrowser(t)];
  const page = await visitor(browser, server.url, { ...PHONE, deviceScaleFactor: 2 });
  await page.getByLabel("Your name").fill("Ann");
  await press(page, "Make a room");
  for (const [seat, level] of [
    [2, "forgetful"],
    [3, "memory"],
  ]) {
    await press(page, "Add a bot");
    await page.getByLabel(`Level of seat ${seat}`).selectOption(level);
  }
  await press(page, "Deal the cards");
  const has = async (selector) => (await page.locator(selector).count()) > 0;
  await play([page], { isDone: async () => (await has(".book")) && (await has(".go-fish")) });
  await page.screenshot({ path: fileURLToPath(new URL("../../docs/web.png", import.meta.url)) });
});
