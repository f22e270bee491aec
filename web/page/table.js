// The table: the others at the top, the pond in the middle, and your own cards under your thumb.

import { books, byRank, cardName, fan, rankName, rankOf } from "./cards.js";
import { showHelp, showLog } from "./dialogs.js";
import { button, h } from "./dom.js";
import { face } from "./faces.js";
import { timerMenu } from "./lobby.js";
import { notify } from "./notices.js";
import { callBotButton, hostName, showPeople, whyWatching } from "./people.js";
import { bookNoun, pond, result } from "./pond.js";
import { openDialog, redraw } from "./screen.js";
import { showInvitation, showPrivateLink } from "./sharing.js";
import { isMuted, toggleMute } from "./sound.js";
import { counted } from "./words.js";

/** @import {Screen} from "./screen.js" */
/** @import {Card, Picture, Rank, Room} from "./messages.js" */
/** @import {Session} from "./session.js" */

const MOST_BACKS = 8;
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
function chooseRank(session, rank) {
  const { picture, room } = session.playback;
  if (session.person(room?.me ?? null)?.has_stand_in) session.send({ type: "resume" });
  if (!picture?.hand.some((card) => rankOf(card) === rank))
    return notify(`You have no ${rankName(rank)} to ask with.`);
  session.playback.skip();
  if (!session.playback.isMyTurn) return session.playback.acting ? undefined : notify("Wait for your turn.");
  // With one player to ask, a second tap on the cards will do.
  if (session.playback.chosenRank === rank && picture.targets.length === 1)
    return session.ask(picture.targets[0], rank);
  session.playback.choose(rank);
  /** @type {HTMLElement | null} */ (document.querySelector(".seat.askable"))?.focus({ preventScroll: true });
}

/** @param {Session} session @param {Picture} picture @param {number} target */
function askPlayer(session, picture, target) {
  if (!session.playback.isMyTurn) return;
  if (!picture.targets.includes(target)) notify(`${picture.places[target].name} has no cards.`);
  else if (session.playback.chosenRank) session.ask(target, session.playback.chosenRank);
  else notify("First tap one of your cards.");
}

/** @param {Picture} picture @param {(ask: import("./messages.js").Ask) => boolean} isMeant */
function bestOdds(picture, isMeant) {
  const percents = picture.hint?.odds.filter(({ ask }) => isMeant(ask)).map(({ percent }) => percent) ?? [];
  return percents.length > 0 && h("span", { class: "tag odds" }, `${Math.max(...percents)}%`);
}

/** @param {Session} session @param {Room} room @param {Picture} picture @param {number} seat */
function opponent(session, room, picture, seat) {
  const [place, person] = [picture.places[seat], session.person(room.chairs[seat].id)];
  const isAskable =
    session.playback.isMyTurn && session.playback.chosenRank !== null && picture.targets.includes(seat);
  const status = person?.has_stand_in
    ? "bot playing"
    : person?.presence === "away"
      ? "away"
      : person?.id === room.host && "host";
  const classes = ["seat", picture.turn === seat && "to-move", isAskable && "askable"]
    .filter(Boolean)
    .join(" ");
  const keys = { "data-seat": seat, "aria-disabled": `${!isAskable}` };
  return h(
    "li",
    {},
    h(
      "button",
      { type: "button", class: classes, ...keys, click: () => askPlayer(session, picture, seat) },
      isAskable && h("span", { class: "tag ask" }, "Ask"),
      face(place.bot, seat),
      h("strong", {}, h("bdi", {}, place.name)),
      h(
        "span",
        { class: "backs" },
        fan(Array(Math.min(place.cards, MOST_BACKS)).fill(null)),
        h("small", {}, counted(place.cards, "card")),
      ),
      h("span", { class: "unseen" }, counted(place.books.length, bookNoun(picture))),
      books(place.books),
      status && h("span", { class: "tag status" }, status),
      bestOdds(picture, (ask) => ask.target === seat && ask.rank === session.playback.chosenRank),
    ),
    person?.may_call_bot && callBotButton(session, person),
  );
}

/** @param {Session} session @param {Picture} picture */
function hand(session, picture) {
  const { hand, gained, lost } = picture;
  const mark = (/** @type {Card | null} */ card) =>
    lost.includes(card ?? "") && !hand.includes(card ?? "")
      ? "lost"
      : gained.includes(card ?? "")
        ? "gained"
        : "";
  const groups = byRank([...new Set([...hand, ...lost])]).map(({ rank, cards }) => {
    const held = cards.filter((card) => hand.includes(card));
    const news = cards.some((card) => mark(card) === "lost")
      ? "lost"
      : cards.some((card) => mark(card) === "gained") && "new";
    const tag =
      bestOdds(picture, (ask) => ask.rank === rank) || (news && h("span", { class: `tag ${news}` }, news));
    if (held.length === 0) return h("span", { key: rank, class: "group" }, fan(cards, mark), tag);
    const label = `${held.map(cardName).join(", ")}${tag ? `, ${tag.children.join("")}` : ""}`;
    const states = {
      "aria-label": label,
      "aria-pressed": `${session.playback.chosenRank === rank}`,
      "data-start": session.playback.isMyTurn,
      key: rank,
    };
    return h(
      "button",
      { type: "button", class: "group", ...states, click: () => chooseRank(session, rank) },
      fan(cards, mark),
      tag,
    );
  });
  return h(
    "div",
    { class: groups.length > 8 ? "hand crowded" : "hand", role: "group", "aria-label": "Your cards" },
    ...groups,
  );
}

