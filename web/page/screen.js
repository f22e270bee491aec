// What is on show: one screen, and perhaps a dialog over it. Both are described afresh after any change.

import { button, byId, h, update } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { watchingControls } from "./taps.js";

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

/** By the value of each element's `data-measured`. @type {Map<string, DOMRectReadOnly>} */
const sizes = new Map();
/** @type {WeakSet<Element>} */
const measured = new WeakSet();
const measurer = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (target.isConnected) sizes.set(target.getAttribute("data-measured") ?? "", contentRect);
  }
  redraw();
});

/** The size of the element with this `data-measured`. When it changes, the page is drawn again before it is painted. @param {string} name */
export function sizeOf(name) {
  return sizes.get(name) ?? { width: 0, height: 0 };
}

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
  changeThePage(() => {
    update(byId("screen"), [h("div", { key: name }, ...content)]);
    drawDialog();
  });
  for (const element of document.querySelectorAll("[data-measured]")) {
    if (!measured.has(element)) measurer.observe(element);
    measured.add(element);
  }
  document.title = title ? `${title} Go Fish` : "Go Fish";
  if (isNew && shownName !== "") {
    window.scrollTo(0, 0);
    /** @type {HTMLElement | null} */
    const start = document.querySelector("[data-start]") ?? document.querySelector("h1");
    start?.focus({ preventScroll: true });
  }
  shownName = name;
}

/** Every change goes through here, which protects the taps and the focus. @param {() => void} change */
function changeThePage(change) {
  keepingFocus(() => watchingControls(change));
}

/** @param {Dialog} describe */
export function openDialog(describe) {
  dialog = describe;
  dialogsOpened++;
  redraw();
  byId("dialog-title")?.focus();
}

export function closeDialog() {
  dialog = null;
  changeThePage(drawDialog);
}

/** In a dialog, for what cannot be taken back. @param {string} label @param {() => void} act */
export function dangerButton(label, act) {
  const agree = () => {
    closeDialog();
    act();
  };
  return button(label, agree, { class: "danger" });
}

/** @param {string} question @param {string} consequence @param {string} verb @param {() => void} act */
export function confirmThen(question, consequence, verb, act) {
  const answers = h("div", { class: "row" }, button("Cancel", closeDialog), dangerButton(verb, act));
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
