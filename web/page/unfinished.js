// The home screen's list of games that wait for you.

import { leaveRoom } from "./departures.js";
import { button, h } from "./dom.js";
import { face } from "./faces.js";
import { hashOf, spacedCode } from "./links.js";
import { recall } from "./remembered.js";
import { confirmThen, redraw } from "./screen.js";
import { heldPlaces, noteWhetherKnown } from "./seat-tokens.js";
import { collectPearls } from "./story.js";
import { counted, listed } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {HeldPlace, Level, PlaceNews, UnfinishedGame} from "./messages.js" */
/** @typedef {HeldPlace & UnfinishedGame} Game */

/** So many fit in one request. */
const ASKED_AT_ONCE = 25;
/** The home screen waits so long for the list, which would otherwise push its buttons down as it is read. */
const LONGEST_WAIT_MS = 1000;
const LONGEST_FETCH_MS = 8000;
const SHOWN_AT_FIRST = 2;
const WHEN = new Intl.DateTimeFormat(undefined, { weekday: "short", hour: "numeric", minute: "2-digit" });

/** Latest first. @type {Game[]} */
let games = [];
/** The codes of rooms in which another device was given this browser's seat. @type {string[]} */
let claimed = [];
let hasFailed = false;
export let isLookingForGames = false;

export async function lookForGames() {
  const held = heldPlaces();
  const leaving = held.filter(({ code }) => recall(`leaving.${code}`) !== "");
  if (held.length === 0) return;
  isLookingForGames = true;
  const stopWaiting = () => {
    isLookingForGames = false;
    redraw();
  };
  const timer = setTimeout(stopWaiting, LONGEST_WAIT_MS);
  const answers = await fetchNews(held).catch(() => null);
  [games, claimed, hasFailed] = [[], [], answers === null];
  for (const [index, { is_known, was_claimed, pearls, game }] of answers?.entries() ?? []) {
    const place = held[index];
    noteWhetherKnown(place.code, is_known);
    collectPearls(pearls);
    if (was_claimed) claimed.push(place.code);
    if (game && !leaving.includes(place)) games.push({ ...place, ...game });
  }
  games.sort((one, other) => other.last_used - one.last_used);
  clearTimeout(timer);
  stopWaiting();
}

/** @param {HeldPlace[]} places @returns {Promise<PlaceNews[]>} */
async function fetchNews(places) {
  const news = [];
  const stop = new AbortController();
  setTimeout(() => stop.abort(), LONGEST_FETCH_MS);
  for (let first = 0; first < places.length; first += ASKED_AT_ONCE) {
    const body = JSON.stringify(places.slice(first, first + ASKED_AT_ONCE));
    const headers = { "content-type": "application/json" };
    const response = await fetch("places", { method: "POST", headers, body, signal: stop.signal });
    news.push(...(await response.json()));
  }
  return news;
}

/** @param {string} code @param {Level | null} level @param {string} title @param {Child[]} details */
function link(code, level, title, ...details) {
  const words = h(
    "span",
    { class: "who" },
    h("strong", {}, title),
    ...details.map((line) => h("small", {}, line)),
  );
  return h("a", { href: hashOf(code) }, face(level, 1), words);
}

/** @param {Game} game */
function progress({ asks_made, is_my_turn, books, others, young_child }) {
  if (asks_made === null) return "Waiting for the deal";
  const counts = [books, ...others.map((other) => other.books)].join("–");
  const state =
    asks_made === 0
      ? "Just dealt"
      : `${young_child ? "Pairs" : "Books"} ${counts} · ${counted(asks_made, "ask")}`;
  return is_my_turn ? `Your turn · ${state}` : state;
}

/** @param {Game} game */
function gameRow(game) {
  const { code, token, others, is_owner, last_used } = game;
  const title = others.length > 0 ? `With ${listed(others.map(({ name }) => name))}` : "Your room";
  const giveUp = () => {
    games = games.filter((other) => other.code !== code);
    leaveRoom(code, token);
    redraw();
  };
  const friends = is_owner
    ? "Your friends play on without you, and one of them becomes the host."
    : "Your friends play on without you.";
  const consequence = `${title}. It goes from this list. ${others.some(({ bot }) => !bot) ? friends : ""}`;
  return h(
    "li",
    { key: code },
    link(
      code,
      others[0]?.bot ?? null,
      title,
      progress(game),
      `${WHEN.format(last_used)} · ${spacedCode(code)}`,
    ),
    button("×", () => confirmThen("Give up this game?", consequence, "Give it up", giveUp), {
      class: "round",
      "aria-label": `Give up: ${title}`,
    }),
  );
}

/** @param {string} code */
function claimedRow(code) {
  const details = `Room ${spacedCode(code)}. You can take it back.`;
  return h("li", { key: code }, link(code, null, "Another device has your seat", details));
}

export function unfinishedGames() {
  const panel = (/** @type {Child[]} */ ...content) =>
    h("section", { class: "panel" }, h("h2", {}, "Carry on"), ...content);
  if (hasFailed) {
    const words = "The server did not send your unfinished games. None of them is lost.";
    return panel(h("p", { role: "status" }, words), button("Try again", lookForGames));
  }
  const rows = [...games.map(gameRow), ...claimed.map(claimedRow)];
  const list = (/** @type {Child[]} */ some) => h("ul", { class: "unfinished" }, ...some);
  const older = rows.slice(SHOWN_AT_FIRST);
  const more = older.length > 0 && h("details", {}, h("summary", {}, `${older.length} more`), list(older));
  return rows.length > 0 && panel(list(rows.slice(0, SHOWN_AT_FIRST)), more);
}
