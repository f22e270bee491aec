// The table, which fills the window and never scrolls: the others in their place under the sea or beside it, your
// cards under your thumb, and your books in front of you.

import { bookNoun } from "../cards.js";
import { classes, h } from "../dom.js";
import { claimRequest } from "../people.js";
import { pointsIn } from "../playback.js";
import { sign } from "../sprites.js";
import { placeOf } from "../story.js";
import { counted, signed } from "../words.js";
import { booksInWords, latestBooks, showBooks } from "./books.js";
import { hand } from "./hand.js";
import { menuButton, soundButton } from "./menu.js";
import { prompt } from "./prompt.js";
import { result } from "./result.js";
import { seats } from "./seats.js";
import { stage } from "./stage.js";

/** @import {Picture, Room} from "../messages.js" */
/** @import {Playback} from "../playback.js" */
/** @import {Screen} from "../screen.js" */
/** @import {Session} from "../session.js" */

/** @param {Session} session @param {Room} room @param {Picture} picture @returns {Screen} */
export function table(session, room, picture) {
  const { playback } = session;
  const look = classes(placeOf(picture), room.young_child && "young");
  const content =
    picture.finish && !playback.isEnding
      ? h(
          "div",
          { key: "result", class: `result ${look}` },
          ...result(session, room, picture, picture.finish),
        )
      : h(
          "div",
          { key: "table", class: `table ${look}` },
          h("h1", { class: "unseen", tabindex: -1 }, "Go Fish"),
          h(
            "div",
            { class: "scenery" },
            seats(session, room, picture),
            stage(playback, room, picture, claimRequest(session, room)),
          ),
          prompt(session, room, picture),
          hand(session, room, picture),
          shelf(session, room, picture),
        );
  return { name: `game ${room.game}`, title: playback.isMyTurn ? "Your turn!" : "", content: [content] };
}

/** @param {Session} session @param {Room} room @param {Picture} picture */
function shelf(session, room, picture) {
  const own =
    picture.viewer === null ? h("div", {}) : ownBooks(session.playback, room, picture, picture.viewer);
  return h("div", { class: "shelf" }, menuButton(session), own, soundButton());
}

/** @param {Playback} playback @param {Room} room @param {Picture} picture @param {number} viewer */
function ownBooks(playback, room, picture, viewer) {
  const [{ books }, noun, points] = [picture.places[viewer], bookNoun(picture), pointsIn(picture)];
  const { pointsGained } = playback;
  const change = {
    key: `${picture.asks_made} ${points}`,
    class: classes("tag", pointsGained < 0 ? "lost" : "new"),
  };
  return h(
    "button",
    {
      type: "button",
      class: "own-books",
      "data-steady": true,
      click: () => showBooks(playback, viewer),
    },
    h(
      "span",
      { class: "totals" },
      h(
        "span",
        { class: "unseen" },
        `You have ${counted(books.length, noun)}: ${booksInWords(books, room.young_child)}`,
      ),
      h("b", { class: "book-count", "aria-hidden": "true" }, sign("sign-books"), `${books.length}`),
      !room.young_child && h("small", {}, `${points < 0 ? signed(points) : points} pts`),
      !room.young_child && pointsGained !== 0 && h("span", change, signed(pointsGained)),
    ),
    books.length > 0
      ? latestBooks(playback, viewer)
      : h("small", { class: "placeholder" }, `Your ${noun}s go here`),
  );
}
