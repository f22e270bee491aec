// Phones that sleep, and connections that go silent. These wait out the real times, so they run side by side.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import {
  PHONE,
  askByTapping,
  inspect,
  joinAs,
  makeRoom,
  play,
  press,
  sees,
  seesBriefly,
  startBrowser,
  startServer,
} from "./harness.js";
import { putToSleep, startNetwork } from "./network.js";

/** Ann makes the room through a network that can fail, and Bob joins directly. */
async function annAndBob(t) {
  const [server, browser] = [await startServer(t), await startBrowser(t)];
  const network = await startNetwork(t, server);
  const ann = await makeRoom(browser, network.to(server.url), PHONE, "Ann");
  const bob = await joinAs(browser, server.url + new URL(ann.url()).hash, PHONE, "Bob");
  await sees(ann, "Ready when you are");
  return { server, browser, network, ann, bob };
}

/** The page does the waiting. Its timers fire in order, so a slow machine cannot make this look too early. */
function bannerAfter(page, milliseconds) {
  return page.evaluate(async (milliseconds) => {
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    return document.querySelector(".banner").textContent;
  }, milliseconds);
}

describe("connections", { concurrency: true }, () => {
  test("a bot plays for a sleeping phone until its owner acts, also after a restart", async (t) => {
    const { server, network, ann, bob } = await annAndBob(t);
    await press(ann, "Deal the cards");
    await ann.locator(".my-turn").waitFor();
    const wake = await putToSleep(ann, network);
    await sees(bob, "Let a bot play");
    await inspect(bob, "call-a-bot-phone");
    await press(bob, "Let a bot play");
    await wake();
    await sees(ann, "A bot is playing for you");
    await inspect(ann, "stand-in-phone");
    await server.kill();
    await sees(bob, "Reconnecting…");
    await startServer(t, server);
    await bob.getByText("Reconnecting…").waitFor({ state: "detached" });
    await play([bob], { isDone: async (turn) => turn >= 3 });
    await press(ann, "I'm back");
    await bob.getByText("bot playing").waitFor({ state: "detached" });
  });

  test("while the maker is in another app, a guest may only deal, and the maker's seat is kept", async (t) => {
    const { ann, bob } = await annAndBob(t);
    const link = ann.url();
    await ann.goto("about:blank");
    await sees(bob, "Ann is not at their screen, so you may deal");
    assert.ok(await bob.getByLabel("Preset").isDisabled());
    await press(bob, "Deal the cards");
    await sees(bob, "Let a bot play");
    await ann.goto(link);
    await ann.locator(".my-turn").waitFor();
  });

  test("a deal that was not sent is reported, and so are new rules after an absence", async (t) => {
    const { network, ann, bob } = await annAndBob(t);
    const link = bob.url();
    await bob.goto("about:blank");
    await press(ann, "Add a bot");
    await ann.getByLabel("Preset").selectOption("pagat");
    await sees(ann, "Short and sharp");
    await bob.goto(link);
    await sees(bob, "Ann has changed the rules");
    network.goSilent();
    await press(ann, "Deal the cards");
    await sees(ann, "the deal was not sent");
  });

  test("an ask and a leave on a dead connection are reported, and arrive later", async (t) => {
    const { network, ann, bob } = await annAndBob(t);
    await press(ann, "Deal the cards");
    await ann.locator(".my-turn").waitFor();
    network.goSilent();
    await askByTapping(ann, 0);
    assert.match(await bannerAfter(ann, 2900), /Reconnecting…/);
    network.recover();
    await bob.locator("#spoken").getByText("Ann asks you").waitFor({ state: "attached" });

    network.goSilent();
    await press(ann, "Menu");
    await press(ann, "Leave the game");
    await press(ann, "Give it up");
    await sees(ann, "The room will hear that you left");
    const home = ann.url();
    await ann.goto("about:blank");
    network.recover();
    network.cutAtThePhone();
    await ann.goto(home);
    await sees(bob, "bot playing");
  });

  test("a connection that drops again and again keeps its seat", async (t) => {
    const { network, ann, bob } = await annAndBob(t);
    for (let drops = 0; drops < 6; drops++) {
      await seesBriefly(ann, ".lobby", "Reconnecting…", network.cutAtThePhone);
      await sees(ann, "Ready when you are");
    }
    await press(ann, "Deal the cards");
    await bob.locator(".hand").waitFor();
  });
});
