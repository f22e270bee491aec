// A room before its game: who sits where, and by which rules. Every part keeps its size as people come and go,
// so that nothing moves under a finger.

import { button, form, h } from "./dom.js";
import { face } from "./faces.js";
import { checkbox, labelledMenu, menu, nameField } from "./fields.js";
import { spacedCode } from "./links.js";
import {
  claimRequest,
  confirmLeaving,
  confirmRemoval,
  dealButton,
  hostName,
  isSeated,
  mayRemove,
  nameOrYou,
  notesOn,
  showPeople,
} from "./people.js";
import { redraw } from "./screen.js";
import { showInvitation, showPrivateLink } from "./sharing.js";
import { capitalised, listed } from "./words.js";

/** @import {Chair, Level, Preset, Room, RuleMenu} from "./messages.js" */
/** @import {Screen} from "./screen.js" */
/** @import {Session} from "./session.js" */

const SEATS = 6;

/** @param {Session} session @param {Room} room */
export function timerMenu(session, room) {
  /** @type {[number, string][]} */
  const choices = session.catalogue.timers.map((seconds) => [
    seconds,
    seconds ? `${seconds} seconds` : "None",
  ]);
  const choose = (/** @type {string} */ value) => session.send({ type: "set_timer", seconds: Number(value) });
  return labelledMenu("Turn timer", choices, room.timer_seconds, room.may_host && choose);
}

/** @param {Session} session @param {Room} room @param {Chair} chair @param {number} seat */
function chairRow(session, room, { id, name, bot }, seat) {
  const { levels } = session.catalogue;
  const person = session.person(id);
  /** @type {[string, string][]} */
  const choices = levels.map(({ level, difficulty }) => [level, capitalised(difficulty)]);
  const setLevel = (/** @type {string} */ level) =>
    session.send({ type: "set_bot", bot: id, level: /** @type {Level} */ (level) });
  const remove = () => {
    if (person) confirmRemoval(session, person);
    else session.send({ type: "remove_bot", bot: id });
  };
  const isRemovable = person ? mayRemove(room, person) : room.may_host;
  return h(
    "li",
    { key: id },
    face(bot, seat),
    h(
      "span",
      { class: "who" },
      nameOrYou(room, id, name),
      h("small", {}, person ? notesOn(room, person) : levels.find(({ level }) => level === bot)?.line),
    ),
    bot && menu(`Level of seat ${seat + 1}`, choices, bot, room.may_host && setLevel),
    isRemovable && button("×", remove, { class: "round", "aria-label": `Remove ${name}` }),
  );
}

/** @param {Session} session @param {Room} room */
function players(session, room) {
  const addBot = () => session.send({ type: "add_bot", level: room.young_child ? "forgetful" : "memory" });
  const free = Array.from({ length: SEATS - room.chairs.length }, () =>
    h("li", { class: "free" }, h("small", {}, "Free seat")),
  );
  return h(
    "section",
    { class: "panel" },
    h(
      "div",
      { class: "heading" },
      h("h2", {}, "Players"),
      h(
        "div",
        { class: "row" },
        button("Add a bot", addBot, { class: "small", disabled: !room.may_host || free.length === 0 }),
        button("People", () => showPeople(session), { class: "small" }),
      ),
    ),
    h(
      "ol",
      { class: "chairs" },
      ...room.chairs.map((chair, seat) => chairRow(session, room, chair, seat)),
      ...free,
    ),
    renaming(session, room),
  );
}

/** @param {Session} session @param {Room} room */
function renaming(session, room) {
  const name = room.has_name ? (session.person(room.me)?.name ?? "") : "";
  const type = (/** @type {string} */ text) => {
    session.nameDraft = { text, problem: "" };
    redraw();
  };
  const rename = () => {
    if (!session.nameDraft?.problem) session.saveNameThen();
  };
  const { text, problem } = session.nameDraft ?? { text: name, problem: "" };
  return form({}, rename, nameField(text, problem, type, { change: rename }));
}

/** @param {Session} session @param {Room} room @param {RuleMenu} ruleMenu */
function houseRule(session, room, { rule, index, label, choices }) {
  const choose = (/** @type {string} */ value) =>
    session.send({ type: "set_rule", rule, value: value ? Number(value) : null });
  if (rule !== "hand_size") return labelledMenu(label, choices, room.rules[index], room.may_host && choose);
  // Only this rule of a preset depends on the number of players, so only here is "as usual" a choice apart.
  const isChosen = room.chosen_rules.includes(rule);
  const usual = isChosen ? "as usual" : `as usual: ${room.rules[index]}`;
  return labelledMenu(
    label,
    [["", usual], ...choices],
    isChosen ? room.rules[index] : "",
    room.may_host && choose,
  );
}

/** @param {Session} session @param {Room} room */
function rules(session, room) {
  const { presets, rules } = session.catalogue;
  /** @type {[string, string][]} */
  const choices = presets.map(({ preset }) => [preset, capitalised(preset)]);
  if (!room.preset) choices.push(["", "Your own"]);
  const setPreset = (/** @type {string} */ preset) =>
    preset && session.send({ type: "set_preset", preset: /** @type {Preset} */ (preset) });
  const setYoung = (/** @type {boolean} */ on) => session.send({ type: "set_young_child", on });
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "Rules"),
    labelledMenu("Preset", choices, room.preset ?? "", room.may_host && setPreset),
    h("small", {}, presets.find(({ preset }) => preset === room.preset)?.line ?? "Your own house rules."),
    timerMenu(session, room),
    checkbox("For a young child", room.young_child, room.may_host && setYoung),
    h(
      "details",
      {},
      h("summary", {}, "Each house rule"),
      ...rules.map((rule) => houseRule(session, room, rule)),
    ),
  );
}

/** @param {Session} session @param {Room} room */
function status(session, room) {
  if (!session.isOnline) return "Reconnecting…";
  if (!isSeated(room, room.me))
    return "All six seats are taken. You get the first that is free when the cards are dealt.";
  if (room.next_deal?.problem) {
    const isTooFew = room.chairs.length - room.next_deal.without.length < 2;
    return room.next_deal.problem + (isTooFew && room.may_host ? " Invite a friend, or add a bot." : "");
  }
  if (!room.may_deal) return `Waiting for ${hostName(session, room)} to deal.`;
  if (!room.may_host) return `${hostName(session, room)} is not at their screen, so you may deal.`;
  const watchers = room.people.filter(
    ({ id, presence }) => ["here", "idle"].includes(presence) && !isSeated(room, id),
  );
  return watchers.length > 0
    ? `Waiting for a seat: ${listed(watchers.map(({ name }) => name))}.`
    : "Ready when you are.";
}

/** @param {Session} session @param {Room} room @returns {Screen} */
export function lobby(session, room) {
  const heading = h("h1", { tabindex: -1 }, "Room ", h("span", { class: "code" }, spacedCode(session.code)));
  const sheet = h(
    "div",
    { class: "sheet lobby" },
    h("header", { class: "title" }, heading),
    button("Invite friends", () => showInvitation(session), { class: room.chairs.length < 2 && "primary" }),
    h("div", { class: "columns" }, players(session, room), rules(session, room)),
    h(
      "div",
      { class: "row" },
      button("Move to another device", () => showPrivateLink(session), { class: "quiet" }),
      button("Leave", () => confirmLeaving(session, room), { class: "quiet" }),
    ),
    h(
      "footer",
      { class: "deal" },
      claimRequest(session, room) || h("p", { role: "status" }, status(session, room)),
      room.may_deal && dealButton(session, room, "Deal the cards"),
    ),
  );
  return { name: "lobby", content: [sheet] };
}
