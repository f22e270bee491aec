// Cards side by side, and sentences with cards in them.

import { cardFace } from "./card-faces.js";
import { h } from "./dom.js";
import { SUITS, cardName, rankOf, suitOf } from "./ranks.js";

/** @import {Description} from "./dom.js" */
/** @import {Card, Line, Picture, Place} from "./messages.js" */

/** @param {Card[]} cards @param {boolean} isForAChild @param {(card: Card) => string | false} mark */
export function fan(cards, isForAChild, mark = () => false) {
  return h("span", { class: "fan" }, ...cards.map((card) => cardFace(card, isForAChild, mark(card))));
}

/** @param {Picture} picture */
export function bookNoun(picture) {
  return picture.rules.book === "pair" ? "pair" : "book";
}

/** @param {Line} line @param {Place[]} places @param {(seat: number) => Description} name */
export function sentence(line, places, name = (seat) => h("bdi", {}, places[seat].name)) {
  return line.phrases.flatMap((phrase) => {
    if ("name" in phrase) return [name(phrase.name)];
    if ("text" in phrase) return [h("span", {}, phrase.text)];
    return phrase.cards.map((card) => {
      const suit = SUITS[suitOf(card)];
      const attributes = { class: `chip ${suit.name}`, role: "img", "aria-label": cardName(card, false) };
      return h("span", attributes, rankOf(card) + suit.pip);
    });
  });
}

/** A line of the log or the review, with a child's cards as pictures. @param {Line} line @param {Place[]} places @param {boolean} isForAChild */
export function story(line, places, isForAChild) {
  if (!isForAChild) return sentence(line, places);
  return line.phrases.flatMap((phrase) => {
    if ("cards" in phrase)
      return phrase.cards.map((card) => h("span", { class: "inline-card" }, cardFace(card, true)));
    return sentence({ ...line, phrases: [phrase] }, places);
  });
}

/** @param {Line} line @param {Place[]} places @param {boolean} isForAChild */
export function spoken(line, places, isForAChild) {
  const words = line.phrases.map((phrase) => {
    if ("name" in phrase) return places[phrase.name].name;
    return "text" in phrase
      ? phrase.text
      : phrase.cards.map((card) => cardName(card, isForAChild)).join(", ");
  });
  return words.join("");
}
