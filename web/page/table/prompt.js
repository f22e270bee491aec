// The banner over your cards. It always says whose turn it is or what to do, with at most one button beside it.

import { button, classes, h } from "../dom.js";
import { ranksName } from "../ranks.js";
import { isolated } from "../words.js";
import { endLessons, tip } from "./coach.js";
import { shortName } from "./seats.js";

/** @import {Child} from "../dom.js" */
/** @import {Picture, Room} from "../messages.js" */
/** @import {Session} from "../session.js" */
/** @typedef {{headline: Child[], detail?: string, action?: Child}} Prompt */

/** @param {Session} session @param {Room} room @param {Picture} picture */
export function prompt(session, room, picture) {
  const { isMyTurn, deadline, acting, nudge } = session.playback;
  const { headline, detail, action } = whatToSay(session, room, picture);
  const banner = h(
    "p",
    { class: "banner" },
    h("strong", {}, ...(nudge && session.isOnline ? [nudge] : headline)),
    detail && h("span", { class: "detail" }, detail),
    deadline > 0 && !acting && countdown(deadline, room.timer_seconds),
  );
  return h("div", { class: classes("prompt", isMyTurn && "my-turn") }, banner, action);
}

/** @param {Session} session @param {Room} room @param {Picture} picture @returns {Prompt} */
function whatToSay(session, room, picture) {
  const { acting, mover, isMyTurn } = session.playback;
  const named = (/** @type {number} */ seat) => shortName(picture, seat);
  const words = (/** @type {string} */ text) => h("span", {}, text);
  if (!session.isOnline) return { headline: ["Reconnecting…"], detail: "There is no connection." };
  if (session.person(room.me)?.has_stand_in) {
    return {
      headline: ["A bot is playing for you"],
      action: button("I'm back", () => session.send({ type: "resume" }), { key: "back", class: "primary" }),
    };
  }
  if (mover === null) return { headline: ["That ends the game!"] };
  if (acting && mover === picture.viewer) return { headline: ["You ask…"] };
  if (isMyTurn) return onMyTurn(session, room, picture);
  const person = session.person(room.chairs[mover].id);
  const callBot = () => person && session.send({ type: "call_bot", person: person.id });
  const action = person?.may_call_bot && button("Let a bot play", callBot, { key: "bot" });
  return { headline: [named(mover), words("'s turn")], action };
}

/** @param {Session} session @param {Room} room @param {Picture} picture @returns {Prompt} */
function onMyTurn(session, room, picture) {
  const { chosenRank } = session.playback;
  if (picture.hint) {
    const { ask, reason } = picture.hint;
    return {
      headline: [
        `Ask ${isolated(picture.places[ask.target].name)} for ${ranksName(ask.rank, room.young_child)}`,
      ],
      detail: reason,
    };
  }
  const [lesson, detail] = tip(session.playback, picture) ?? [];
  if (lesson)
    return {
      headline: [lesson],
      detail,
      action: button("Skip", endLessons, { key: "skip", "aria-label": "Skip the tips" }),
    };
  const hint =
    !room.young_child &&
    button(`Hint −${session.catalogue.hint_cost}`, () => session.takeHint(), { key: "hint" });
  if (chosenRank) {
    const [only, another] = picture.targets;
    return {
      headline:
        another === undefined
          ? [h("span", {}, "Now tap\u00a0"), shortName(picture, only)]
          : ["Now tap a player"],
      action: hint,
    };
  }
  return { headline: [picture.again ? "Go again! Tap a card" : "Your turn! Tap a card"], action: hint };
}

/** A bar that shrinks. @param {number} deadline @param {number} seconds */
function countdown(deadline, seconds) {
  const left = Math.max(deadline - Date.now(), 1);
  const style = `--from: ${left / (1000 * seconds)}; animation-duration: ${left}ms`;
  return h("span", { key: left, class: "countdown", "aria-hidden": "true", style });
}
