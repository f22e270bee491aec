// How to play: each step in the server's words, beside cards that show it.

import { cardFace } from "./card-faces.js";
import { fan } from "./cards.js";
import { h } from "./dom.js";
import { face } from "./faces.js";
import { ranksName } from "./ranks.js";
import { openDialog } from "./screen.js";
import { sign } from "./sprites.js";
import { signed } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Help} from "./messages.js" */

const SEVENS = ["7H", "7S", "7D", "7C"];

/** @param {Child[]} picture @param {string} title @param {(string | null)[]} words */
function step(picture, title, ...words) {
  return h(
    "li",
    {},
    h("span", { class: "picture", "aria-hidden": "true" }, ...picture),
    h("p", {}, h("strong", {}, title), words.filter(Boolean).join(" ")),
  );
}

/** @param {Help} help */
function points({ points }) {
  const rows = points.map(({ label, points }) => h("li", {}, label, h("b", {}, signed(points))));
  return h(
    "details",
    {},
    h("summary", {}, "Points"),
    h("ul", { class: "points" }, ...rows),
    h("small", {}, "Harder opponents add up to 100%."),
  );
}

/** @param {Help} help @param {boolean} isForAChild */
export function showHelp(help, isForAChild) {
  const sevens = (/** @type {number} */ count, fresh = count) =>
    fan(SEVENS.slice(0, count), isForAChild, (card) => SEVENS.indexOf(card) >= fresh && "new");
  const keys = isForAChild ? "use Tab, and then Enter" : "type the rank or use Tab, and then Enter";
  const question = `“Got any ${ranksName("7", isForAChild)}?”`;
  openDialog(() => [
    "How to play",
    h(
      "ol",
      { class: "steps" },
      step([sevens(1), sign("finger")], question, help.ask, "Tap your card, and then the player."),
      step([sevens(Math.min(3, help.book_size), 1)], "“Yes!”", help.hit),
      step([cardFace(null), cardFace("QD", isForAChild, "new")], "“No!”", help.miss),
      step([sevens(help.book_size), sign("sign-books")], "Lay them down", help.book, help.again),
      step([face("memory", 0, "happy")], "Win", help.end, help.tip),
    ),
    !isForAChild && points(help),
    h("small", {}, `On a keyboard, ${keys}.`),
  ]);
}
