// What opens over a screen: the help, the high scores, the invitation, the log and the review.

import { books, byRank, fan, sentence } from "./cards.js";
import { button, byId, h, notify, redraw, svg } from "./dom.js";

/** @import {Child} from "./dom.js" */
/** @import {Catalogue, HighScore, Step} from "./types.js" */
/** @import {Visit} from "./visit.js" */

const QUIET_ZONE = 4;
const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

/** @param {string} title @param {Child[]} content */
export function showDialog(title, ...content) {
  const close = button("×", closeDialog, { class: "round", "aria-label": "Close" });
  redraw(dialog, h("div", { class: "heading" }, h("h2", { id: "dialog-title" }, title), close), ...content);
  if (!dialog.open) dialog.showModal();
  else if (!dialog.contains(document.activeElement)) close.focus();
}

export function closeDialog() {
  dialog.close();
}

/** @param {string[]} paragraphs */
export function showHelp(paragraphs) {
  const keys =
    "Tap one of your cards, and then a player. On a keyboard, type the rank or use Tab, and then Enter.";
  showDialog("How to play", ...[paragraphs[0], keys, paragraphs[1]].map((words) => h("p", {}, words)));
}

/** @param {Catalogue} catalogue */
export async function showScores(catalogue) {
  /** @type {HighScore[] | null} */
  const scores = await fetch("scores")
    .then((response) => response.json())
    .catch(() => null);
  if (!scores) return notify("The high scores cannot be reached.");
  const row = (/** @type {HighScore} */ { name, score, against, rules, hinted }) => {
    const opponent = catalogue.levels.find(({ level }) => level === against)?.difficulty ?? "people";
    const how = `against ${opponent} · ${rules} rules${hinted ? " · with hints" : ""}`;
    return h(
      "li",
      {},
      h("span", { class: "who" }, h("strong", {}, h("bdi", {}, name)), h("small", {}, how)),
      h("b", {}, `${score}`),
    );
  };
  const list = h("ol", { class: "scores" }, ...scores.map(row));
  showDialog("High scores", scores.length > 0 ? list : h("p", {}, "Finish a game to put your name here."));
}

/** @param {string} code */
export function spacedCode(code) {
  return `${code.slice(0, 4)}-${code.slice(4)}`;
}

/** @param {string[]} rows */
function qrCode(rows) {
  const size = rows.length + 2 * QUIET_ZONE;
  const modules = rows.flatMap((row, y) =>
    [...row].map((mark, x) => (mark === "#" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": "The link as a QR code" },
    svg("path", { d: modules.join("") }),
  );
}

/** @param {Visit} visit */
export async function showInvitation(visit) {
  const isLoopback = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const sharedLink = isLoopback ? visit.catalogue.shared_link : null;
  const link = new URL(`#${visit.code}`, sharedLink ?? location.href).href;
  const { rows } = await visit.query("qr_code", { link });
  const field = h("input", { value: link, readonly: true, focus: () => field.select() });
  // A page on plain HTTP has no clipboard API.
  const copy = button("Copy", () => {
    field.select();
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  showDialog(
    "Invite friends",
    qrCode(rows),
    h(
      "p",
      { class: "tale" },
      "Scan it, open the link, or type the code ",
      h("b", { class: "code" }, spacedCode(visit.code)),
    ),
    h("div", { class: "row" }, h("label", { class: "field" }, "Link", field), copy),
    isLoopback &&
      !sharedLink &&
      h(
        "small",
        {},
        "This link works on this computer only. For phones, start gofish-web with --listen 0.0.0.0.",
      ),
  );
}

/** @param {Visit} visit */
export function showLog({ scenes, picture }) {
  if (!picture) return;
  const lines = scenes.slice(0, picture.asks_made + 1).flatMap((scene) => scene.lines);
  const items = lines
    .reverse()
    .map((line) => h("li", { class: line.tone }, ...sentence(line, picture.places)));
  showDialog("So far, newest first", h("ul", { class: "log" }, ...items));
}

/** @param {Step[]} steps @param {number} index @param {number | null} viewer */
export function showReview(steps, index, viewer) {
  const { places, hands, scene, advice } = steps[index];
  const told = (/** @type {import("./types.js").Line} */ line) => h("p", {}, ...sentence(line, places));
  const go = (/** @type {string} */ label, /** @type {number} */ to) =>
    button(label, () => steps[to] && showReview(steps, to, viewer), { "aria-disabled": `${!steps[to]}` });
  const myNext = steps.findIndex((step, later) => later > index && step.scene.exchange?.asker === viewer);
  const seats = places.map((place, seat) => {
    const fans = byRank(hands[seat]).map(({ rank, cards }) =>
      fan(cards, () => (rank === scene.exchange?.rank ? "gained" : "")),
    );
    return h(
      "li",
      {},
      h("strong", {}, h("bdi", {}, place.name)),
      books(place.books),
      h("div", { class: "open-hand" }, ...fans),
    );
  });
  showDialog(
    `Ask ${index + 1} of ${steps.length}`,
    h(
      "div",
      { class: "row" },
      go("Back", index - 1),
      go("Next", index + 1),
      viewer !== null && go("Your next ask", myNext),
    ),
    h(
      "div",
      { class: "story", "aria-live": "polite" },
      ...scene.lines.map(told),
      advice && h("div", { class: "advice" }, ...advice.lines.map(told)),
    ),
    h("ul", { class: "review" }, ...seats),
  );
}
