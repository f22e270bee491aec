// The home screen's list of games that wait for you.

import { leaveRoom } from "./departures.js";
import { button, h } from "./dom.js";
import { face } from "./faces.js";
import { hashOf, spacedCode } from "./links.js";
import { recall, recallAll, remember } from "./remembered.js";
import { confirmThen, redraw } from "./screen.js";
import { counted, listed } from "./words.js";

/** @import {HeldPlace, PlaceNews} from "./messages.js" */
/** @typedef {HeldPlace & Extract<PlaceNews, {type: "unfinished"}>} Game */

/** So many fit in one request. */
const ASKED_AT_ONCE = 25;
/** The home screen waits so long for the list, which would otherwise push its buttons from under a finger. */
const LONGEST_WAIT_MS = 1000;
const SHOWN_AT_FIRST = 2;

/** Latest first. @type {Game[]} */
let games = [];
export let isLookingForGames = false;

export async function lookForGames() {
  const held = recallAll("seat.").map((code) => ({ code, token: recall(`seat.${code}`) }));
  isLookingForGames = held.length > 0;
  const stopWaiting = () => {
    isLookingForGames = false;
    redraw();
  };
  const timer = setTimeout(stopWaiting, LONGEST_WAIT_MS);
  /** @type {Game[]} */
  const found = [];
  for (let first = 0; first < held.length; first += ASKED_AT_ONCE) {
    const places = held.slice(first, first + ASKED_AT_ONCE);
    const isLeaving = places.map(({ code }) => recall(`leaving.${code}`) !== "");
    for (const [index, news] of (await fetchNews(places)).entries()) {
      const place = places[index];
      if (news.type === "unfinished" && !isLeaving[index]) found.push({ ...place, ...news });
      if (news.type === "gone" && recall(`seat.${place.code}`) === place.token)
        remember(`seat.${place.code}`, "");
    }
  }
  games = found.sort((one, other) => other.last_used - one.last_used);
  clearTimeout(timer);
  if (held.length > 0) stopWaiting();
}

/** @param {HeldPlace[]} places @returns {Promise<PlaceNews[]>} */
function fetchNews(places) {
  return fetch("places", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(places),
  })
    .then((response) => response.json())
    .catch(() => []);
}

/** @param {Game} game */
function gameRow(game) {
  const { code, token, others, asks_made, is_my_turn } = game;
  const title =
    others.length > 0 ? `With ${listed(others.map(([name]) => name))}` : `Room ${spacedCode(code)}`;
  const progress =
    asks_made === null
      ? "Waiting for the deal"
      : asks_made === 0
        ? "Just dealt"
        : `${counted(asks_made, "ask")} so far`;
  const giveUp = () => {
    games = games.filter((other) => other.code !== code);
    leaveRoom(code, token);
    redraw();
  };
  const consequence = `${title}. It goes from this list, and any friends play on without you.`;
  return h(
    "li",
    { key: code },
    h(
      "a",
      { href: hashOf(code) },
      face(others[0]?.[1] ?? null, 1),
      h(
        "span",
        { class: "who" },
        h("strong", {}, title),
        h("small", {}, is_my_turn ? `Your turn · ${progress}` : progress),
      ),
    ),
    button("×", () => confirmThen("Give up this game?", consequence, "Give it up", giveUp), {
      class: "round",
      "aria-label": `Give up: ${title}`,
    }),
  );
}

export function unfinishedGames() {
  const list = (/** @type {Game[]} */ some) => h("ul", { class: "unfinished" }, ...some.map(gameRow));
  const older = games.slice(SHOWN_AT_FIRST);
  return (
    games.length > 0 &&
    h(
      "section",
      { class: "panel" },
      h("h2", {}, "Carry on"),
      list(games.slice(0, SHOWN_AT_FIRST)),
      older.length > 0 && h("details", {}, h("summary", {}, `${older.length} more`), list(older)),
    )
  );
}
