// Getting into a room, and keeping or losing a place in it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { readLink } from "../page/links.js";
import {
  LAPTOP,
  PHONE,
  cardsOf,
  inspect,
  joinAs,
  makeRoom,
  play,
  press,
  scratchFolder,
  sees,
  startBrowser,
  startServer,
  storeFrom,
  visitor,
} from "./harness.js";
import { survey } from "./survey.js";

async function roomOf(t, ...names) {
  const [server, browser] = [await startServer(t), await startBrowser(t)];
  const pages = [await makeRoom(browser, server.url, PHONE, names[0])];
  for (const name of names.slice(1)) pages.push(await joinAs(browser, pages[0].url(), PHONE, name));
  await sees(pages[0], names.at(-1));
  return { server, browser, pages, link: pages[0].url() };
}

const seated = (page) => page.locator(".chairs strong").allTextContents();

test("a code is read out of whatever is pasted", () => {
  const site = "http://192.168.1.5:8373/fish/";
  for (const text of [
    " abcd-2345\r\n",
    "\ufeffABCD 2345",
    "ABCD2345?utm_source=x",
    `${site}#ABCD2345?utm_source=x&utm_medium=y`,
    `${site}?fbclid=x#abcd%202345`,
    `${site}ABCD2345`,
    `${site}%23ABCD2345/`,
    `Play with me: ${site}#ABCD2345. See you!`,
    "The code is ABCD-2345, see you there",
  ]) {
    assert.deepEqual(readLink(text), { code: "ABCD2345", token: null }, text);
  }
  const token = "X9".repeat(13);
  assert.deepEqual(readLink(`#ABCD2345&seat=${token}?utm_source=x`), { code: "ABCD2345", token });
  assert.deepEqual(readLink(`#ABCD2345&seat=${token.slice(2)}`), { code: "ABCD2345", token: null });
  assert.equal(readLink("ABCD23456").code, "ABCD23456");
});

test("a wrong code or name is refused at once, and what was typed stays", async (t) => {
  const { server, browser, pages, link } = await roomOf(t, "Ann");
  await press(pages[0], "Add a bot");
  await pages[0].getByLabel("Level of seat 2").selectOption("forgetful");
  await sees(pages[0], "Goldie");
  const guest = await visitor(browser, server.url, PHONE);
  await press(guest, "Make a room");
  await sees(guest, "Type a name");
  await guest.getByLabel("friend's code").fill("wxyz 2345");
  await press(guest, "Join");
  await sees(guest, "No room has that code");
  assert.equal(await guest.getByLabel("code").inputValue(), "WXYZ-2345");
  await inspect(guest, "no-room-phone");
  await guest.getByLabel("code").fill(`${link}?utm_source=x`);
  await press(guest, "Join");
  for (const [name, reason] of [
    ["x".repeat(46), "that one has 46"],
    [" ", "Type a name"],
    ["ann", "already called Ann"],
  ]) {
    await sees(guest, "You are invited");
    await guest.getByLabel("Your name").fill(name);
    await press(guest, "Join the game");
    await sees(guest, reason);
    assert.equal(await guest.getByLabel("Your name").inputValue(), name);
  }
  await inspect(guest, "name-taken-phone");
  await guest.getByLabel("Your name").fill("Goldie");
  await guest.getByRole("button", { name: "Join the game" }).dblclick();
  await guest.locator(".lobby").waitFor();
  assert.deepEqual(await seated(guest), ["Ann", "Puddle", "Goldie"]);
  await guest.goto(`${server.url}no/such/page`);
  await inspect(guest, "not-found-phone");
  await guest.getByRole("link").click();
  await sees(guest, "Play with friends");
});

