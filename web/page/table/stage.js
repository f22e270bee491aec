// The middle of the table: the pool, the latest ask with its answer, and what came of it.

import { bookFace, cardFace } from "../card-faces.js";
import { bookNoun, fan, sentence, spoken } from "../cards.js";
import { classes, h } from "../dom.js";
import { faceAt, moodOf } from "../faces.js";
import { ranksName } from "../ranks.js";
import { sign } from "../sprites.js";
import { storyteller } from "../story.js";
import { shortName } from "./seats.js";

/** @import {Child} from "../dom.js" */
/** @import {Book, Exchange, Line, Picture, Room, Scene} from "../messages.js" */
/** @import {Playback} from "../playback.js" */

/** @param {Playback} playback @param {Room} room @param {Picture} picture @param {Child} request somebody's, which takes the place of the news */
export function stage(playback, room, picture, request) {
  const { acting, scene } = playback;
  const pile = Array.from({ length: Math.min(3, picture.pool) }, () => cardFace(null));
  return h(
    "section",
    { class: "stage", "aria-label": "The latest ask", click: () => playback.skip() },
    h(
      "div",
      { class: "pool" },
      h("span", { class: "pile" }, ...pile),
      h("span", { class: "pill" }, picture.pool ? `${picture.pool} left` : "Empty"),
    ),
    middle(playback, room, picture),
    h("div", { class: "outcome" }, ...(request ? [request] : acting ? [] : outcome(room, picture, scene))),
  );
}

/** @param {Playback} playback @param {Room} room @param {Picture} picture */
function middle(playback, room, picture) {
  const { laying, bonus, scene } = playback;
  if (laying) return bookMoment(room, picture, laying);
  if (bonus) return bonusMoment(picture, bonus);
  const talk = scene.exchange
    ? conversation(playback, room, picture, scene.exchange)
    : [greeting(room, picture)];
  return h("div", { key: scene.number, class: "talk" }, ...talk);
}

/** @param {Picture} picture @param {Line} line */
function bonusMoment(picture, line) {
  const words = spoken(line, picture.places, false).replace("★ ", "");
  return h(
    "div",
    { key: words, class: "bonus-moment" },
    sign("sign-books"),
    h("p", { class: "laid own" }, words),
  );
}

/** @param {Picture} picture @param {Exchange | null} answered @param {number} seat @param {string} side @param {Child} words @param {Child} cards */
function bubble(picture, answered, seat, side, words, cards = null) {
  const speaker = h("small", {}, seat === picture.viewer ? "You" : shortName(picture, seat));
  return h(
    "div",
    { class: `speech ${side}` },
    faceAt(picture, seat, moodOf(picture, answered, seat)),
    h(
      "p",
      { class: "bubble" },
      h("span", { class: "said" }, speaker, h("span", { class: "words" }, words)),
      cards,
    ),
  );
}

/** @param {Room} room @param {Picture} picture */
function greeting(room, picture) {
  const teller = storyteller(picture);
  if (!teller) return h("p", { class: "pill" }, "The cards are dealt. Good luck!");
  const words = room.young_child ? "Hello! Let's play!" : teller.chapter.greeting;
  return bubble(picture, null, teller.seat, "greeting", words);
}

/** @param {Playback} playback @param {Room} room @param {Picture} picture @param {Exchange} exchange */
function conversation({ acting, answered }, room, picture, exchange) {
  const { asker, target, rank, given, question, answer } = exchange;
  const isForAChild = room.young_child;
  const asked = isForAChild ? `Any ${ranksName(rank, true)}?` : question;
  const reply = given.length === 0 ? h("b", { class: "go-fish" }, answer) : isForAChild ? "Yes!" : answer;
  return [
    bubble(picture, answered, asker, "asking", asked, isForAChild && bookFace(rank, true)),
    bubble(
      picture,
      answered,
      target,
      "answering",
      answered ? reply : "…",
      !acting && given.length > 0 && fan(given, isForAChild),
    ),
  ];
}

/** "Your pair" or "Guppy's pair". @param {Picture} picture @param {number} seat */
function whoseBook(picture, seat) {
  const noun = bookNoun(picture);
  return seat === picture.viewer
    ? [`Your ${noun}!`]
    : [shortName(picture, seat), h("span", {}, `'s ${noun}`)];
}

/** @param {Room} room @param {Picture} picture @param {Book} book */
function bookMoment(room, picture, { seat, cards }) {
  const isOwn = seat === picture.viewer;
  const owner = faceAt(picture, seat, "happy");
  return h(
    "div",
    { key: cards.join(), class: classes("book-moment", isOwn && "own") },
    fan(cards, room.young_child),
    h("p", { class: classes("laid", isOwn && "own") }, owner, ...whoseBook(picture, seat)),
  );
}

/** @param {Room} room @param {Picture} picture @param {Scene} scene */
function outcome(room, picture, { exchange, books }) {
  const isForAChild = room.young_child;
  // A deal may lay down many pairs, which the seats show.
  const laid = (exchange ? books.slice(0, 1) : []).map(({ seat, rank }) =>
    h(
      "p",
      { key: "laid", class: classes("laid", seat === picture.viewer && "own") },
      seat !== picture.viewer && faceAt(picture, seat, "happy"),
      ...whoseBook(picture, seat),
      bookFace(rank, isForAChild),
      h("span", { class: "unseen" }, ranksName(rank, isForAChild)),
    ),
  );
  const upshot =
    exchange &&
    !isForAChild &&
    h(
      "p",
      { class: `upshot ${exchange.impact}` },
      ...sentence(exchange.upshot, picture.places, (seat) => shortName(picture, seat)),
    );
  return [upshot, ...laid];
}
