// A whole game in Firefox and in WebKit, as the system packages them. Playwright drives only its own build of
// WebKit, so that one is spoken to in WebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import { firefox } from "playwright-core";

import { freePort, pathOf, scratchFolder, startServer, until } from "./harness.js";
import { survey } from "./survey.js";

const MOST_ASKS = 200;

async function startFirefox(t) {
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath: pathOf("firefox-esr") });
  t.after(() => browser.close());
  // A stock Firefox cannot pretend to have other settings.
  const asItIs = { colorScheme: null, contrast: null, forcedColors: null, reducedMotion: null };
  const page = await browser.newPage({ ...asItIs, viewport: { width: 390, height: 760 } });
  return {
    goto: (url) => page.goto(url),
    evaluate: (script, argument) => page.evaluate(script, argument),
    clickAt: (x, y) => page.mouse.click(x, y),
    screenshot: () => page.screenshot(),
  };
}

async function startWebKit(t) {
  const [port, home] = [await freePort(), scratchFolder(t)];
  const env = {
    ...process.env,
    XDG_CACHE_HOME: home,
    XDG_DATA_HOME: home,
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
  const driver = spawn(
    "xvfb-run",
    ["-a", "-s", "-screen 0 1280x900x24", "WebKitWebDriver", `--port=${port}`],
    { env, detached: true, stdio: "ignore" },
  );
  t.after(() => process.kill(-driver.pid, "SIGTERM"));
  const post = async (path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, JSON.stringify(value));
    return value;
  };
  await until("WebKit's driver starts", () => post("/status").catch(() => null));
  const { sessionId } = await post("/session", { capabilities: {} });
  const command = (name, body) => post(`/session/${sessionId}/${name}`, body);
  const click = (x, y) => [
    { type: "pointerMove", x, y },
    { type: "pointerDown", button: 0 },
    { type: "pointerUp", button: 0 },
  ];
  return {
    goto: (url) => command("url", { url }),
    evaluate: (script, argument) =>
      command("execute/sync", { script: `return (${script})(arguments[0])`, args: [argument ?? null] }),
    clickAt: (x, y) =>
      command("actions", { actions: [{ type: "pointer", id: "mouse", actions: click(x, y) }] }),
    screenshot: async () => Buffer.from(await command("screenshot"), "base64"),
  };
}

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
    await click({ selector: "button", words: "How to play" });
    await until("the help opens", () => has("dialog[open] p"));
    const spare = await browser.evaluate(
      () =>
        document.querySelector("dialog").getBoundingClientRect().bottom -
        document.querySelector("dialog .dialog-body > p:last-child").getBoundingClientRect().bottom,
    );
    assert.ok(spare < 40, `${spare} pixels under the help`);
    await keepPicture("help");
    await click({ selector: "dialog button" });

    await browser.evaluate(() => {
      globalThis.faults = [];
      for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(kind, (event) =>
          globalThis.faults.push(`${kind}: ${event.message ?? event.reason ?? event.blockedURI}`),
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
          () => !document.querySelector(".book-moment") && document.getAnimations().length === 0,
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
    await keepPicture("result");
    assert.deepEqual(await browser.evaluate(() => globalThis.faults), []);
  });
}
