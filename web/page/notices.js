// Passing news: on the screen for a few seconds, or for a screen reader alone.

import { byId } from "./dom.js";

const SPOKEN_KEPT = 20;
const NOTICE_MS = 6000;
let noticeTimer = 0;

/** @param {string} text */
export function speak(text) {
  const log = byId("spoken");
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.children.length > SPOKEN_KEPT) log.firstChild?.remove();
}

/** An open dialog covers the page, so it has a place for notices of its own. @param {string} text */
export function notify(text) {
  clearNotice();
  byId(document.querySelector("dialog[open]") ? "dialog-notice" : "notice").textContent = text;
  noticeTimer = setTimeout(clearNotice, NOTICE_MS);
}

export function clearNotice() {
  clearTimeout(noticeTimer);
  for (const id of ["notice", "dialog-notice"]) byId(id).replaceChildren();
}
