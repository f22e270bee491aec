// What opens over a screen: the log and the review.

import { fan, story } from "./cards.js";
import { button, h } from "./dom.js";
import { byRank } from "./ranks.js";
import { openDialog, redraw } from "./screen.js";
import { bookRow } from "./table/books.js";

/** @import {Child} from "./dom.js" */
/** @import {Line, Step} from "./messages.js" */
/** @import {Playback} from "./playback.js" */

/** @param {Playback} playback */
export function showLog(playback) {
  openDialog(() => {
    const { scenes, picture, room } = playback;
    if (!picture || !room) return null;
    const lines = scenes.slice(0, picture.asks_made + 1).flatMap((scene) => scene.lines);
    const items = lines.map((line, key) =>
      h("li", { key, class: line.tone }, ...story(line, picture.places, room.young_child)),
    );
    return ["So far, newest first", h("ul", { class: "log" }, ...items.reverse())];
  });
}

/** @param {Step[]} steps @param {number | null} viewer @param {boolean} isForAChild */
export function showReview(steps, viewer, isForAChild) {
  let index = 0;
  const turnTo = (/** @type {number} */ wanted) => {
    if (steps[wanted]) index = wanted;
    redraw();
  };
  openDialog(() => reviewPage(steps, index, viewer, isForAChild, turnTo));
}

/**
 * @param {Step[]} steps @param {number} index @param {number | null} viewer @param {boolean} isForAChild
 * @param {(index: number) => void} turnTo
 * @returns {[string, ...Child[]]}
 */
function reviewPage(steps, index, viewer, isForAChild, turnTo) {
  const { places, hands, scene, advice } = steps[index];
  const told = (/** @type {Line} */ line) => h("p", {}, ...story(line, places, isForAChild));
  const go = (/** @type {string} */ label, /** @type {number} */ to) =>
    button(label, () => turnTo(to), { "aria-disabled": `${!steps[to]}` });
  const myNext = steps.findIndex((step, later) => later > index && step.scene.exchange?.asker === viewer);
  const seats = places.map((place, seat) => {
    const fans = byRank(hands[seat]).map(({ rank, cards }) =>
      fan(cards, isForAChild, () => rank === scene.exchange?.rank && "new"),
    );
    return h(
      "li",
      {},
      h("strong", {}, h("bdi", {}, seat === viewer ? "You" : place.name)),
      bookRow(place.books, isForAChild),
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
      advice &&
        h(
          "div",
          { class: "advice" },
          advice.hinted && h("b", { class: "tag odds" }, "Hint taken"),
          ...advice.lines.map(told),
        ),
    ),
    h("ul", { class: "review" }, ...seats),
  ];
}