/** @param {Session} session @param {Room} room @param {Picture} picture */
function prompt(session, room, picture) {
  if (!session.isOnline) return "Reconnecting…";
  if (session.person(room.me)?.has_stand_in) return "A bot is playing for you";
  if (picture.viewer === null) return `You are watching. ${whyWatching(room)}`;
  if (session.playback.acting || picture.turn === null) return "";
  if (!session.playback.isMyTurn) return `${picture.places[picture.turn].name}'s turn`;
  if (room.young_child) return session.playback.chosenRank ? "Who?" : "Your turn!";
  if (picture.hint)
    return `The expert would ask ${picture.places[picture.hint.ask.target].name} for ${picture.hint.ask.rank}s`;
  if (session.playback.chosenRank) return "Now tap a player to ask";
  return picture.again ? "Go again! Tap a card" : "Your turn! Tap a card";
}

/** A bar that shrinks. @param {number} deadline @param {number} seconds */
function countdown(deadline, seconds) {
  const left = Math.max(deadline - Date.now(), 1);
  const style = `--from: ${left / (1000 * seconds)}; animation-duration: ${left}ms`;
  return h("span", { key: Date.now(), class: "countdown", "aria-hidden": "true", style });
}

/** @param {Session} session @param {Room} room @param {Picture} picture */
function ownSide(session, room, picture) {
  const { viewer } = picture;
  const banner = h("p", { class: "prompt" }, prompt(session, room, picture));
  if (session.playback.deadline && !session.playback.acting)
    banner.children.push(countdown(session.playback.deadline, room.timer_seconds));
  const side = h(
    "section",
    { class: session.playback.isMyTurn ? "own my-turn" : "own", "aria-label": "Your side" },
    !picture.finish && banner,
  );
  if (viewer === null) return side;
  const laid = picture.places[viewer].books;
  const mayHint = session.playback.isMyTurn && !picture.hint && !room.young_child;
  const extra = session.person(room.me)?.has_stand_in
    ? button("I'm back", () => session.send({ type: "resume" }), { class: "small primary" })
    : mayHint && button(`Hint −${session.catalogue.hint_cost}`, () => session.takeHint(), { class: "small" });
  if (!picture.finish) side.children.push(hand(session, picture));
  side.children.push(
    h(
      "div",
      { class: "mine" },
      face(null, viewer),
      h("small", {}, counted(laid.length, bookNoun(picture))),
      books(laid),
      extra,
    ),
  );
  return side;
}

/** @param {Session} session */
function showMenu(session) {
  openDialog(
    () =>
      session.room && [
        "Menu",
        button("How to play", async () => showHelp((await session.query({ type: "help" })).paragraphs)),
        button("What has happened", () => showLog(session.playback)),
        button("Invite friends", () => showInvitation(session)),
        button(`People · ${hostName(session, session.room)} is host`, () => showPeople(session)),
        button("Move to another device", () => showPrivateLink(session)),
        timerMenu(session, session.room),
        button("Leave the game", () => session.leave()),
      ],
  );
}

/** @param {Session} session @param {Room} room @param {Picture} picture @returns {Screen} */
export function table(session, room, picture) {
  const count = picture.places.length;
  const clockwise = picture.places.map((_, step) => ((picture.viewer ?? -1) + 1 + step) % count);
  const others = clockwise.filter((seat) => seat !== picture.viewer);
  const mute = () => {
    toggleMute();
    redraw();
  };
  const layout = h(
    "div",
    { class: `table${room.young_child ? " young" : ""}${others.length > 3 ? " many" : ""}` },
    h(
      "header",
      { class: "bar" },
      h("h1", { tabindex: -1 }, "Go Fish"),
      picture.score !== null && !room.young_child && h("span", {}, `Score ${picture.score}`),
      button(isMuted() ? "Sound off" : "Sound on", mute, { class: "small" }),
      button("Menu", () => showMenu(session), { class: "small" }),
    ),
    h(
      "ul",
      { class: "others", "aria-label": "The other players" },
      ...others.map((seat) => opponent(session, room, picture, seat)),
    ),
    picture.finish ? result(session, room, picture, picture.finish) : pond(session, room, picture),
    ownSide(session, room, picture),
  );
  return {
    name: `game ${room.game}`,
    title: session.playback.isMyTurn ? "Your turn!" : "",
    content: [layout],
  };
}
