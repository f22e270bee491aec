// What cards and ranks are called.

/** @import {Card, Rank} from "./messages.js" */

const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");
/** The selector after each pip keeps a phone from drawing it as an emoji. @type {Record<string, {pip: string, name: string}>} */
export const SUITS = {
  C: { pip: "♣\uFE0E", name: "clubs" },
  D: { pip: "♦\uFE0E", name: "diamonds" },
  H: { pip: "♥\uFE0E", name: "hearts" },
  S: { pip: "♠\uFE0E", name: "spades" },
};
/** A young child's ranks, each on a colour of its own. @type {Record<Rank, {one: string, many: string, colour: string}>} */
export const CREATURES = {
  2: { one: "crab", many: "crabs", colour: "#ffe3de" },
  3: { one: "starfish", many: "starfish", colour: "#dff1ff" },
  4: { one: "turtle", many: "turtles", colour: "#f2fbdc" },
  5: { one: "jellyfish", many: "jellyfish", colour: "#fff0f7" },
  6: { one: "whale", many: "whales", colour: "#e4f0ff" },
  7: { one: "seahorse", many: "seahorses", colour: "#fff7d6" },
  8: { one: "octopus", many: "octopuses", colour: "#f3ebff" },
  9: { one: "pufferfish", many: "pufferfish", colour: "#dcf8f0" },
  10: { one: "clownfish", many: "clownfish", colour: "#fff0dc" },
  J: { one: "penguin", many: "penguins", colour: "#d3f0f7" },
  Q: { one: "dolphin", many: "dolphins", colour: "#fffbe8" },
  K: { one: "walrus", many: "walruses", colour: "#eef3f7" },
  A: { one: "snail", many: "snails", colour: "#fdfdf3" },
};

/** @param {Card} card */
export function rankOf(card) {
  return card.slice(0, -1);
}

/** @param {Card} card */
export function suitOf(card) {
  return card.slice(-1);
}

/** @param {Rank} rank */
export function rankName(rank) {
  return NAMES[RANKS.indexOf(rank)];
}

/** "aces", "sixes", or for a child "crabs". @param {Rank} rank @param {boolean} isForAChild */
export function ranksName(rank, isForAChild) {
  if (isForAChild) return CREATURES[rank].many;
  return rank === "6" ? "sixes" : `${rankName(rank)}s`;
}

/** "for nines" becomes "for pufferfish". @param {string} text */
export function withCreatures(text) {
  return text.replace(/\w+/g, (word) => {
    const rank = RANKS.find((rank) => ranksName(rank, false) === word);
    return rank ? CREATURES[rank].many : word;
  });
}

/** @param {Card} card */
export function cardName(card) {
  return `${rankName(rankOf(card))} of ${SUITS[suitOf(card)].name}`;
}

/** Lowest first. @param {Card[]} cards */
export function byRank(cards) {
  const groups = RANKS.map((rank) => ({ rank, cards: cards.filter((card) => rankOf(card) === rank) }));
  return groups.filter((group) => group.cards.length > 0);
}
