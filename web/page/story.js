// The way down to the deep: four places, a bot in each, and a pearl for beating it.

import { recall, remember } from "./remembered.js";

/** @type {Record<string, {place: string, greeting: string, beaten: string, winning: string}>} */
export const CHAPTERS = {
  random: {
    place: "The rock pool",
    greeting: "Ooh, cards! Are they for eating?",
    beaten: "You won! Have this shiny thing. They play better in the lily pond.",
    winning: "I won? Lovely. What were we playing?",
  },
  forgetful: {
    place: "The lily pond",
    greeting: "Hello! Have we met? I never forget a... what was it?",
    beaten: "Well played! Take the pearl before I lose it, and try the reef.",
    winning: "I shall remember this win for whole seconds.",
  },
  memory: {
    place: "The reef",
    greeting: "Sit, dear. I remember every word, so choose yours well.",
    beaten: "I shan't forget that. Here is my pearl. The last lies in the deep.",
    winning: "You told me what you held, dear. You always do.",
  },
  expert: {
    place: "The deep",
    greeting: "So you have come for the last pearl. Nobody leaves with it.",
    beaten: "Sunk by a land-dweller! The pearl is yours, and so is the sea.",
    winning: "Every ask is a secret spent. Come back with more.",
  },
};

/** @param {string} level */
export function hasPearl(level) {
  return recall(`pearl.${level}`) !== "";
}

/** @param {string} level */
export function winPearl(level) {
  remember(`pearl.${level}`, "won");
}
