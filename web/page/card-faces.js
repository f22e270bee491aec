// Drawing one card. Its index is large and at the left edge, so that it shows in a fan and on a small phone.

import { classes, svg } from "./dom.js";
import { CREATURE_COLOURS, cardName, rankOf, suitOf } from "./ranks.js";
import { use } from "./sprites.js";

/** @import {Card, Rank} from "./messages.js" */

const BOX = "0 0 100 140";
const [LEFT, MIDDLE, RIGHT] = [50, 65, 80];
const pairsAt = (/** @type {number[]} */ ...heights) =>
  heights.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
const singlesAt = (/** @type {number[]} */ ...heights) => heights.map((y) => [MIDDLE, y]);
/** The centre of each pip. @type {Record<Rank, number[][]>} */
const PIPS = {
  A: [[60, 80]],
  2: singlesAt(42, 102),
  3: singlesAt(30, 71, 112),
  4: pairsAt(42, 102),
  5: [...pairsAt(32, 110), ...singlesAt(71)],
  6: pairsAt(30, 71, 112),
  7: [...pairsAt(26, 76, 116), ...singlesAt(51)],
  8: [...pairsAt(24, 71, 118), ...singlesAt(47, 95)],
  9: [...pairsAt(22, 52, 90, 120), ...singlesAt(71)],
  10: [...pairsAt(20, 56, 86, 122), ...singlesAt(38, 104)],
};

/** @param {string} suit @param {number} x @param {number} y @param {number} scale */
function pip(suit, x, y, scale) {
  return use(`pip-${suit}`, { transform: `translate(${x} ${y}) scale(${scale})` });
}

/** @param {string} fill */
function blank(fill) {
  return svg("rect", { class: "edge", x: 1, y: 1, width: 98, height: 138, rx: 11, fill });
}

/** @param {Rank} rank @param {number} size */
function index(rank, size) {
  const narrowed = rank === "10" ? { textLength: size * 0.85, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { x: size * 0.54, y: size, "font-size": size, ...narrowed }, rank);
}

/** @param {Card} card */
function usualFace(card) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const pips = PIPS[rank];
  const scale = rank === "A" ? 2.8 : pips?.length <= 3 ? 1.55 : pips?.length <= 6 ? 1.3 : 1.05;
  const middle = pips?.map(([x, y]) => pip(suit, x, y, scale)) ?? [
    use(`court-${rank}`, { transform: "translate(35 34)" }),
    pip(suit, 80, 18, 1),
  ];
  return [blank("#fffdf8"), index(rank, 36), pip(suit, 19, 54, 0.95), ...middle];
}

/** The number stays, small, for a grown-up who plays along. @param {Rank} rank */
function creatureFace(rank) {
  return [
    blank(CREATURE_COLOURS[rank]),
    index(rank, 22),
    use(`creature-${rank}`, { transform: "translate(5 33) scale(.9)" }),
  ];
}

/**
 * @param {Card | null} card `null` is face down
 * @param {boolean} isForAChild
 * @param {string | false} mark
 */
export function cardFace(card, isForAChild = false, mark = false) {
  if (!card) return svg("svg", { class: "card", viewBox: BOX, "aria-hidden": "true" }, use("card-back"));
  const isRed = !isForAChild && "DH".includes(suitOf(card));
  const label = cardName(card, isForAChild);
  const attributes = {
    key: card,
    class: classes("card", isRed && "red", mark),
    viewBox: BOX,
    role: "img",
    "aria-label": mark === "lost" ? `lost ${label}` : label,
  };
  return svg("svg", attributes, ...(isForAChild ? creatureFace(rankOf(card)) : usualFace(card)));
}

/** A book seen from above: its rank alone, as large as it can be. @param {Rank} rank @param {boolean} isForAChild */
export function bookFace(rank, isForAChild) {
  const narrowed = rank === "10" ? { textLength: 80, lengthAdjust: "spacingAndGlyphs" } : {};
  const face = isForAChild
    ? [blank(CREATURE_COLOURS[rank]), use(`creature-${rank}`, { transform: "translate(3 23) scale(.94)" })]
    : [
        blank("#fff3c9"),
        svg("text", { x: 50, y: 72, "font-size": 72, ...narrowed }, rank),
        use("sign-books", { transform: "translate(29 85) scale(.42)" }),
      ];
  return svg("svg", { class: "card", viewBox: BOX, "aria-hidden": "true" }, ...face);
}
