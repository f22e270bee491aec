// Getting into a room, and keeping or losing a place in it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { readLink } from "../page/links.js";
import {
  PHONE,
  cardsOf,
  inspect,
  joinAs,
  play,
  press,
  roomOf,
  scratchFolder,
  sees,
  startBrowser,
  startServer,
  storeFrom,
  visitor,
} from "./harness.js";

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
    assert.deepEqual(readLink(text), { code: "ABCD2345", key: null }, text);
  }
  const key = "X9".repeat(13);
  assert.deepEqual(readLink(`#ABCD2345&seat=${key.toLowerCase()}?utm_source=x`), { code: "ABCD2345", key });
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
  assert.equal(await guest.evaluate(() => localStorage.getItem("gofish.name")), null);
  await press(guest, "Join the game");
  await sees(pages[0], "the bot Goldie is now Puddle");
  await guest.locator(".lobby").waitFor();
  assert.equal(await guest.evaluate(() => localStorage.getItem("gofish.name")), "Goldie");
  assert.deepEqual(await seated(guest), ["Ann", "Puddle", "Goldie"]);
  await guest.goto(`${server.url}no/such/page`);
  await inspect(guest, "not-found-phone");
  await guest.getByRole("link").click();
  await sees(guest, "Play with friends");
});

test("a removal is confirmed, and the person is told and stays out", async (t) => {
  const { pages, link } = await roomOf(t, "Ann", "Bob", "Cy");
  const [ann, bob, cy] = pages;
  await press(ann, "Remove Bob");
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
  await press(ann, "Hand it over");
  await sees(cy, "Ann has made you the host");
  await press(bob, "let me back in");
  await sees(bob, "The host has let you back in");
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
