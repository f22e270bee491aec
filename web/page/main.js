// Which screen is showing. A room's code is the part of the link after the #.

import { closeDialog } from "./dialogs.js";
import { byId, byKey, redraw } from "./dom.js";
import { door, home, waiting } from "./home.js";
import { lobby } from "./lobby.js";
import { recall } from "./remembered.js";
import { chooseRank, table } from "./table.js";
import { Visit } from "./visit.js";

/** @import {Catalogue} from "./types.js" */

const RETRY_MS = 1000;
/** @type {Record<string, string>} */
const TEN_KEYS = { 1: "10", T: "10" };

const screen = byId("screen");
const catalogue = await fetchCatalogue();
/** @type {Visit | null} */
let visit = null;
let lastScreen = "";

/** @returns {Promise<Catalogue>} */
async function fetchCatalogue() {
  for (;;) {
    const found = await fetch("catalogue")
      .then((response) => response.json())
      .catch(() => null);
    if (found) return found;
    redraw(screen, waiting("Looking for the server…"));
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function codeInLink() {
  return location.hash
    .replaceAll("%20", "")
    .replace(/[^a-z0-9]/gi, "")
    .toUpperCase();
}

/** @param {string} code @param {object} opening */
function enter(code, opening = {}) {
  visit?.end();
  visit = new Visit(catalogue, code, opening, { draw, goHome });
  draw();
}

function goHome() {
  history.replaceState(null, "", location.pathname);
  followLink();
}

function followLink() {
  const code = codeInLink();
  if (code && code === visit?.code) return;
  visit?.end();
  visit = null;
  if (code && recall(`seat.${code}`)) enter(code);
  else draw();
}

/** @returns {[name: string, content: HTMLElement]} */
function currentScreen() {
  if (!visit) {
    const code = codeInLink();
    return code
      ? ["door", door(catalogue, () => enter(code))]
      : ["home", home(catalogue, (opening) => enter("", opening))];
  }
  const { room, picture } = visit;
  if (!room)
    return ["waiting", waiting(visit.isOnline ? "Wading in…" : "The server is not answering. Still trying…")];
  return picture ? [`game ${room.game}`, table(visit, room, picture)] : ["lobby", lobby(visit, room)];
}

function draw() {
  const [name, content] = currentScreen();
  const isFirst = lastScreen === "";
  if (name !== lastScreen) closeDialog();
  redraw(screen, content);
  if (name !== lastScreen) window.scrollTo(0, 0);
  lastScreen = name;
  document.title = visit?.isMyTurn ? "Your turn! Go Fish" : "Go Fish";
  if (!isFirst) keepFocusUseful();
}

/** Someone on a keyboard is left where their next move begins. */
function keepFocusUseful() {
  const focused = document.activeElement;
  const isAtAnOldMove = focused?.matches(".seat, h1") && visit?.isMyTurn && !visit.chosenRank;
  if (focused !== document.body && !isAtAnOldMove) return;
  /** @type {HTMLElement | null} */
  const firstCards = visit?.isMyTurn ? screen.querySelector(".hand button") : null;
  (firstCards ?? byKey("result") ?? screen.querySelector("h1"))?.focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isElsewhere = event.target instanceof Element && event.target.closest("dialog, input, select");
  if (!visit?.isMyTurn || isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toUpperCase();
  if (/^[1-9TJQKA]$/.test(key)) chooseRank(visit, TEN_KEYS[key] ?? key);
  else if (key === "ESCAPE") visit.choose(null);
}

window.addEventListener("hashchange", followLink);
window.addEventListener("keydown", onKey);
followLink();
