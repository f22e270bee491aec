// What is on show: one screen, and perhaps a dialog over it. Both are described afresh after any change.

import { button, byId, h, update } from "./dom.js";

/** @import {Child} from "./dom.js" */

/**
 * A new `name` is a new screen, which starts at its top with no dialog.
 * @typedef {{name: string, title?: string, content: Child[]}} Screen
 * @typedef {() => [title: string, ...content: Child[]] | null} Dialog it closes by giving `null`
 */

/** Longer than the gap between impatient taps. */
const CALM_MS = 700;

const dialogElement = /** @type {HTMLDialogElement} */ (byId("dialog"));
/** @type {() => Screen} */
let describeScreen = () => ({ name: "", content: [] });
let shownName = "";
/** @type {Dialog | null} */
let dialog = null;
let dialogsOpened = 0;
/** Something has just appeared where a finger may be tapping for another reason. */
export let isWary = false;
let waryTimer = 0;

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

window.addEventListener("pointerdown", () => isWary && beWary(), { capture: true });

/** Until the tapping has paused. */
export function beWary() {
  isWary = true;
  clearTimeout(waryTimer);
  waryTimer = setTimeout(() => {
    isWary = false;
    redraw();
  }, CALM_MS);
}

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
  for (const element of document.querySelectorAll("[data-measured]")) {
    if (!measured.has(element)) measurer.observe(element);
    measured.add(element);
  }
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
  beWary();
  drawDialog();
  byId("dialog-title")?.focus();
}

export function closeDialog() {
  dialog = null;
  drawDialog();
}

/**
 * For what cannot be taken back. It wakes once its dialog has had a moment with no tap, so that none meant for
 * something else can fall on it.
 * @param {string} label @param {() => void} act
 */
export function carefulButton(label, act) {
  const agree = () => {
    closeDialog();
    act();
  };
  return button(label, agree, { class: "danger", disabled: isWary });
}

/** @param {string} question @param {string} consequence @param {string} verb @param {() => void} act */
export function confirmThen(question, consequence, verb, act) {
  const answers = () => h("div", { class: "row" }, button("Cancel", closeDialog), carefulButton(verb, act));
  openDialog(() => [question, h("p", {}, consequence), answers()]);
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
