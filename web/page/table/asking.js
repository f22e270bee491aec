// Making an ask, by touch or by keys: a rank, and then a player.

import { rankOf, ranksName } from "../ranks.js";
import { noteAnAsk } from "./coach.js";
import { isolated } from "../words.js";

/** @import {Picture, Rank} from "../messages.js" */
/** @import {Session} from "../session.js" */

/** @type {Record<string, string>} */
const TEN_KEYS = { 1: "10", T: "10" };

/** @param {Session} session @param {KeyboardEvent} event */
export function pressKey(session, event) {
  const isElsewhere = event.target instanceof Element && event.target.closest("dialog, input, select");
  if (!session.playback.isMyTurn || isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toUpperCase();
  if (/^[1-9TJQKA]$/.test(key)) chooseRank(session, TEN_KEYS[key] ?? key);
  else if (key === "ESCAPE") session.playback.choose(null);
}

/** @param {Session} session @param {Rank} rank */
export function chooseRank(session, rank) {
  const { playback } = session;
  const { picture, room } = playback;
  if (!picture || !room || picture.finish) return playback.skip();
  if (session.person(room.me)?.has_stand_in) session.send({ type: "resume" });
  if (!picture.hand.some((card) => rankOf(card) === rank))
    return playback.remind(`You have no ${ranksName(rank, room.young_child)} to ask with`);
  playback.skip();
  if (playback.acting) return;
  if (!playback.isMyTurn) return playback.remind("Wait for your turn");
  // With one player to ask, a second tap on the cards will do.
  if (playback.chosenRank === rank && picture.targets.length === 1)
    return ask(session, picture.targets[0], rank);
  playback.choose(rank);
  /** @type {HTMLElement | null} */
  const nextStep = document.querySelector(".seat.askable");
  nextStep?.focus({ preventScroll: true });
}

/** @param {Session} session @param {Picture} picture @param {number} target */
export function askPlayer(session, picture, target) {
  const { playback } = session;
  if (!playback.isMyTurn) return playback.skip();
  if (!picture.targets.includes(target))
    playback.remind(`${isolated(picture.places[target].name)} has no cards`);
  else if (playback.chosenRank) ask(session, target, playback.chosenRank);
  else playback.remind("First tap one of your cards");
}

/** @param {Session} session @param {number} target @param {Rank} rank */
function ask(session, target, rank) {
  noteAnAsk(session.playback);
  session.ask(target, rank);
}
