// What is on show: one screen, and perhaps a dialog over it. Both are described afresh after any change.

import { button, byId, h, update } from "./dom.js";

/** @import {Child} from "./dom.js" */

/**
 * A new `name` is a new screen, which starts at its top with no dialog.
 * @typedef {{name: string, title?: string, content: Child[]}} Screen
 * @typedef {() => [title: string, ...content: Child[]] | null} Dialog it closes by giving `null`
 */

const dialogElement = /** @type {HTMLDialogElement} */ (byId("dialog"));
/** @type {() => Screen} */
let describeScreen = () => ({ name: "", content: [] });
let shownName = "";
/** @type {Dialog | null} */
let dialog = null;
let dialogsOpened = 0;

dialogElement.addEventListener("close", () => dialogElement.open || closeDialog());

/** @param {() => Screen} describe */
export function showScreens(describe) {
  describeScreen = describe;
  redraw();
}

export function redraw() {
  const { name, title, content } = describeScreen();
  const isNew = name !== shownName;
  if (isNew) dialog = null;
  update(byId("screen"), [h("div", { key: name }, ...content)]);
  drawDialog();
  document.title = title ? `${title} Go Fish` : "Go Fish";
  if (isNew && shownName !== "") {
    window.scrollTo(0, 0);
    /** @type {HTMLElement | null} */
    const start = document.querySelector("[data-start]") ?? document.querySelector("h1");
    start?.focus({ preventScroll: true });
  }
  shownName = name;
}

/** @param {Dialog} describe */
export function openDialog(describe) {
  dialog = describe;
  dialogsOpened++;
  drawDialog();
  byId("dialog-title")?.focus();
}

export function closeDialog() {
  dialog = null;
  drawDialog();
}

/**
 * Asks before something that cannot be taken back.
 * @param {string} question @param {string} consequence @param {string} verb @param {() => void} act
 */
export function confirmThen(question, consequence, verb, act) {
  const agree = (/** @type {MouseEvent} */ event) => {
    // The second half of a double tap is no answer.
    if (event.detail > 1) return;
    closeDialog();
    act();
  };
  const answers = h(
    "div",
    { class: "row" },
    button("Cancel", closeDialog),
    button(verb, agree, { class: "danger" }),
  );
  openDialog(() => [question, h("p", {}, consequence), answers]);
}

function drawDialog() {
  const described = dialog?.();
  if (!described) {
    dialog = null;
    dialogElement.close();
    return update(byId("dialog-content"), []);
  }
  const [title, ...content] = described;
  const close = button("×", closeDialog, { class: "round", "aria-label": "Close" });
  const heading = h("div", { class: "heading" }, h("h2", { id: "dialog-title", tabindex: -1 }, title), close);
  update(byId("dialog-content"), [
    h("div", { key: dialogsOpened, class: "dialog-body" }, heading, ...content),
  ]);
  if (!dialogElement.open) dialogElement.showModal();
}
