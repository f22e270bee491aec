// The table: the others at the top, the pond in the middle, and your own cards under your thumb.

import { books, byRank, cardName, fan, rankName, rankOf } from "./cards.js";
import { closeDialog, showDialog, showHelp, showInvitation, showLog } from "./dialogs.js";
import { button, byKey, counted, h, notify } from "./dom.js";
import { face } from "./faces.js";
import { timerMenu } from "./lobby.js";
import { bookNoun, pond, result } from "./pond.js";
import { isMuted, toggleMute } from "./sound.js";

/** @import {Card, Picture, Rank, Room} from "./types.js" */
/** @import {Visit} from "./visit.js" */

const MOST_BACKS = 8;

/** @param {Visit} visit @param {Rank} rank */
export function chooseRank(visit, rank) {
  const { picture } = visit;
  if (!picture?.hand.some((card) => rankOf(card) === rank))
    return notify(`You have no ${rankName(rank)} to ask with.`);
  visit.skip();
  if (!visit.isMyTurn) return visit.acting ? undefined : notify("Wait for your turn.");
  // With one player to ask, a second tap on the cards will do.
  if (visit.chosenRank === rank && picture.targets.length === 1)
    return visit.move({ type: "ask", target: picture.targets[0], rank });
  visit.choose(rank);
  byKey(`seat ${picture.targets[0]}`)?.focus({ preventScroll: true });
}

/** @param {Visit} visit @param {Picture} picture @param {number} target */
function askPlayer(visit, picture, target) {
  if (!visit.isMyTurn) return;
  if (!picture.targets.includes(target)) notify(`${picture.places[target].name} has no cards.`);
  else if (visit.chosenRank) visit.move({ type: "ask", target, rank: visit.chosenRank });
  else notify("First tap one of your cards.");
}

/** @param {Picture} picture @param {(ask: import("./types.js").Ask) => boolean} isMeant */
function bestOdds(picture, isMeant) {
  const percents = picture.hint?.odds.filter(({ ask }) => isMeant(ask)).map(({ percent }) => percent) ?? [];
  return percents.length > 0 && h("span", { class: "tag odds" }, `${Math.max(...percents)}%`);
}

/** @param {Visit} visit @param {Room} room @param {Picture} picture @param {number} seat */
function opponent(visit, room, picture, seat) {
  const [place, chair] = [picture.places[seat], room.chairs[seat]];
  const isAskable = visit.isMyTurn && visit.chosenRank !== null && picture.targets.includes(seat);
  const status = chair.stand_in ? "bot playing" : chair.away && "away";
  const classes = ["seat", picture.turn === seat && "to-move", isAskable && "askable"]
    .filter(Boolean)
    .join(" ");
  const keys = { "data-seat": seat, "data-key": `seat ${seat}`, "aria-disabled": `${!isAskable}` };
  const mayStandIn = room.is_host && chair.away && !chair.stand_in && !picture.finish;
  return h(
    "li",
    {},
    h(
      "button",
      { type: "button", class: classes, ...keys, click: () => askPlayer(visit, picture, seat) },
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
      bestOdds(picture, (ask) => ask.target === seat && ask.rank === visit.chosenRank),
    ),
    mayStandIn &&
      button("Let a bot play", () => visit.send({ type: "stand_in", seat }), {
        class: "small",
        "data-key": `stand in ${seat}`,
      }),
  );
}

