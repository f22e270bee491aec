// What opens over a screen: the help, the high scores, the log and the review.

import { books, byRank, fan, sentence } from "./cards.js";
import { button, h } from "./dom.js";
import { notify } from "./notices.js";
import { openDialog, redraw } from "./screen.js";

/** @import {Child} from "./dom.js" */
/** @import {Catalogue, HighScore, Line, Step} from "./messages.js" */
/** @import {Playback} from "./playback.js" */

/** @param {string[]} paragraphs */
export function showHelp(paragraphs) {
  const keys =
    "Tap one of your cards, and then a player. On a keyboard, type the rank or use Tab, and then Enter.";
  openDialog(() => [
    "How to play",
    ...[paragraphs[0], keys, paragraphs[1]].map((words) => h("p", {}, words)),
  ]);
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
  openDialog(() => [
    "High scores",
    scores.length > 0 ? list : h("p", {}, "Finish a game to put your name here."),
  ]);
}

/** @param {Playback} playback */
export function showLog(playback) {
  openDialog(() => {
    const { scenes, picture } = playback;
    if (!picture) return null;
    const lines = scenes.slice(0, picture.asks_made + 1).flatMap((scene) => scene.lines);
    const items = lines.map((line, key) =>
      h("li", { key, class: line.tone }, ...sentence(line, picture.places)),
    );
    return ["So far, newest first", h("ul", { class: "log" }, ...items.reverse())];
  });
}

/** @param {Step[]} steps @param {number | null} viewer */
export function showReview(steps, viewer) {
  let index = 0;
  const turnTo = (/** @type {number} */ wanted) => {
    if (steps[wanted]) index = wanted;
    redraw();
  };
  openDialog(() => reviewPage(steps, index, viewer, turnTo));
}

/**
 * @param {Step[]} steps @param {number} index @param {number | null} viewer @param {(index: number) => void} turnTo
 * @returns {[string, ...Child[]]}
 */
function reviewPage(steps, index, viewer, turnTo) {
  const { places, hands, scene, advice } = steps[index];
  const told = (/** @type {Line} */ line) => h("p", {}, ...sentence(line, places));
  const go = (/** @type {string} */ label, /** @type {number} */ to) =>
    button(label, () => turnTo(to), { "aria-disabled": `${!steps[to]}` });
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
  return [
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
  ];
}
