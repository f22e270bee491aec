// Cards, and sentences with cards in them.

import { h } from "./dom.js";

/** @import {Card, Line, Place, Rank} from "./messages.js" */

/** The selector after each pip keeps a phone from drawing it as an emoji. @type {Record<string, {pip: string, name: string}>} */
const SUITS = {
  C: { pip: "♣\uFE0E", name: "clubs" },
  D: { pip: "♦\uFE0E", name: "diamonds" },
  H: { pip: "♥\uFE0E", name: "hearts" },
  S: { pip: "♠\uFE0E", name: "spades" },
};
const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
/** @type {Record<Rank, string>} */
const COURT = { J: "jack", Q: "queen", K: "king", A: "ace" };

/** @param {Card} card */
export function rankOf(card) {
  return card.slice(0, -1);
}

/** @param {Rank} rank */
export function rankName(rank) {
  return COURT[rank] ?? rank;
}

/** @param {Card} card */
export function cardName(card) {
  return `${rankName(rankOf(card))} of ${SUITS[card.slice(-1)].name}`;
}

/** Lowest first. @param {Card[]} cards */
export function byRank(cards) {
  const groups = RANKS.map((rank) => ({ rank, cards: cards.filter((card) => rankOf(card) === rank) }));
  return groups.filter((group) => group.cards.length > 0);
}

/** @param {Card | null} card `null` is face down @param {string} mark */
export function cardElement(card, mark = "") {
  if (!card) return h("span", { class: "card back", "aria-hidden": "true" });
  const { pip, name } = SUITS[card.slice(-1)];
  const face = { class: `card ${name} ${mark}`, role: "img", "aria-label": cardName(card) };
  return h("span", {
    ...face,
    "data-corner": `${rankOf(card)}\n${pip}`,
    "data-pip": pip,
    "data-rank": rankOf(card),
  });
}

/** @param {(Card | null)[]} cards @param {(card: Card | null) => string} mark */
export function fan(cards, mark = () => "") {
  return h("span", { class: "fan" }, ...cards.map((card) => cardElement(card, mark(card))));
}

/** @param {Rank[]} ranks */
export function books(ranks) {
  const book = (/** @type {Rank} */ rank) => h("span", { class: "book" }, rank);
  return h("span", { class: "books" }, ...ranks.map(book));
}

/** @param {Line} line @param {Place[]} places */
export function sentence(line, places) {
  return line.phrases.flatMap((phrase) => {
    if ("name" in phrase) return [h("bdi", {}, places[phrase.name].name)];
    if ("text" in phrase) return [h("span", {}, phrase.text)];
    return phrase.cards.map((card) => {
      const suit = SUITS[card.slice(-1)];
      const attributes = { class: `chip ${suit.name}`, role: "img", "aria-label": cardName(card) };
      return h("span", attributes, rankOf(card) + suit.pip);
    });
  });
}

/** @param {Line} line @param {Place[]} places */
export function spoken(line, places) {
  const words = line.phrases.map((phrase) => {
    if ("name" in phrase) return places[phrase.name].name;
    return "text" in phrase ? phrase.text : phrase.cards.map(cardName).join(", ");
  });
  return words.join("");
}
