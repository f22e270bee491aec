// A face for each level of bot and for each seat's person, in any mood.

import { svg } from "./dom.js";
import { use } from "./sprites.js";

/** @import {Exchange, Level, Picture} from "./messages.js" */
/** @typedef {"calm" | "happy" | "sly" | "puzzled" | "sad"} Mood */

const PEOPLE = ["#ffb199", "#f9b9d2", "#b5ea98", "#d3c4ff", "#ffc78f", "#a8e6f2"];
/** Round the colour wheel, each as far as it can be from those before. */
const TWIN_TURNS = [0, 180, 290, 70, 235, 125];
/** Where each body has its eyes. */
const EYES = {
  random: "translate(35 50) scale(.9)",
  forgetful: "translate(36 48) scale(.9)",
  memory: "translate(50 39)",
  expert: "translate(38 50) scale(.9)",
  person: "translate(50 55)",
};

/** @param {Level | null} level `null` for a person @param {number} seat @param {Mood} mood */
export function face(level, seat = 0, mood = "calm") {
  const body = level ?? "person";
  return svg(
    "svg",
    { class: `face ${mood}`, viewBox: "0 0 100 100", "aria-hidden": "true" },
    use(`body-${body}`, { color: PEOPLE[seat] }),
    use(`mood-${mood}`, { transform: EYES[body] }),
    level === null && use(`wear-${seat}`),
    level === "memory" && use("wear-memory"),
  );
}

/** Bots of one level at one table differ in colour. @param {Picture} picture @param {number} seat @param {Mood} mood */
export function faceAt({ places }, seat, mood) {
  const { bot } = places[seat];
  const twinsBefore = places.slice(0, seat).filter((place) => bot !== null && place.bot === bot).length;
  const drawn = face(bot, seat, mood);
  drawn.attributes.style = `--tint: hue-rotate(${TWIN_TURNS[twinsBefore]}deg)`;
  return drawn;
}

/** @param {Picture} picture @param {number} seat */
export function crownedFace(picture, seat) {
  const { attributes, children } = faceAt(picture, seat, "happy");
  const crown = use("crown", { transform: "translate(22 -16) rotate(-10) scale(.4)" });
  return svg("svg", { ...attributes, viewBox: "-10 -20 120 120" }, ...children, crown);
}

/** @param {Picture} picture @param {Exchange | null} answered the latest ask @param {number} seat @returns {Mood} */
export function moodOf({ finish }, answered, seat) {
  if (finish) return finish.winners.includes(seat) ? "happy" : "sad";
  const isHit = answered !== null && answered.given.length > 0;
  if (seat === answered?.asker) return isHit || answered.draw?.lucky ? "happy" : "puzzled";
  if (seat === answered?.target) return isHit ? "sad" : "sly";
  return "calm";
}
