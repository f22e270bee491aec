import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import {
  LAPTOP,
  PHONE,
  askByTapping,
  cardsOf,
  freePort,
  inspect,
  joinAs,
  makeRoom,
  play,
  press,
  scratchFolder,
  sees,
  startBrowser,
  startServer,
  until,
  visitor,
} from "./harness.js";

async function inspectDialog(page, opener, name) {
  await press(page, opener);
  await page.locator("dialog[open]").waitFor();
  await inspect(page, name);
  await page.keyboard.press("Escape");
}

test("friends play through a reload and a server restart, and a latecomer gets the rematch", async (t) => {
  const [server, browser] = [await startServer(t), await startBrowser(t)];
  const ann = await visitor(browser, server.url, LAPTOP);
  await ann.getByLabel("Your name").fill("Ann");
  await inspect(ann, "home-laptop");
  await press(ann, "Make a room");
  await inspectDialog(ann, "Invite friends", "invitation-laptop");
  const markup = "<img src=x> Bob";
  const bob = await joinAs(browser, ann.url(), PHONE, markup);
  await press(ann, "Add a bot");
  await ann.getByLabel("Level of seat 3").selectOption("expert");
  await ann.getByLabel("Preset").selectOption("bicycle");
  await bob.getByText("All thirteen books are played out.").waitFor();
  await ann.getByText("Each house rule").click();
  await inspect(ann, "lobby-laptop");
  await inspect(bob, "lobby-phone");
  await press(ann, "Deal the cards");
  await play([ann, bob], { isDone: async (turn) => turn > 8 && (await ann.locator(".my-turn").count()) > 0 });
  assert.equal(await ann.locator(".seat bdi").first().textContent(), markup);
  await inspect(ann, "table-laptop");
  await inspect(bob, "table-phone");

  const hand = await cardsOf(bob);
  await bob.reload();
  await bob.locator(".hand").waitFor();
  assert.deepEqual(await cardsOf(bob), hand);
  await server.kill();
  await bob.getByText("Reconnecting…").waitFor();
  await startServer(t, server);
  for (const page of [ann, bob]) await page.getByText("Reconnecting…").waitFor({ state: "detached" });
  assert.deepEqual(await cardsOf(bob), hand);

  const cy = await joinAs(browser, ann.url().toLowerCase(), { ...PHONE, colorScheme: "dark" }, "Cy");
  assert.equal(await cy.locator(".hand").count(), 0);
  await sees(ann, "Cy has come to watch");
  await inspect(cy, "watching-phone-dark");
  await play([ann, bob]);
  await ann.locator(".result").waitFor();
  await inspect(ann, "result-laptop");
  await inspectDialog(bob, "Review", "review-phone");
  await inspectDialog(bob, "High score", "scores-phone");
  await press(ann, "Play again");
  await cy.locator(".hand button").first().waitFor();

  await press(ann, "Menu");
  await inspect(ann, "menu-laptop");
  await press(ann, "Leave the game");
  await press(ann, "Give it up");
  await cy.getByText("bot playing").waitFor();
  await press(bob, "Menu");
  assert.ok(await bob.getByLabel("Turn timer").isEnabled(), "Bob is now the host");
  assert.deepEqual([...ann.faults, ...cy.faults], []);
});

test("one tap starts a game, and the keyboard alone finishes it", async (t) => {
  const [server, browser] = [await startServer(t), await startBrowser(t)];
  const page = await visitor(browser, server.url, { ...PHONE, colorScheme: "dark" });
  await inspectDialog(page, "How to play", "help-phone-dark");
  await inspect(page, "home-phone-dark");
  await press(page, "Play Guppy");
  await press(page, "Skip");
  await press(page, "Hint");
  await page.locator(".hand .odds").first().waitFor();
  await inspect(page, "hint-phone-dark");
  await page.keyboard.press("Escape");
  await page.locator(".hand button").first().focus();
  const ask = async (_, turn) => {
    for (let tabs = turn % (await page.locator(".hand button").count()); tabs > 0; tabs--)
      await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Enter");
  };
  await play([page], { ask });
  assert.match(await page.locator("#spoken").textContent(), /Game over\..*win/);
  await inspect(page, "result-phone-dark");
});

test("a young child's table of six fits a phone, and its cards fly", async (t) => {
  const [server, browser] = [await startServer(t, { pace: 60_000 }), await startBrowser(t)];
  const page = await visitor(browser, server.url, { ...PHONE, reducedMotion: "no-preference" });
  await page.getByLabel("For a young child").check();
  await page.getByLabel("Your name").fill("Ann");
  await press(page, "Make a room");
  for (let seats = 2; seats <= 6; seats++) {
    await press(page, "Add a bot");
    await page.getByLabel(`Level of seat ${seats}`).waitFor();
  }
  await press(page, "Deal the cards");
  await page.locator(".my-turn").waitFor();
  const flight = page.evaluate(
    () =>
      new Promise((resolve) => {
        new MutationObserver(() => document.querySelector(".flier .card") && resolve()).observe(
          document.body,
          { childList: true },
        );
      }),
  );
  await askByTapping(page, 0);
  await flight;
  await page.waitForFunction(() => !document.querySelector(".flier") && document.querySelector(".outcome"));
  await inspect(page, "young-phone");
});

test("it works behind nginx under a sub-path", async (t) => {
  const [server, browser, folder] = [await startServer(t), await startBrowser(t), scratchFolder(t)];
  const port = await freePort();
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (use) => `${use}_temp_path ${folder};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid ${folder}/pid; events {}
    http { access_log off; ${temporary.join(" ")}
      server { listen 127.0.0.1:${port};
        location /fish/ {
          proxy_pass ${server.url};
          proxy_http_version 1.1;
          proxy_set_header Host $http_host;
          proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
          proxy_set_header Upgrade $http_upgrade;
          proxy_set_header Connection $http_connection;
        } } }`,
  );
  const nginx = spawn("nginx", ["-e", "stderr", "-c", join(folder, "nginx.conf")], { stdio: "inherit" });
  t.after(() => nginx.kill("SIGKILL"));
  const url = `http://127.0.0.1:${port}/fish`;
  await until("nginx starts", async () => (await fetch(`${url}/health`).catch(() => null))?.ok);
  const ann = await makeRoom(browser, url, PHONE, "Ann");
  await press(ann, "Invite friends");
  const link = await ann.getByLabel("Link", { exact: true }).inputValue();
  assert.match(link, /\/fish\/#\w{8}$/);
  await ann.keyboard.press("Escape");
  const bob = await visitor(browser, link.replace("#", ""), PHONE);
  await bob.getByLabel("Your name").fill("Bob");
  await inspect(bob, "door-phone");
  await press(bob, "Join the game");
  await ann.getByText("Bob").waitFor();
  await press(ann, "Deal the cards");
  await play([ann, bob], { isDone: async (turn) => turn > 3 });
  assert.deepEqual([...ann.faults, ...bob.faults], []);
});
