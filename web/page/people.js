// The people in a room, and what can be done about each: stand-ins, claims, removals and the host's role.

import { button, h } from "./dom.js";
import { face } from "./faces.js";
import { confirmThen, dangerButton, openDialog } from "./screen.js";
import { isolated, listed } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Claim, Id, Person, Presence, Room} from "./messages.js" */
/** @import {Session} from "./session.js" */

/** @type {Record<Presence, string>} */
const PRESENCE = { here: "", idle: "idle", away: "away", left: "left", removed: "removed" };
const WHY_LEFT_OUT = {
  away: "You were away when the cards were dealt.",
  full: "People had all six seats when the cards were dealt.",
};

/** @param {Room} room @param {Id} id */
export function isSeated(room, id) {
  return room.chairs.some((chair) => chair.id === id);
}

/** @param {Room} room @param {Id} id @param {string} name */
export function nameOrYou(room, id, name) {
  return h("strong", {}, h("bdi", {}, id === room.me && !room.has_name ? "You" : name));
}

/** Such as "you · host". @param {Room} room @param {Person} person */
export function notesOn(room, { id, presence, has_stand_in }) {
  const isOut = presence === "removed" || presence === "left";
  const notes = [
    id === room.me && "you",
    id === room.host && "host",
    !isOut && !isSeated(room, id) && "watching",
    id !== room.me && PRESENCE[presence],
    has_stand_in && "bot playing",
  ];
  return notes.filter(Boolean).join(" · ");
}

/** For someone who has no seat in the game that is on. @param {Room} room */
export function whyWatching({ left_out }) {
  return `${left_out ? WHY_LEFT_OUT[left_out] : "This game began before you came."} You play next time if there is a seat.`;
}

/** @param {Session} session @param {Room} room */
export function deal(session, room) {
  session.saveNameThen(() => session.send({ type: "start", after_game: room.game }));
}

/** "Deal the cards", or with someone missing "Deal the cards without Bob". @param {Session} session @param {Room} room @param {string} label @param {Child} picture */
export function dealButton(session, room, label, picture = null) {
  const nameOf = (/** @type {Id} */ id) => (id === room.me ? "you" : (session.person(id)?.name ?? ""));
  const missing = room.next_deal?.without.map(nameOf) ?? [];
  const words =
    missing.length > 0
      ? `${label} without ${missing.length > 2 ? `${missing.length} people` : listed(missing)}`
      : label;
  const disabled = room.next_deal?.problem !== null;
  const click = () => deal(session, room);
  return h("button", { type: "button", class: "primary", disabled, click }, picture, words);
}

/** @param {Session} session @param {Room} room */
export function hostName(session, room) {
  return isolated(session.person(room.host)?.name ?? "the host");
}

/** @param {Room} room @param {Person} person */
export function mayRemove(room, { id, presence }) {
  return room.may_host && id !== room.me && id !== room.owner && presence !== "removed";
}

/** @param {Session} session @param {Person} person */
export function confirmRemoval(session, { id, name }) {
  const consequence =
    "They stay out until you let them back in. A bot finishes any game that they are playing.";
  confirmThen(`Remove ${isolated(name)}?`, consequence, "Remove", () =>
    session.send({ type: "remove", person: id }),
  );
}

/** @param {Session} session @param {Person} person */
function confirmHandOver(session, { id, name }) {
  const consequence = `The room becomes theirs. Only ${isolated(name)} can then give it back to you.`;
  confirmThen(`Make ${isolated(name)} the host?`, consequence, "Hand it over", () =>
    session.send({ type: "hand_over", person: id }),
  );
}

/** @param {Session} session @param {Room} room */
export function confirmLeaving(session, room) {
  const isHandedOn = room.owner === room.me && room.people.length > 1;
  const consequence = isHandedOn
    ? "Someone else becomes the host, and stays the host if you come back."
    : "It goes from your home screen. To come back, you need its link or its code.";
  confirmThen("Leave this room?", consequence, "Leave the room", () => session.leave());
}

/** @param {Session} session @param {Room} room @param {Person} person */
function personRow(session, room, person) {
  const { id, name, presence } = person;
  const action = (/** @type {string} */ label, /** @type {() => void} */ act) =>
    button(label, act, { key: label, class: "small", "aria-label": `${label}: ${name}` });
  const isClaimed = room.my_claim === id;
  const mayHandOver =
    room.owner === room.me && id !== room.me && (presence === "here" || presence === "idle");
  const seat = room.chairs.findIndex((chair) => chair.id === id);
  const actions = [
    person.may_call_bot && action("Let a bot play", () => session.send({ type: "call_bot", person: id })),
    (isClaimed || (person.may_claim && seat >= 0)) &&
      action(isClaimed ? "Stop asking" : "That's me", () =>
        session.send({ type: "claim", person: isClaimed ? null : id }),
      ),
    mayHandOver && action("Make host", () => confirmHandOver(session, person)),
    mayRemove(room, person) && action("Remove", () => confirmRemoval(session, person)),
    room.may_host &&
      presence === "removed" &&
      action("Let back in", () => session.send({ type: "readmit", person: id })),
  ];
  const notes = isClaimed ? "you have asked for this seat" : notesOn(room, person);
  return h(
    "li",
    { key: id, class: presence },
    face(null, Math.max(seat, 0)),
    h("span", { class: "who" }, nameOrYou(room, id, name), h("small", {}, notes)),
    actions.some(Boolean) && h("span", { class: "actions" }, ...actions),
  );
}

/** @param {Session} session */
export function showPeople(session) {
  openDialog(() => {
    const { room } = session;
    return (
      room && [
        "People",
        h("ul", { class: "people" }, ...room.people.map((person) => personRow(session, room, person))),
      ]
    );
  });
}

/** @param {Session} session @param {Room} room @param {Claim} claim */
function describeClaim(session, room, { claimant, holder }) {
  const asker = isolated(session.person(claimant)?.name ?? "Someone");
  const name = isolated(session.person(holder)?.name ?? "");
  const [whose, who] = holder === room.me ? ["your", "you"] : [`${name}'s`, name];
  return { news: `${asker} asks for ${whose} seat`, question: `Is that really ${who}?` };
}

/** @param {Session} session @param {Claim} claim */
function showClaim(session, claim) {
  const { claimant, holder } = claim;
  const answer = (/** @type {boolean} */ is_approved) => () =>
    session.send({ type: "answer_claim", claimant, is_approved });
  openDialog(() => {
    const { room } = session;
    if (!room?.claims.some((open) => open.claimant === claimant && open.holder === holder)) return null;
    const { news, question } = describeClaim(session, room, claim);
    const words = `${news}, from another device. If you agree, that device gets the seat and sees the cards.`;
    return [
      question,
      h("p", {}, words),
      h(
        "div",
        { class: "row" },
        button("No", answer(false)),
        dangerButton("Yes, hand it over", answer(true)),
      ),
    ];
  });
}

/** A stray tap on it only opens the question. @param {Session} session @param {Room} room */
export function claimRequest(session, room) {
  const [claim] = room.claims;
  const open =
    claim && button(`${describeClaim(session, room, claim).news}. Answer`, () => showClaim(session, claim));
  return open && h("div", { key: "claim", class: "claim", role: "alert" }, open);
}
