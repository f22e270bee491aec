// Your cards, a button for each rank.

import { fan } from "../cards.js";
import { button, classes, h } from "../dom.js";
import { isSeated, showPeople, whyWatching } from "../people.js";
import { byRank } from "../ranks.js";
import { sizeOf } from "../screen.js";
import { sign } from "../sprites.js";
import { tip } from "./coach.js";
import { chooseRank } from "./asking.js";
import { layOutHand } from "./hand-layout.js";

/** @import {Ask, Card, Picture, Room} from "../messages.js" */
/** @import {Session} from "../session.js" */

/** The best chance that a hint gives among some asks. @param {Picture} picture @param {(ask: Ask) => boolean} isMeant */
export function bestOdds(picture, isMeant) {
  const percents = picture.hint?.odds.filter(({ ask }) => isMeant(ask)).map(({ percent }) => percent) ?? [];
  return percents.length > 0 ? `${Math.max(...percents)}%` : null;
}

/** @param {Session} session @param {Room} room @param {Picture} picture */
export function hand(session, room, picture) {
  if (picture.viewer === null) return watching(session, room);
  const { hand, gained, lost } = picture;
  const { chosenRank, isMyTurn, nudge } = session.playback;
  const groups = byRank([...new Set([...lost, ...hand])]);
  const { cardWidth, step, cells } = layOutHand(
    groups.map(({ cards }) => cards.length),
    sizeOf("hand"),
  );
  const mark = (/** @type {Card} */ card) => (hand.includes(card) ? gained.includes(card) && "new" : "lost");
  const isPointedAt =
    isMyTurn && !chosenRank && (room.young_child || tip(session.playback, picture) !== null);
  const firstHeld = groups.findIndex(({ cards }) => cards.some((card) => hand.includes(card)));
  const buttons = groups.map(({ rank, cards }, place) => {
    const { x, y, width, height } = cells[place];
    const held = cards.filter((card) => hand.includes(card));
    const odds = bestOdds(picture, (ask) => ask.rank === rank);
    const news = held.length === 0 ? "lost" : cards.some((card) => mark(card) === "new") && "new";
    const tag = odds ?? news;
    const content = h(
      "span",
      { class: "stack" },
      fan(cards, room.young_child, mark),
      tag && h("span", { class: classes("tag", odds ? "odds" : news) }, tag),
      isPointedAt && place === firstHeld && h("span", { class: "pointer" }, sign("finger")),
      held.length > 1 && h("span", { class: "count", "aria-hidden": "true" }, `${held.length}`),
    );
    const placed = {
      key: rank,
      class: "group",
      style: `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`,
    };
    if (held.length === 0) return h("span", placed, content);
    const states = { "aria-pressed": `${chosenRank === rank}`, "data-start": isMyTurn, "data-steady": true };
    return h(
      "button",
      { type: "button", ...placed, ...states, click: () => chooseRank(session, rank) },
      content,
    );
  });
  const attributes = {
    class: classes("hand", nudge && isMyTurn && "nudged"),
    style: `--card: ${cardWidth}px; --step: ${step}`,
    role: "group",
    "aria-label": "Your cards",
    "data-measured": "hand",
  };
  return h(
    "div",
    attributes,
    ...buttons,
    groups.length === 0 && h("p", { class: "no-cards" }, "You have no cards."),
  );
}

/** @param {Session} session @param {Room} room */
function watching(session, room) {
  return h(
    "div",
    { key: "watching", class: "watching" },
    h("p", {}, h("strong", {}, "You are watching. "), whyWatching(room)),
    room.people.some(({ id, may_claim }) => may_claim && isSeated(room, id)) &&
      button("One of these seats is mine", () => showPeople(session), { class: "small" }),
  );
}