/** @param {Visit} visit @param {Picture} picture */
function hand(visit, picture) {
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
    if (held.length === 0) return h("span", { class: "group" }, fan(cards, mark), tag);
    const label = `${held.map(cardName).join(", ")}${tag ? `, ${tag.textContent}` : ""}`;
    const states = {
      "aria-label": label,
      "aria-pressed": `${visit.chosenRank === rank}`,
      "data-key": `rank ${rank}`,
    };
    return h(
      "button",
      { type: "button", class: "group", ...states, click: () => chooseRank(visit, rank) },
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

/** @param {Visit} visit @param {Room} room @param {Picture} picture */
function prompt(visit, room, picture) {
  if (!visit.isOnline) return "Reconnecting…";
  if (visit.acting || picture.turn === null) return "";
  if (!visit.isMyTurn)
    return `${picture.places[picture.turn].name}'s turn${picture.viewer === null ? ". You are watching." : ""}`;
  if (room.young_child) return visit.chosenRank ? "Who?" : "Your turn!";
  if (picture.hint)
    return `The expert would ask ${picture.places[picture.hint.ask.target].name} for ${picture.hint.ask.rank}s`;
  if (visit.chosenRank) return "Now tap a player to ask";
  return picture.again ? "Go again! Tap a card" : "Your turn! Tap a card";
}

/** A bar that shrinks by the second. @param {number} deadline @param {number} seconds */
function countdown(deadline, seconds) {
  const bar = h("span", { class: "countdown", "aria-hidden": "true" });
  const left = Math.max(deadline - Date.now(), 1);
  const frames = [{ transform: `scaleX(${left / (1000 * seconds)})` }, { transform: "scaleX(0)" }];
  bar.animate(frames, { duration: left, fill: "both", easing: `steps(${Math.ceil(left / 1000)})` });
  return bar;
}

/** @param {Visit} visit @param {Room} room @param {Picture} picture */
function ownSide(visit, room, picture) {
  const { viewer } = picture;
  const banner = h("p", { class: "prompt" }, prompt(visit, room, picture));
  if (visit.deadline && !visit.acting) banner.append(countdown(visit.deadline, room.timer_seconds));
  const side = h(
    "section",
    { class: visit.isMyTurn ? "own my-turn" : "own", "aria-label": "Your side" },
    !picture.finish && banner,
  );
  if (viewer === null) return side;
  const laid = picture.places[viewer].books;
  const mayHint = visit.isMyTurn && !picture.hint && !room.young_child;
  const extra =
    room.chairs[viewer].stand_in && !picture.finish
      ? button("I'm back", () => visit.send({ type: "resume" }), { class: "small primary" })
      : mayHint &&
        button(`Hint −${visit.catalogue.hint_cost}`, () => visit.move({ type: "hint" }), { class: "small" });
  if (!picture.finish) side.append(hand(visit, picture));
  side.append(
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

/** @param {Visit} visit @param {Room} room */
function showMenu(visit, room) {
  const leave = () => {
    closeDialog();
    visit.leave();
  };
  showDialog(
    "Menu",
    button("How to play", async () => showHelp((await visit.query("help")).paragraphs)),
    button("What has happened", () => showLog(visit)),
    button("Invite friends", () => showInvitation(visit)),
    timerMenu(visit, room),
    room.watchers.length > 0 && h("p", {}, `Watching: ${room.watchers.join(", ")}`),
    button("Leave the game", leave),
  );
}

/** @param {Visit} visit @param {Room} room @param {Picture} picture */
export function table(visit, room, picture) {
  const count = picture.places.length;
  const clockwise = picture.places.map((_, step) => ((picture.viewer ?? -1) + 1 + step) % count);
  const others = clockwise.filter((seat) => seat !== picture.viewer);
  const mute = () => {
    toggleMute();
    visit.page.draw();
  };
  return h(
    "div",
    { class: `table${room.young_child ? " young" : ""}${others.length > 3 ? " many" : ""}` },
    h(
      "header",
      { class: "bar" },
      h("h1", { tabindex: -1 }, "Go Fish"),
      picture.score !== null && !room.young_child && h("span", {}, `Score ${picture.score}`),
      button(isMuted() ? "Sound off" : "Sound on", mute, { class: "small", "data-key": "sound" }),
      button("Menu", () => showMenu(visit, room), { class: "small" }),
    ),
    h(
      "ul",
      { class: "others", "aria-label": "The other players" },
      ...others.map((seat) => opponent(visit, room, picture, seat)),
    ),
    picture.finish ? result(visit, room, picture, picture.finish) : pond(visit, room, picture),
    ownSide(visit, room, picture),
  );
}
