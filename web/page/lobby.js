// A room before its game: who sits where, and by which rules.

import { showInvitation, spacedCode } from "./dialogs.js";
import { button, capitalised, h } from "./dom.js";
import { face } from "./faces.js";
import { remember } from "./remembered.js";

/** @import {Chair, Room} from "./types.js" */
/** @import {Visit} from "./visit.js" */

const MOST_SEATS = 6;
let areRulesOpen = false;

/**
 * @param {string} label
 * @param {[value: string | number, words: string][]} choices
 * @param {string | number} current
 * @param {((value: string) => void) | false} choose `false` for someone who may only look
 */
function menu(label, choices, current, choose) {
  const options = choices.map(([value, words]) => h("option", { value, selected: value === current }, words));
  const select = h("select", { "data-key": label, "aria-label": label, disabled: !choose }, ...options);
  select.addEventListener("change", () => choose && choose(select.value));
  return select;
}

/** @param {Parameters<typeof menu>} details */
function labelledMenu(...details) {
  return h("label", { class: "setting" }, details[0], menu(...details));
}

/** @param {Visit} visit @param {Room} room */
export function timerMenu(visit, room) {
  /** @type {[number, string][]} */
  const choices = visit.catalogue.timers.map((seconds) => [seconds, seconds ? `${seconds} seconds` : "None"]);
  const choose = (/** @type {string} */ value) => visit.send({ type: "set_timer", seconds: Number(value) });
  return labelledMenu("Turn timer", choices, room.timer_seconds, room.is_host && choose);
}

/** @param {Visit} visit @param {Room} room @param {Chair} chair @param {number} seat */
function chairRow(visit, room, chair, seat) {
  const { levels } = visit.catalogue;
  const notes = [seat === room.seat && "you", chair.name === room.host && "host", chair.away && "away"];
  const note = levels.find(({ level }) => level === chair.bot)?.line ?? notes.filter(Boolean).join(" · ");
  /** @type {[string, string][]} */
  const choices = levels.map(({ level, difficulty }) => [level, capitalised(difficulty)]);
  const setLevel = (/** @type {string} */ level) => visit.send({ type: "set_bot", seat, level });
  const remove = { class: "round", "aria-label": `Remove ${chair.name}`, "data-key": `remove ${seat}` };
  return h(
    "li",
    {},
    face(chair.bot, seat),
    h("strong", {}, h("bdi", {}, chair.name)),
    h("small", {}, note),
    chair.bot && menu(`Level of seat ${seat + 1}`, choices, chair.bot, room.is_host && setLevel),
    room.is_host && seat !== room.seat && button("×", () => visit.send({ type: "unseat", seat }), remove),
  );
}

/** @param {Visit} visit @param {Room} room */
function players(visit, room) {
  const name = h("input", {
    value: room.name,
    maxlength: 2 * visit.catalogue.name_limit,
    "data-key": "name",
  });
  // A redraw takes the field away in mid-word, which must not count as a change of name.
  const rename = () => {
    if (!name.isConnected || name.value === room.name) return;
    remember("name", name.value);
    visit.send({ type: "rename", name: name.value });
  };
  name.addEventListener("change", () => queueMicrotask(rename));
  const addBot = () => visit.send({ type: "add_bot", level: room.young_child ? "forgetful" : "memory" });
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "Players"),
    h("ol", { class: "chairs" }, ...room.chairs.map((chair, seat) => chairRow(visit, room, chair, seat))),
    room.watchers.length > 0 && h("p", {}, `Watching: ${room.watchers.join(", ")}`),
    room.is_host && room.chairs.length < MOST_SEATS && button("Add a bot", addBot),
    h("label", { class: "field" }, "Your name", name),
  );
}

/** @param {Visit} visit @param {Room} room */
function rules(visit, room) {
  const { presets, rules } = visit.catalogue;
  /** @type {[string, string][]} */
  const choices = presets.map(({ preset }) => [preset, capitalised(preset)]);
  if (!room.preset) choices.push(["", "Your own"]);
  const setPreset = (/** @type {string} */ preset) => preset && visit.send({ type: "set_preset", preset });
  const houseRules = rules.map(({ rule, index, label, choices }) => {
    const choose = (/** @type {string} */ value) =>
      visit.send({ type: "set_rule", rule, value: Number(value) });
    return labelledMenu(
      label,
      choices.map(({ value, words }) => [value, words]),
      room.rules[index],
      room.is_host && choose,
    );
  });
  const details = h(
    "details",
    { open: areRulesOpen },
    h("summary", { "data-key": "house rules" }, "Each house rule"),
    ...houseRules,
  );
  details.addEventListener("toggle", () => (areRulesOpen = details.open));
  const young = h("input", {
    type: "checkbox",
    checked: room.young_child,
    disabled: !room.is_host,
    "data-key": "young",
  });
  young.addEventListener("change", () => visit.send({ type: "set_young_child", on: young.checked }));
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "Rules"),
    labelledMenu("Preset", choices, room.preset ?? "", room.is_host && setPreset),
    h("small", {}, presets.find(({ preset }) => preset === room.preset)?.line),
    details,
    timerMenu(visit, room),
    h("label", { class: "check" }, young, "For a young child"),
  );
}

/** @param {Visit} visit @param {Room} room */
export function lobby(visit, room) {
  const start = () => visit.send({ type: "start", after_game: room.game });
  return h(
    "div",
    { class: "sheet lobby" },
    h(
      "header",
      { class: "title" },
      h("h1", { tabindex: -1 }, "Room ", h("span", { class: "code" }, spacedCode(visit.code))),
    ),
    button("Invite friends", () => showInvitation(visit), { class: room.chairs.length < 2 && "primary" }),
    h("div", { class: "columns" }, players(visit, room), rules(visit, room)),
    h(
      "p",
      { class: "tale" },
      visit.isOnline
        ? (room.problem ?? (room.is_host ? "" : `Waiting for ${room.host} to deal.`))
        : "Reconnecting…",
    ),
    room.is_host && button("Deal the cards", start, { class: "primary", disabled: room.problem !== null }),
    button("Leave", () => visit.leave(), { class: "quiet" }),
  );
}
