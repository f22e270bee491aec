// Which screen is showing. The link says which room, and the server says the rest.

import { deliverEarlierLeaves } from "./departures.js";
import { entrance, waiting } from "./entrance.js";
import { nameToSend } from "./fields.js";
import { home } from "./home.js";
import { readLink } from "./links.js";
import { lobby } from "./lobby.js";
import { clearNotice } from "./notices.js";
import { learnRankNames } from "./ranks.js";
import { showScreens } from "./screen.js";
import { Session } from "./session.js";
import { installSprites } from "./sprites.js";
import { pressKey } from "./table/asking.js";
import { table } from "./table/table.js";
import { lookForGames } from "./unfinished.js";

/** @import {Catalogue, Hello, Level} from "./messages.js" */
/** @import {Screen} from "./screen.js" */

const RETRY_MS = 1000;

/** @type {Catalogue} */
let catalogue;
/** @type {Session | null} */
let session = null;

/** @param {string} path */
async function fetchPatiently(path) {
  for (;;) {
    const text = await fetch(path)
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null);
    if (text) return text;
    showScreens(() => waiting("Looking for the server…"));
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** @param {Hello | null} hello */
function startSession(hello) {
  session?.end();
  if (hello) clearNotice();
  else lookForGames();
  session = hello && new Session(catalogue, hello, { goHome, makeRoom });
  showScreens(currentScreen);
}

/** @param {Level | null} opponent @param {boolean} isForAChild */
function makeRoom(opponent, isForAChild) {
  history.replaceState(null, "", location.pathname);
  startSession({ type: "make", name: nameToSend(), opponent, young_child: isForAChild });
}

function goHome() {
  history.replaceState(null, "", location.pathname);
  startSession(null);
}

function followLink() {
  const { code, key } = readLink(location.hash);
  const otherwise =
    key === null ? null : { type: /** @type {const} */ ("link"), key, gives_up_own_place: false };
  startSession(code ? { type: "enter", code, token: null, otherwise } : null);
}

/** @returns {Screen} */
function currentScreen() {
  if (!session?.code) {
    return home(catalogue, session?.closed?.kind === "bad_name" ? session.closed.reason : "", makeRoom);
  }
  const { room, picture } = session.playback;
  if (!room) return entrance(session);
  return picture ? table(session, room, picture) : lobby(session, room);
}

async function start() {
  const [choices, sprites] = await Promise.all(["catalogue", "art/sprites.svg"].map(fetchPatiently));
  catalogue = JSON.parse(choices);
  learnRankNames(catalogue.ranks);
  installSprites(sprites);
  for (const sign of ["pointerdown", "pointermove", "keydown", "wheel"]) {
    window.addEventListener(sign, () => session?.touch(), { capture: true, passive: true });
  }
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) session?.touch();
    session?.showNews();
  });
  window.addEventListener("keydown", (event) => session && pressKey(session, event));
  window.addEventListener("pagehide", () => session?.saveNameThen());
  window.addEventListener("hashchange", followLink);
  deliverEarlierLeaves();
  followLink();
}

start();
