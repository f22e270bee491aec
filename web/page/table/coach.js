// The first game teaches itself, with a tip at each of its first few steps.

import { recall, remember } from "../remembered.js";
import { redraw } from "../screen.js";

/** @import {Picture} from "../messages.js" */
/** @import {Playback} from "../playback.js" */

const ASKS_TAUGHT = 3;

export function endLessons() {
  remember("taught", "yes");
  redraw();
}

/** @param {Playback} playback */
function ownAsks({ scenes, picture }) {
  return scenes.filter(({ exchange }) => exchange?.asker === picture?.viewer).length;
}

/** Before each of the viewer's asks is sent. @param {Playback} playback */
export function noteAnAsk(playback) {
  if (ownAsks(playback) + 1 >= ASKS_TAUGHT) remember("taught", "yes");
}

/** @param {Playback} playback @param {Picture} picture @returns {[headline: string, detail: string] | null} */
export function tip(playback, picture) {
  const { isMyTurn, chosenRank } = playback;
  if (!isMyTurn || recall("taught")) return null;
  const asksMade = ownAsks(playback);
  if (asksMade >= ASKS_TAUGHT || (chosenRank && asksMade > 0)) return null;
  const [alike, books] = picture.rules.book === "pair" ? ["Two", "pair"] : ["Four", "book"];
  if (chosenRank) return ["Now tap a player", "If they have any, you get them."];
  return /** @type {[string, string][]} */ ([
    ["Tap one of your cards", "You will ask for more like it."],
    [`${alike} alike make a ${books}`, `The most ${books}s win. Tap a card to ask again.`],
    ["Listen to the others", "They only ask for what they hold. Tap a card."],
  ])[asksMade];
}
