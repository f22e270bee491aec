// The books that have been laid down: a row beside each player, and all of them in full at a tap.

import { bookFace } from "../card-faces.js";
import { bookNoun } from "../cards.js";
import { h } from "../dom.js";
import { faceAt } from "../faces.js";
import { ranksName } from "../ranks.js";
import { openDialog, sizeOf } from "../screen.js";
import { capitalised, counted } from "../words.js";

/** @import {Rank} from "../messages.js" */
/** @import {Playback} from "../playback.js" */

/** A book's width with its gap, over its height. `cards.css` has the same. */
const PITCH = 1.1 / 1.4;

/** @param {Rank[]} ranks @param {boolean} isForAChild */
function books(ranks, isForAChild) {
  const book = (/** @type {Rank} */ rank, /** @type {number} */ place) => {
    // With pairs a rank comes twice.
    const key = `${rank} ${ranks.indexOf(rank) === place}`;
    return h("span", { key, class: "book" }, bookFace(rank, isForAChild));
  };
  return ranks.map(book);
}

/** For a screen reader. @param {Rank[]} ranks @param {boolean} isForAChild */
export function booksInWords(ranks, isForAChild) {
  return ranks.map((rank) => ranksName(rank, isForAChild)).join(", ");
}

/** All of them, on as many lines as they need. @param {Rank[]} ranks @param {boolean} isForAChild */
export function bookRow(ranks, isForAChild) {
  const label = ranks.length > 0 ? { role: "img", "aria-label": booksInWords(ranks, isForAChild) } : {};
  return h("span", { class: "books all", ...label }, ...books(ranks, isForAChild));
}

/** The latest that fit on one line, and a count of the rest. @param {Playback} playback @param {number} seat */
export function latestBooks({ scenes, moment, room }, seat) {
  const laid = scenes.slice(0, moment.asks_made + 1).flatMap((scene) => scene.books);
  const ranks = laid.filter((book) => book.seat === seat).map((book) => book.rank);
  const name = `books of ${seat}`;
  const { width, height } = sizeOf(name);
  const fitting = Math.max(Math.floor(width / (height * PITCH)) || 0, 1);
  const hidden = ranks.length > fitting ? ranks.length - fitting + 1 : 0;
  return h(
    "span",
    { class: "books", "data-measured": name, "aria-hidden": "true" },
    ...books(ranks, room?.young_child ?? false).slice(hidden),
    hidden > 0 && h("span", { key: "more", class: "more" }, h("b", {}, `+${hidden}`)),
  );
}

/** @param {Playback} playback @param {number | null} first the seat that was tapped */
export function showBooks(playback, first) {
  openDialog(() => {
    const { picture, room } = playback;
    if (!picture || !room) return null;
    const noun = bookNoun(picture);
    const seats = [...picture.places.keys()].sort(
      (one, other) => Number(other === first) - Number(one === first),
    );
    const row = (/** @type {number} */ seat) => {
      const { name, books } = picture.places[seat];
      return h(
        "li",
        { key: seat },
        faceAt(picture, seat, "calm"),
        h(
          "span",
          { class: "who" },
          h("strong", {}, h("bdi", {}, seat === picture.viewer ? "You" : name)),
          h("small", {}, counted(books.length, noun)),
        ),
        books.length > 0 && bookRow(books, room.young_child),
      );
    };
    return [`${capitalised(noun)}s`, h("ul", { class: "collections" }, ...seats.map(row))];
  });
}
