// Controls that several screens share.

import { form, h } from "./dom.js";
import { hashOf, readLink } from "./links.js";
import { notify } from "./notices.js";
import { recall, remember } from "./remembered.js";

/** @import {Attributes} from "./dom.js" */

/**
 * It has no limit on length of its own, which would cut a name without a word.
 * @param {string} value @param {string} problem @param {(text: string) => void} onInput @param {Attributes} more
 */
export function nameField(value, problem, onInput, more = {}) {
  const input = (/** @type {{target: HTMLInputElement}} */ { target }) => onInput(target.value);
  const states = { "aria-invalid": problem !== "" && "true", "aria-describedby": "name-problem" };
  return h(
    "div",
    {},
    h(
      "label",
      { class: "field" },
      "Your name",
      h("input", { value, input, autocomplete: "nickname", ...states, ...more }),
    ),
    h("p", { id: "name-problem", class: "problem", role: "alert" }, problem),
  );
}

/** What has been typed for a name. It is remembered only once a room accepts it. @type {string | null} */
let typedName = null;

/** The name that this browser gives in any room. @param {string} suggested stands until a name is typed */
export function ownName(suggested = recall("name")) {
  return typedName ?? suggested;
}

/** @param {string} problem @param {string} [suggested] */
export function ownNameField(problem, suggested) {
  return nameField(ownName(suggested), problem, (text) => (typedName = text));
}

/** @param {string} name one that a room has accepted */
export function rememberName(name) {
  remember("name", name);
  typedName = null;
}

/** Far more than a name may have, and far less than a message. */
const MOST_SENT = 400;

/** @param {string} typed */
export function nameToSend(typed = ownName()) {
  return [...typed.normalize()].slice(0, MOST_SENT).join("");
}

/** What has been typed in the field for a code, and in place of which code that failed. */
let typedCode = { text: "", after: "" };

/** A whole link may be pasted in place of its code. @param {string} label @param {string} failed */
export function codeForm(label, failed = "") {
  if (typedCode.after !== failed) typedCode = { text: failed, after: failed };
  const input = (/** @type {{target: HTMLInputElement}} */ { target }) => (typedCode.text = target.value);
  const join = () => {
    const { code, key } = readLink(typedCode.text);
    if (!code) return notify("A room's code has 8 letters and digits, such as ABCD-2345.");
    // The same code again changes no link, but deserves another try.
    if (location.hash === hashOf(code, key)) window.dispatchEvent(new HashChangeEvent("hashchange"));
    else location.hash = hashOf(code, key);
  };
  const typing = { required: true, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  return form(
    { class: "row" },
    join,
    h("label", { class: "field" }, label, h("input", { value: typedCode.text, input, ...typing })),
    h("button", {}, "Join"),
  );
}

/**
 * @param {string} label
 * @param {[value: string | number, words: string][]} choices
 * @param {string | number} value
 * @param {((value: string) => void) | false} choose `false` for someone who may only look
 */
export function menu(label, choices, value, choose) {
  const options = choices.map(([value, words]) => h("option", { key: value, value: `${value}` }, words));
  const change = (/** @type {{target: HTMLSelectElement}} */ { target }) => choose && choose(target.value);
  return h(
    "select",
    { value: `${value}`, "aria-label": label, "data-steady": true, disabled: !choose, change },
    ...options,
  );
}

/** @param {Parameters<typeof menu>} details */
export function labelledMenu(...details) {
  return h("label", { class: "setting", key: details[0] }, details[0], menu(...details));
}

/** @param {string} label @param {boolean} checked @param {((checked: boolean) => void) | false} choose */
export function checkbox(label, checked, choose) {
  const change = (/** @type {{target: HTMLInputElement}} */ { target }) => choose && choose(target.checked);
  return h(
    "label",
    { class: "check" },
    h("input", { type: "checkbox", checked, disabled: !choose, change }),
    label,
  );
}