test("a seat moves to another device by a player's word, or by a private link", async (t) => {
  const { browser, pages, link } = await roomOf(t, "Ann", "Bob");
  const [ann, bob] = pages;
  await press(ann, "Deal the cards");
  await bob.locator(".hand").waitFor();
  const hand = await cardsOf(bob);
  await bob.goto("about:blank");
  const second = await visitor(browser, link, PHONE);
  await second.getByLabel("Your name").fill("bob");
  await press(second, "Join the game");
  await press(second, "That's me");
  await sees(second, "Waiting for a player to confirm");
  await inspect(second, "claiming-phone");
  await sees(ann, "asks for Bob's seat");
  await inspect(ann, "claim-phone");
  assert.deepEqual((await ann.evaluate(survey)).faults, []);
  await ann.clock.install();
  await ann.clock.pauseAt(Date.now() + 1000);
  await press(ann, "Answer");
  assert.ok(
    await ann.getByRole("button", { name: "Yes, hand it over" }).isDisabled(),
    "a double tap would approve",
  );
  await ann.clock.resume();
  await inspect(ann, "claim-question-phone");
  await press(ann, "Yes, hand it over");
  await second.locator(".hand").waitFor();
  assert.deepEqual(await cardsOf(second), hand);
  await bob.goto(link);
  await sees(bob, "has moved to another device");

  await press(second, "Menu");
  await press(second, "Move to another device");
  const privateLink = await second.getByLabel("Link", { exact: true }).inputValue();
  const third = await visitor(browser, privateLink, LAPTOP);
  await third.locator(".hand").waitFor();
  assert.deepEqual([await cardsOf(third), third.url()], [hand, link]);
  await ann.goto(privateLink);
  await press(ann, "Keep my place");
  await ann.locator(".my-turn").waitFor();
});

test("a removal is confirmed, and the person is told and stays out", async (t) => {
  const { pages, link } = await roomOf(t, "Ann", "Bob", "Cy");
  const [ann, bob, cy] = pages;
  await ann.getByRole("button", { name: "Remove Bob" }).dblclick();
  await sees(ann, "Remove Bob?");
  await inspect(ann, "remove-phone");
  await ann.getByRole("button", { name: "Remove", exact: true }).click();
  await sees(bob, "You were removed");
  await bob.reload();
  await sees(bob, "You were removed");
  assert.deepEqual(await seated(cy), ["Ann", "Cy"]);
  await press(ann, "People");
  await inspect(ann, "people-phone");
  await press(ann, "Let back in");
  await press(ann, "Make host: Cy");
  await sees(cy, "you · host");
  await press(bob, "let me back in");
  await press(bob, "Join the game");
  await sees(cy, "Bob");

  await press(cy, "Deal the cards");
  await press(cy, "Menu");
  await press(cy, "People");
  await press(cy, "Remove: Ann");
  await cy.getByRole("button", { name: "Remove", exact: true }).click();
  await sees(ann, "You were removed");
  await play([bob, cy], { isDone: async (turn) => turn > 3 });
  assert.equal(ann.url(), link);
});

test("nothing moves when a friend joins", async (t) => {
  const { browser, pages, link } = await roomOf(t, "Ann");
  const [ann] = pages;
  const name = ann.getByLabel("Your name");
  await name.fill("Annlise");
  for (let letters = 0; letters < 4; letters++) await name.press("ArrowLeft");
  const controls = await ann.evaluateHandle(() => [...document.querySelectorAll("button, input, select")]);
  const boxes = () =>
    controls.evaluate((all) => all.map((control) => JSON.stringify(control.getBoundingClientRect())));
  const before = await boxes();
  await joinAs(browser, link, PHONE, "Bob");
  await sees(ann, "Bob");
  assert.deepEqual(await boxes(), before);
  await ann.keyboard.type("e\n");
  await ann.locator(".chairs").getByText("Annelise").waitFor();

  await ann.getByLabel("Turn timer").click();
  await joinAs(browser, link, PHONE, "Cy");
  await sees(ann, "Cy");
  assert.equal(await ann.locator("select:open").count(), 1);
});

test("what the first release kept in a browser still opens its seat", async (t) => {
  const [data, browser] = [scratchFolder(t), await startBrowser(t)];
  const fixture = (name) => readFileSync(new URL(`../tests/fixtures/${name}`, import.meta.url), "utf8");
  storeFrom(data, fixture("store-1.sql"));
  const server = await startServer(t, { data });
  const page = await visitor(browser, server.url, PHONE);
  await page.evaluate((kept) => Object.assign(localStorage, kept), JSON.parse(fixture("browser-1.json")));
  await page.reload();
  assert.equal(await page.getByLabel("Your name").inputValue(), "Ann");
  assert.ok(await page.getByLabel("For a young child").isChecked());
  assert.equal(await page.getByRole("img", { name: "pearl won" }).count(), 2);
  await page.getByRole("link").click();
  await page.getByRole("button", { name: "Sound off" }).waitFor();
  assert.deepEqual(await cardsOf(page), [
    "three of clubs",
    "five of clubs",
    "five of diamonds",
    "king of clubs",
  ]);
});
