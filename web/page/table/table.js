// The table, which fills the window and never scrolls: the others in their place under the sea or beside it, your
// cards under your thumb, and your books in front of you.

import { bookNoun } from "../cards.js";
import { classes, h } from "../dom.js";
import { claimRequest } from "../people.js";
import { sign } from "../sprites.js";
import { placeOf } from "../story.js";
import { counted } from "../words.js";
import { hand } from "./hand.js";
import { menuButton, soundButton } from "./menu.js";
import { prompt } from "./prompt.js";
import { result } from "./result.js";
import { bookRow, seats } from "./seats.js";
import { stage } from "./stage.js";

/** @import {Picture, Room} from "../messages.js" */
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
  const books = picture.viewer === null ? null : picture.places[picture.viewer].books;
  const noun = bookNoun(picture);
  const own =
    books &&
    h(
      "div",
      {
        class: "own-books",
        role: "img",
        "aria-label": [`You have ${counted(books.length, noun)}`, ...books].join(", "),
      },
      h(
        "span",
        { class: "totals" },
        h("b", { class: "book-count" }, sign("sign-books"), `${books.length}`),
        !room.young_child && h("small", {}, `${picture.score} pts`),
      ),
      books.length > 0
        ? bookRow(books, room.young_child)
        : h("small", { class: "placeholder" }, `Your ${noun}s go here`),
    );
  return h("div", { class: "shelf" }, menuButton(session), own ?? h("div", {}), soundButton());
}
