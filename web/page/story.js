// The way down to the deep: four places, a bot in each, and a pearl for beating it.

import { h } from "./dom.js";
import { recall, remember } from "./remembered.js";
import { shell } from "./sprites.js";

/** @import {Level, Picture, Room} from "./messages.js" */

/** Weakest first. `scenery` is a class of places.css. @type {Record<Level, {place: string, scenery: string, greeting: string, beaten: string, winning: string}>} */
export const CHAPTERS = {
  random: {
    place: "The rock pool",
    scenery: "rock-pool",
    greeting: "Ooh, cards! Are they for eating?",
    beaten: "You won! Have this shiny thing. I could not eat it anyway.",
    winning: "I won? Lovely. What were we playing?",
  },
  forgetful: {
    place: "The lily pond",
    scenery: "lily-pond",
    greeting: "Hello! Have we met? I never forget a... what was it?",
    beaten: "Well played! Take the pearl, before I forget where I put it.",
    winning: "I shall remember this win for whole seconds.",
  },
  memory: {
    place: "The reef",
    scenery: "reef",
    greeting: "Sit, dear. I remember every word, so choose yours well.",
    beaten: "I shan't forget that. Here is my pearl, dear. You have earned it.",
    winning: "You told me what you held, dear. You always do.",
  },
  expert: {
    place: "The deep",
    scenery: "deep",
    greeting: "So you have come for my pearl. Nobody leaves with it.",
    beaten: "Sunk by a land-dweller! Take the pearl, and welcome aboard.",
    winning: "Each ask told me one of your cards. Try again, if you dare.",
  },
};

export const ENDING = "From the rock pool to the deep, nobody plays like you. The sea is yours. The End.";
const LEVELS = /** @type {Level[]} */ (Object.keys(CHAPTERS));

/** @param {Level} level */
export function hasPearl(level) {
  return recall(`pearl.${level}`) !== "";
}

/** The strongest bot at the table tells the story. @param {Picture} picture */
export function storyteller({ places }) {
  const level = LEVELS.filter((level) => places.some(({ bot }) => bot === level)).at(-1);
  return level ? { seat: places.findIndex(({ bot }) => bot === level), chapter: CHAPTERS[level] } : null;
}

/** Friends with no bot among them meet at the lily pond. @param {Picture} picture */
export function placeOf(picture) {
  return (storyteller(picture)?.chapter ?? CHAPTERS.forgetful).scenery;
}

/** @param {Level[]} won @param {string} scoreKey that of the game which has just ended */
export function collectPearls(won, scoreKey = "") {
  const fresh = won.filter((level) => !hasPearl(level));
  for (const level of fresh) remember(`pearl.${level}`, scoreKey || "won");
  if (fresh.length > 0 && LEVELS.every(hasPearl)) remember("finale", scoreKey);
}

/** Whether this finished game won a pearl that the browser did not have. @param {Room} room */
export function winsANewPearl({ own_score }) {
  return LEVELS.some((level) => recall(`pearl.${level}`) === own_score?.key);
}

/** Whether this finished game won the fourth pearl. @param {Room} room */
export function endsTheStory(room) {
  return recall("finale") === room.own_score?.key;
}

/** A shell for each pearl. */
export function strand() {
  const place = (/** @type {Level} */ level) =>
    shell(hasPearl(level), {
      "aria-label": `${CHAPTERS[level].place}: ${hasPearl(level) ? "pearl won" : "no pearl yet"}`,
    });
  return h("div", { class: "strand" }, ...LEVELS.map(place));
}
