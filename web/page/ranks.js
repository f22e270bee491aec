// What cards and ranks are called.

/** @import {Card, Rank, RankNames} from "./messages.js" */

/** From twos to aces, as the server has them. @type {RankNames[]} */
let names = [];
/** The selector after each pip keeps a phone from drawing it as an emoji. @type {Record<string, {pip: string, name: string}>} */
export const SUITS = {
  C: { pip: "♣\uFE0E", name: "clubs" },
  D: { pip: "♦\uFE0E", name: "diamonds" },
  H: { pip: "♥\uFE0E", name: "hearts" },
  S: { pip: "♠\uFE0E", name: "spades" },
};
/** Each of a young child's creatures has a colour of its own behind it. @type {Record<Rank, string>} */
export const CREATURE_COLOURS = {
  2: "#ffe3de",
  3: "#dff1ff",
  4: "#f2fbdc",
  5: "#fff0f7",
  6: "#e4f0ff",
  7: "#fff7d6",
  8: "#f3ebff",
  9: "#dcf8f0",
  10: "#fff0dc",
  J: "#d3f0f7",
  Q: "#fffbe8",
  K: "#eef3f7",
  A: "#fdfdf3",
};

/** @param {Card} card */
export function rankOf(card) {
  return card.slice(0, -1);
}

/** @param {Card} card */
export function suitOf(card) {
  return card.slice(-1);
}

/** @param {RankNames[]} given */
export function learnRankNames(given) {
  names = given;
}

/** The singular and the plural. @param {Rank} rank @param {boolean} isForAChild */
function namesOf(rank, isForAChild) {
  const [found] = names.filter((entry) => entry.rank === rank);
  return isForAChild ? found.for_a_child : found.usual;
}

/** "ace", or for a child "snail". @param {Rank} rank @param {boolean} isForAChild */
export function rankName(rank, isForAChild) {
  return namesOf(rank, isForAChild)[0];
}

/** "aces", or for a child "snails". @param {Rank} rank @param {boolean} isForAChild */
export function ranksName(rank, isForAChild) {
  return namesOf(rank, isForAChild)[1];
}

/** A child's cards have no suits. @param {Card} card @param {boolean} isForAChild */
export function cardName(card, isForAChild) {
  const name = rankName(rankOf(card), isForAChild);
  return isForAChild ? name : `${name} of ${SUITS[suitOf(card)].name}`;
}

/** Lowest first. @param {Card[]} cards */
export function byRank(cards) {
  const groups = names.map(({ rank }) => ({ rank, cards: cards.filter((card) => rankOf(card) === rank) }));
  return groups.filter((group) => group.cards.length > 0);
}
