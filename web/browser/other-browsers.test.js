// A whole game in Firefox and in WebKit.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import { startFirefox, startWebKit } from "./drivers.js";
import { seemUnhurried, startServer, until } from "./harness.js";
import { survey } from "./survey.js";

const MOST_ASKS = 200;

/** The middle of a button, in view. `index` counts round those that match. */
function aim({ selector, words = "", index = 0 }) {
  const found = [...document.querySelectorAll(selector)].filter((element) =>
    element.textContent.includes(words),
  );
  const element = found[index % found.length];
  if (!element) return null;
  element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  test(`${name} plays a whole game, with the table in view and a dialog of its own height`, async (t) => {
    const [server, browser] = [await startServer(t), await start(t)];
    const has = (selector) =>
      browser.evaluate((selector) => document.querySelector(selector) !== null, selector);
    const click = async (target) =>
      browser.clickAt(
        ...(await until(`${JSON.stringify(target)} shows`, () => browser.evaluate(aim, target))),
      );
    const keepPicture = async (screen) =>
      process.env.SCREENSHOTS &&
      writeFileSync(`${process.env.SCREENSHOTS}/${screen}-${name}.png`, await browser.screenshot());
    await browser.goto(server.url);
    await browser.evaluate(seemUnhurried);
    await click({ selector: "button", words: "How to play" });
    await until("the help opens", () => has("dialog[open] p"));
    const spare = await browser.evaluate(
      () =>
        document.querySelector("dialog").getBoundingClientRect().bottom -
        document.querySelector("dialog .dialog-body > :last-child").getBoundingClientRect().bottom,
    );
    assert.ok(spare < 40, `${spare} pixels under the help`);
    await keepPicture("help");
    await click({ selector: "dialog button" });

    await browser.evaluate(() => {
      window.faults = [];
      for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(kind, (event) =>
          window.faults.push(`${kind}: ${event.message ?? event.reason ?? event.blockedURI}`),
        );
    });
    await click({ selector: "button", words: "Play Octavia" });
    for (let turn = 0; ; turn++) {
      assert.ok(turn < MOST_ASKS, "the game did not end");
      // A tap on the stage skips the acting.
      await until("a turn or the end comes", () =>
        browser.evaluate(
          () =>
            document.querySelector(".stage")?.click() ?? document.querySelector(".my-turn, .result") !== null,
        ),
      );
      if (await has(".result")) break;
      await until("the cards lie still", () =>
        browser.evaluate(
          () =>
            !document.querySelector(".book-moment, .bonus-moment") && document.getAnimations().length === 0,
        ),
      );
      assert.deepEqual((await browser.evaluate(survey)).faults, [], `turn ${turn}`);
      if (turn === 5) await keepPicture("table");
      const told = () => browser.evaluate(() => document.querySelector("#spoken").textContent);
      const before = await told();
      await click({ selector: ".hand button", index: turn });
      await click({ selector: ".seat.askable" });
      await until("the ask is made", async () => (await told()) !== before || !(await has(".my-turn")));
    }
    await until("the result is at rest", () => browser.evaluate(() => !document.querySelector(".flier")));
    await keepPicture("result");
    await click({ selector: ".result button", words: "Review" });
    await until("the review opens", () => has("dialog[open] .review"));
    assert.deepEqual(await browser.evaluate(() => window.faults), []);
  });
}
