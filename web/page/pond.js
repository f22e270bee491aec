// The middle of the table: the latest ask, its answer and the pool; and at the end, the result.

import { cardElement, fan, sentence } from "./cards.js";
import { showReview, showScores } from "./dialogs.js";
import { button, h } from "./dom.js";
import { face } from "./faces.js";
import { notify } from "./notices.js";
import { dealButton, hostName } from "./people.js";
import { CHAPTERS } from "./story.js";
import { counted } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Exchange, Finish, Picture, Room, Scene} from "./messages.js" */
/** @import {Session} from "./session.js" */

/** @param {Picture} picture @param {number} seat @param {string} side @param {Child[]} words */
function bubble(picture, seat, side, ...words) {
  const { name, bot } = picture.places[seat];
  const speaker = h("small", {}, h("bdi", {}, seat === picture.viewer ? "You" : name));
  return h(
    "div",
    { class: `speech ${side}` },
    face(bot, seat),
    h("p", { class: "bubble" }, speaker, ...words),
  );
}

/** The strongest bot at the table tells the story. @param {Session} session @param {Picture} picture */
function storyteller(session, picture) {
  const seats = session.catalogue.levels.map(({ level }) =>
    picture.places.findIndex(({ bot }) => bot === level),
  );
  const seat = seats.filter((seat) => seat >= 0).at(-1);
  return seat === undefined ? null : { seat, chapter: CHAPTERS[picture.places[seat].bot ?? ""] };
}

/** @param {Room} room @param {Picture} picture @param {Exchange} exchange @param {boolean} isAnswered @param {boolean} hasLanded */
function conversation(room, picture, exchange, isAnswered, hasLanded) {
  const { asker, target, rank, given, question, answer } = exchange;
  const whom = target === picture.viewer ? "" : `${picture.places[target].name}! `;
  const asked = room.young_child ? [h("b", { class: "big" }, `${rank}?`)] : [h("bdi", {}, whom), question];
  const reply =
    given.length > 0
      ? [!room.young_child && answer, hasLanded && fan(given)]
      : [h("b", { class: "go-fish" }, answer)];
  return [
    bubble(picture, asker, "asking", ...asked),
    isAnswered && bubble(picture, target, "answering", ...reply),
  ];
}

/** @param {Room} room @param {Picture} picture @param {Scene} scene */
function outcome(room, picture, { exchange, lines, books }) {
  if (room.young_child)
    return books.length > 0 ? [h("p", { class: "upshot gain" }, `★ A ${bookNoun(picture)}! ★`)] : [];
  const followed = lines
    .slice(1)
    .map((line) => h("p", { class: "followed" }, ...sentence(line, picture.places)));
  return [
    exchange && h("p", { class: `upshot ${exchange.impact}` }, ...sentence(exchange.upshot, picture.places)),
    ...followed,
  ];
}

/** @param {Picture} picture */
export function bookNoun(picture) {
  return picture.rules.book === "pair" ? "pair" : "book";
}

/** @param {Session} session @param {Room} room @param {Picture} picture */
export function pond(session, room, picture) {
  const { acting } = session.playback;
  const scene = acting?.scene ?? session.playback.scenes[picture.asks_made];
  const teller = room.young_child ? null : storyteller(session, picture);
  const talk = scene.exchange
    ? conversation(room, picture, scene.exchange, acting?.isAnswered ?? true, !acting)
    : [teller && bubble(picture, teller.seat, "asking", teller.chapter.greeting)];
  const pile = Array.from({ length: Math.min(3, picture.pool) }, () => cardElement(null));
  return h(
    "section",
    { key: "pond", class: "pond", "aria-label": "The latest ask", click: () => session.playback.skip() },
    h(
      "div",
      { class: "pool" },
      h("span", { class: "pile" }, ...pile),
      h("small", {}, picture.pool ? `${picture.pool} left` : "Empty"),
    ),
    h("div", { class: "talk" }, ...talk),
    h("div", { class: "outcome" }, ...(acting ? [] : outcome(room, picture, scene))),
  );
}

/** @param {Session} session @param {Room} room @param {Picture} picture @param {Finish} finish */
export function result(session, room, picture, finish) {
  const { places, viewer } = picture;
  const teller = viewer === null || room.young_child ? null : storyteller(session, picture);
  const isSoleWinner = (/** @type {number | null} */ seat) =>
    finish.winners.length === 1 && finish.winners[0] === seat;
  const parting =
    teller &&
    (isSoleWinner(viewer) ? teller.chapter.beaten : isSoleWinner(teller.seat) && teller.chapter.winning);
  const score = room.young_child ? null : finish.scores.find(({ seat }) => seat === viewer);
  const part = (/** @type {string} */ label, /** @type {number} */ points) =>
    h("li", {}, h("span", {}, label), h("b", {}, `${points}`));
  const tally = places.map((place) => `${place.name}: ${counted(place.books.length, bookNoun(picture))}`);
  const review = async () => {
    const steps = (await session.query({ type: "review" })).review?.steps ?? [];
    if (steps.length > 0) showReview(steps, viewer);
    else notify("The deal ended this game, so there is nothing to review.");
  };
  return h(
    "section",
    { key: "result", class: "pond result" },
    h("h2", { tabindex: -1, "data-start": true }, ...sentence(finish.headline, places)),
    !room.young_child && h("p", {}, `${finish.reason} ${tally.join(" · ")}`),
    teller && parting && bubble(picture, teller.seat, "asking", parting),
    score &&
      h(
        "ul",
        { class: "sum" },
        ...score.parts.map(({ label, points }) => part(label, points)),
        part("Your score", score.total),
      ),
    session.mayHost
      ? dealButton(session, room, "Play again")
      : h("p", {}, `Waiting for ${hostName(session, room)} to deal again.`),
    h(
      "div",
      { class: "row" },
      button("Review", review),
      button("High scores", () => showScores(session.catalogue)),
      session.mayHost && button("Change the table", () => session.send({ type: "to_lobby" })),
      button("Leave", () => session.leave()),
    ),
  );
}
