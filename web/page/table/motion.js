// Cards in flight, and the splash. They only decorate: the same news is always on the table in words.

import { cardFace } from "../card-faces.js";
import { h, update } from "../dom.js";

/** @import {Description} from "../dom.js" */
/** @import {Book, Exchange} from "../messages.js" */

const STAGGER_MS = 70;
const DROPS = 12;

export function isStill() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @param {string} selector */
function centreOf(selector) {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  return box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : { x: 0, y: 0 };
}

/** @param {Description} thing @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
function launch(thing, frames, timing) {
  const flier = Object.assign(document.createElement("div"), { className: "flier", ariaHidden: "true" });
  update(flier, [thing]);
  document.body.append(flier);
  flier.animate(frames, { fill: "both", ...timing }).onfinish = () => flier.remove();
}

/** @param {number} x @param {number} y @param {string} more */
function at(x, y, more) {
  return { transform: `translate(${x}px, ${y}px) translate(-50%, -50%) ${more}` };
}

/** @param {Exchange} exchange @param {number | null} viewer @param {boolean} isForAChild @param {number} milliseconds */
export function flyCards({ asker, target, given, draw }, viewer, isForAChild, milliseconds) {
  const cardsOf = (/** @type {number} */ seat) =>
    centreOf(seat === viewer ? ".hand" : `[data-seat="${seat}"]`);
  const from = draw ? centreOf(".pile") : cardsOf(target);
  const to = cardsOf(asker);
  const cards = draw ? [draw.card] : given;
  for (const [index, card] of cards.entries()) {
    const spread = 34 * (index - (cards.length - 1) / 2);
    const midway = at(
      (from.x + to.x) / 2 + spread,
      (from.y + to.y) / 2,
      `scale(1.35) rotate(${spread / 4}deg)`,
    );
    const frames = [
      at(from.x, from.y, "scale(0.6) rotate(0deg)"),
      midway,
      at(to.x, to.y, "scale(0.6) rotate(0deg)"),
    ];
    const timing = {
      duration: milliseconds - 2 * STAGGER_MS,
      delay: index * STAGGER_MS,
      easing: "ease-in-out",
    };
    launch(cardFace(card, isForAChild), frames, timing);
  }
}

/** From the middle to its owner. @param {Book} book @param {number | null} viewer @param {boolean} isForAChild */
export function putAway({ seat, cards }, viewer, isForAChild) {
  const from = centreOf(".book-moment");
  const to = centreOf(seat === viewer ? ".own-books .books" : `[data-seat="${seat}"] .book-count`);
  const frames = [at(from.x, from.y, "scale(1.2)"), at(to.x, to.y, "scale(0.4)")];
  launch(cardFace(cards[0], isForAChild), frames, { duration: 350, easing: "ease-in" });
}

/** Drops of water, or of gold. @param {string} selector @param {"drop" | "spark"} kind */
export function burst(selector, kind) {
  const { x, y } = centreOf(selector);
  for (let drop = 0; drop < DROPS; drop++) {
    const angle = (2 * Math.PI * drop) / DROPS;
    const landing = at(x + 130 * Math.cos(angle), y + 80 * Math.sin(angle), "scale(0.3)");
    launch(h("span", { class: kind }), [at(x, y, "scale(1)"), landing], {
      duration: 550,
      easing: "ease-out",
    });
  }
}
