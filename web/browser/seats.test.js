// A seat belongs to its holder.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import {
  LAPTOP,
  PHONE,
  cardsOf,
  inspect,
  press,
  roomOf,
  sees,
  startBrowser,
  startServer,
  visitor,
} from "./harness.js";
import { survey } from "./survey.js";

const SEAT_HELD_MS = 60_000;

async function annAndBobPlaying(t) {
  const { pages, ...rest } = await roomOf(t, "Ann", "Bob");
  const [ann, bob] = pages;
  await press(ann, "Deal the cards");
  await bob.locator(".hand").waitFor();
  return { ann, bob, hand: await cardsOf(bob), ...rest };
}

async function claimAs(browser, link, name) {
  const page = await visitor(browser, link, PHONE);
  await page.getByLabel("Your name").fill(name);
  await press(page, "Join the game");
  await press(page, "That's me");
  return page;
}

describe("seats", { concurrency: true }, () => {
  test("a player can give away an absent friend's seat after a minute, and the friend takes it back", async (t) => {
    const { ann, bob, hand, browser, server, link } = await annAndBobPlaying(t);
    const refused = await claimAs(browser, link, "bob");
    await sees(refused, "only that device can agree");
    await inspect(refused, "claiming-phone");
    await press(bob, "Answer");
    assert.equal(await ann.locator(".claim").count(), 0);
    await press(bob, "No");
    await sees(refused, "Your request for that seat was refused");

    await bob.goto("about:blank");
    const second = await claimAs(browser, link, "bob");
    await sees(ann, "asks for Bob's seat", 2 * SEAT_HELD_MS);
    await inspect(ann, "claim-phone");
    assert.deepEqual((await ann.evaluate(survey)).faults, []);
    await press(ann, "Answer");
    await inspect(ann, "claim-question-phone");
    await press(ann, "Yes, hand it over");
    await sees(ann, "Bob's seat has moved to another device");
    await second.locator(".hand").waitFor();
    assert.deepEqual(await cardsOf(second), hand);

    await press(second, "Menu");
    await press(second, "Move to another device");
    const third = await visitor(
      browser,
      await second.getByLabel("Link", { exact: true }).inputValue(),
      PHONE,
    );
    await third.locator(".hand").waitFor();

    await bob.goto(server.url);
    await bob.getByRole("link", { name: "Another device has your seat" }).click();
    await sees(bob, "Someone asked for your seat");
    await inspect(bob, "take-back-phone");
    assert.equal(await bob.getByLabel("Your name").inputValue(), "", "his own name is taken");
    await press(bob, "Take my seat back");
    await sees(third, "is back on a device that had it before");
    await bob.locator(".hand").waitFor();
    assert.deepEqual(await cardsOf(bob), hand);
  });

  test("a private link moves the seat, once", async (t) => {
    const { ann, bob, hand, browser, link } = await annAndBobPlaying(t);
    await press(bob, "Menu");
    await press(bob, "Move to another device");
    const privateLink = await bob.getByLabel("Link", { exact: true }).inputValue();
    await ann.goto(privateLink);
    await press(ann, "Keep my place");
    await ann.locator(".my-turn").waitFor();
    const laptop = await visitor(browser, privateLink.slice(0, -2), LAPTOP);
    await sees(laptop, "That private link does not work");
    await laptop.goto(privateLink);
    await laptop.locator(".hand").waitFor();
    assert.deepEqual([await cardsOf(laptop), laptop.url()], [hand, link]);
    await sees(bob, "Your private link has moved your seat");
    assert.deepEqual(await cardsOf(bob), []);
    await sees(await visitor(browser, privateLink, PHONE), "That private link does not work");
  });

  test("a server that is started on the wrong folder, or is not there, costs nobody a seat", async (t) => {
    const [server, browser] = [await startServer(t), await startBrowser(t)];
    const page = await visitor(browser, server.url, PHONE);
    await press(page, "Play Guppy");
    await page.locator(".hand").waitFor();
    const hand = await cardsOf(page);
    await server.kill();
    const wrong = await startServer(t, { port: server.port });
    await sees(page, "No such room");
    await press(page, "Home");
    await sees(page, "Play with friends");
    await page.route("**/places", (route) => route.abort());
    await page.reload();
    await sees(page, "did not send your unfinished games");
    await page.unroute("**/places");
    await wrong.kill();
    await startServer(t, server);
    await press(page, "Try again");
    await page.getByRole("link").click();
    await page.locator(".hand").waitFor();
    assert.deepEqual(await cardsOf(page), hand);
  });

  test("a join whose answer is lost is not refused for its own name", async (t) => {
    const { browser, pages, link } = await roomOf(t, "Ann");
    const bob = await visitor(browser, link, PHONE);
    let deadSocket = null;
    await bob.routeWebSocket("**/socket", (socket) => {
      const server = socket.connectToServer();
      server.onMessage((message) => {
        if (`${message}`.includes('"welcome"')) deadSocket ??= socket;
        if (socket === deadSocket) socket.close();
        else socket.send(message);
      });
    });
    await bob.reload();
    await bob.getByLabel("Your name").fill("Bob");
    await press(bob, "Join the game");
    await bob.locator(".lobby").waitFor();
    assert.ok(deadSocket);
    assert.deepEqual(await pages[0].locator(".chairs strong").allTextContents(), ["Ann", "Bob"]);
  });
});
