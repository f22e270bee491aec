// The end of a game: who won, the pearl, and what to play next.

import { bookNoun, sentence } from "../cards.js";
import { showReview } from "../dialogs.js";
import { button, classes, h } from "../dom.js";
import { crownedFace, face, faceAt, moodOf } from "../faces.js";
import { notify } from "../notices.js";
import { claimRequest, deal, dealButton, hostName } from "../people.js";
import { shell, sign } from "../sprites.js";
import { ENDING, endsTheStory, hasPearl, strand, storyteller, winsANewPearl } from "../story.js";
import { counted, listed } from "../words.js";
import { bookRow } from "./books.js";
import { menuButton } from "./menu.js";
import { ownScore } from "./own-score.js";
import { shortName } from "./seats.js";

/** @import {Finish, Picture, Room} from "../messages.js" */
/** @import {Session} from "../session.js" */

const CONFETTI = 24;

/** @param {Session} session @param {Room} room @param {Picture} picture @param {Finish} finish */
export function result(session, room, picture, finish) {
  const hasWon = picture.viewer !== null && finish.winners.includes(picture.viewer);
  const confetti = Array.from({ length: CONFETTI }, (_, index) =>
    h("i", { style: `--index: ${index}; left: ${(index * 41) % 100}%` }),
  );
  const isAChildsLoss = room.young_child && picture.viewer !== null && !hasWon;
  const gently = [`Well played! ${listed(finish.winners.map((seat) => picture.places[seat].name))} won.`];
  const headline = endsTheStory(room)
    ? ["All four pearls!"]
    : isAChildsLoss
      ? gently
      : sentence(finish.headline, picture.places);
  const isLong = finish.winners.length > 1 || !hasWon;
  return [
    hasWon && h("div", { class: "confetti" }, ...confetti),
    h(
      "div",
      { class: "triumph" },
      h("h1", { tabindex: -1, "data-start": true, class: classes(isLong && "long") }, ...headline),
      ...(endsTheStory(room) ? finale(session) : prize(room, picture, finish)),
    ),
    h(
      "div",
      { class: "panel" },
      h(
        "div",
        { class: "facts", tabindex: 0, role: "group", "aria-label": "The result" },
        room.young_child && collection(picture),
        tally(picture, finish),
        ownScore(session, room, finish, picture.viewer),
        !room.young_child && h("small", {}, finish.reason),
      ),
      ...actions(session, room, picture),
    ),
  ];
}

/** @param {Room} room @param {Picture} picture @param {Finish} finish */
function prize(room, picture, finish) {
  const teller = picture.viewer === null ? null : storyteller(picture);
  const isSoleWinner = (/** @type {number | null} */ seat) =>
    finish.winners.length === 1 && finish.winners[0] === seat;
  const crowned = (/** @type {number} */ seat) => crownedFace(picture, seat);
  const says = (/** @type {string} */ words) => h("p", { class: "bubble" }, words);
  if (teller && winsANewPearl(room)) {
    const pearl = shell(true, { class: "shell prize", "aria-label": "You have won a pearl" });
    const giver = faceAt(picture, teller.seat, "calm");
    return [
      h("div", { class: "hero" }, giver, pearl),
      says(room.young_child ? "A pearl for you!" : teller.chapter.beaten),
    ];
  }
  const hero = h("div", { class: "hero" }, ...finish.winners.map(crowned));
  if (teller && isSoleWinner(picture.viewer) && !room.own_score)
    return [hero, says("A bot played some of your turns, so this win earns no pearl.")];
  return [
    hero,
    teller &&
      isSoleWinner(teller.seat) &&
      says(room.young_child ? "That was fun! Again?" : teller.chapter.winning),
  ];
}

/** @param {Session} session */
function finale(session) {
  const cast = session.catalogue.levels.map(({ level }) => face(level, 0, "happy"));
  return [h("div", { class: "hero cast" }, ...cast), strand(), h("p", { class: "bubble" }, ENDING)];
}

/** Everything that a child has collected. @param {Picture} picture */
function collection({ viewer, places }) {
  const books = viewer === null ? [] : places[viewer].books;
  return books.length > 0 && h("div", { class: "collection" }, bookRow(books, true));
}

/** Most books first. @param {Picture} picture @param {Finish} finish */
function tally(picture, finish) {
  const ranked = [...picture.places.entries()].sort(
    ([, one], [, other]) => other.books.length - one.books.length,
  );
  const rows = ranked.map(([seat, { books }]) =>
    h(
      "li",
      { key: seat, class: classes(finish.winners.includes(seat) && "winner") },
      faceAt(picture, seat, moodOf(picture, null, seat)),
      h("span", { class: "player" }, seat === picture.viewer ? "You" : shortName(picture, seat)),
      h(
        "b",
        { role: "img", "aria-label": counted(books.length, bookNoun(picture)) },
        sign("sign-books"),
        `${books.length}`,
      ),
    ),
  );
  return h("ol", { class: "tally" }, ...rows);
}

/** @param {Session} session @param {Room} room @param {Picture} picture */
function actions(session, room, picture) {
  const isAlone = room.people.length === 1;
  const { levels } = session.catalogue;
  const strongest = room.own_score?.pearls.at(-1);
  const beaten = levels.findIndex(({ level }) => level === strongest);
  const onward = [...levels.slice(beaten), ...levels].find(({ level }) => !hasPearl(level));
  const next = isAlone && beaten >= 0 && onward;
  const review = async () => {
    const steps = (await session.query({ type: "review" })).review?.steps ?? [];
    if (steps.length > 0) showReview(steps, picture.viewer, room.young_child);
    else notify("The deal ended this game, so there is nothing to review.");
  };
  const playNext =
    next &&
    h(
      "button",
      {
        type: "button",
        class: "primary next",
        click: () => session.saveNameThen(() => session.playAlone(next.level, room.young_child)),
      },
      face(next.level),
      `Next: play ${next.name}`,
    );
  return [
    !session.isOnline && h("p", { class: "tale", role: "status" }, "Reconnecting…"),
    claimRequest(session, room),
    playNext || rematch(session, room),
    h(
      "div",
      { class: "row" },
      menuButton(session),
      playNext &&
        button("Again", () => deal(session, room), {
          "aria-label": "Play again",
        }),
      button("Review", review),
      button("Home", () => session.saveNameThen(session.goHome)),
    ),
  ];
}

/** @param {Session} session @param {Room} room */
function rematch(session, room) {
  const says = (/** @type {string} */ words) => h("p", { class: "tale", role: "status" }, words);
  const { problem = null, without = [] } = room.next_deal ?? {};
  // Any touch shows that they are back.
  if (!room.may_deal && without.includes(room.me) && session.person(room.me)?.presence === "idle") {
    return button("Deal me in next time", () => session.send({ type: "resume" }), { class: "primary" });
  }
  if (problem && room.may_host) {
    const change = button("Change players or rules", () => session.send({ type: "to_lobby" }), {
      class: "primary",
    });
    return h("div", { class: "stacked" }, says(problem), change);
  }
  if (problem) return says(problem);
  if (room.may_deal) return dealButton(session, room, "Play again", sign("sign-again"));
  return says(`Waiting for ${hostName(session, room)} to deal again.`);
}
