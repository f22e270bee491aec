// Which screen is showing. The link says which room, and the server says the rest.

import { deliverEarlierLeaves } from "./departures.js";
import { entrance, secondSeat, waiting } from "./entrance.js";
import { home } from "./home.js";
import { hashOf, readLink } from "./links.js";
import { lobby } from "./lobby.js";
import { clearNotice } from "./notices.js";
import { claimRequests } from "./people.js";
import { recall } from "./remembered.js";
import { redraw, showScreens } from "./screen.js";
import { Session } from "./session.js";
import { pressKey, table } from "./table.js";

/** @import {Catalogue, Hello} from "./messages.js" */
/** @import {Screen} from "./screen.js" */

const RETRY_MS = 1000;

const catalogue = await fetchCatalogue();
/** @type {Session | null} */
let session = null;

/** @returns {Promise<Catalogue>} */
async function fetchCatalogue() {
  for (;;) {
    const found = await fetch("catalogue")
      .then((response) => response.json())
      .catch(() => null);
    if (found) return found;
    showScreens(() => waiting("Looking for the server…"));
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** @param {Hello | null} hello */
function startSession(hello) {
  session?.end();
  if (hello) clearNotice();
  session = hello && new Session(catalogue, hello, goHome);
  showScreens(currentScreen);
}

/** @param {string} code @param {string | null} token */
function enter(code, token) {
  startSession({ type: "enter", code, token, otherwise: null });
}

function goHome() {
  history.replaceState(null, "", location.pathname);
  startSession(null);
}

function followLink() {
  const { code, token } = readLink(location.hash);
  const ownToken = recall(`seat.${code}`) || null;
  const offersAnotherSeat = token !== null && ownToken !== null && token !== ownToken;
  if (!code || offersAnotherSeat) startSession(null);
  else enter(code, token ?? ownToken);
}

/** @returns {Screen} */
function currentScreen() {
  if (!session?.code) {
    const { code, token } = readLink(location.hash);
    const keepOwn = () => location.replace(hashOf(code));
    return code ? secondSeat(() => enter(code, token), keepOwn) : home(catalogue, session, startSession);
  }
  const { room, picture } = session.playback;
  if (!room) return entrance(session);
  const screen = picture ? table(session, room, picture) : lobby(session, room);
  return { ...screen, content: [...screen.content, claimRequests(session, room)] };
}

for (const sign of ["pointerdown", "pointermove", "keydown", "wheel"]) {
  window.addEventListener(sign, () => session?.touch(), { capture: true, passive: true });
}
document.addEventListener("visibilitychange", () => document.hidden || session?.touch());
window.addEventListener("keydown", (event) => session && pressKey(session, event));
window.addEventListener("hashchange", followLink);
window.addEventListener("storage", redraw);
deliverEarlierLeaves();
followLink();
