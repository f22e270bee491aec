// The other players, clockwise from your left.

import { bookNoun } from "../cards.js";
import { classes, h } from "../dom.js";
import { faceAt, moodOf } from "../faces.js";
import { sign } from "../sprites.js";
import { askPlayer } from "./asking.js";
import { latestBooks, showBooks } from "./books.js";
import { bestOdds } from "./hand.js";

/** @import {Person, Picture, Room} from "../messages.js" */
/** @import {Session} from "../session.js" */

/** So many characters of a name always fit. */
const SHORT_NAME = 5;
const LETTERS = new Intl.Segmenter();

/** @param {Session} session @param {Room} room @param {Picture} picture */
export function seats(session, room, picture) {
  const count = picture.places.length;
  const clockwise = picture.places.map((_, step) => ((picture.viewer ?? -1) + 1 + step) % count);
  const others = clockwise.filter((seat) => seat !== picture.viewer);
  return h(
    "ul",
    { class: classes("others", others.length > 3 && "many"), "aria-label": "The other players" },
    ...others.map((seat) => h("li", { key: seat }, opponent(session, room, picture, seat))),
  );
}

/**
 * A name that may be cut short. If it starts as another does, the common start gives way first, so that
 * "Christopher" and "Christina" become "C…opher" and "C…ina".
 * @param {Picture} picture @param {number} seat
 */
export function shortName(picture, seat) {
  const letters = (/** @type {string} */ name) => Array.from(LETTERS.segment(name), ({ segment }) => segment);
  const own = letters(picture.places[seat].name);
  const inCommon = (/** @type {string[]} */ other) =>
    own.findIndex((letter, at) => letter.toLowerCase() !== other[at]?.toLowerCase());
  const common = Math.max(0, ...picture.places.map(({ name }) => inCommon(letters(name))));
  const cut = own.length > SHORT_NAME && common >= SHORT_NAME - 1 ? common : 0;
  const start = cut > 0 && h("span", { class: "common" }, own.slice(0, cut).join(""));
  return h("bdi", { class: "name" }, start, h("span", {}, own.slice(cut).join("")));
}

/** @param {Room} room @param {Person | undefined} person @param {boolean} isCrowded */
function statusOf(room, person, isCrowded) {
  if (!person) return null;
  if (person.has_stand_in) return isCrowded ? "bot" : "bot playing";
  return person.presence === "away" ? "away" : person.id === room.host ? "host" : null;
}

/** @param {Session} session @param {Room} room @param {Picture} picture @param {number} seat */
function opponent(session, room, picture, seat) {
  const { isMyTurn, chosenRank, answered, mover } = session.playback;
  const { cards, books } = picture.places[seat];
  const isAskable = isMyTurn && chosenRank !== null && picture.targets.includes(seat);
  const status = statusOf(room, session.person(room.chairs[seat].id), picture.places.length > 4);
  const odds = bestOdds(picture, (ask) => ask.target === seat && ask.rank === chosenRank);
  const unseen = (/** @type {number} */ count, /** @type {string} */ noun) =>
    h("span", { class: "unseen" }, count === 1 ? noun : `${noun}s`);
  const attributes = {
    type: "button",
    class: classes("seat", mover === seat && "to-move", isAskable && "askable"),
    "data-seat": seat,
    "aria-disabled": `${!isAskable}`,
    "data-steady": true,
    click: (/** @type {{target: Element}} */ { target }) => {
      const isOnBooks = books.length > 0 && target.closest(".books, .book-count") !== null;
      if (isOnBooks && !isAskable) showBooks(session.playback, seat);
      else askPlayer(session, picture, seat);
    },
  };
  return h(
    "button",
    attributes,
    faceAt(picture, seat, moodOf(picture, answered, seat)),
    h(
      "span",
      { class: "plate" },
      isAskable
        ? h("span", { class: "tag ask" }, !odds && sign("finger"), odds ? `Ask ${odds}` : "Ask")
        : status && h("span", { class: "tag status" }, status),
      shortName(picture, seat),
      h(
        "span",
        { class: "counts" },
        h("span", {}, sign("sign-cards"), `${cards}`, unseen(cards, "card")),
        h(
          "span",
          { class: "book-count" },
          sign("sign-books"),
          `${books.length}`,
          unseen(books.length, bookNoun(picture)),
        ),
      ),
    ),
    latestBooks(session.playback, seat),
  );
}
