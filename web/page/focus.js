// Where the focus goes when its control has gone, so that someone on a keyboard never starts again from the top.

import { usableControls } from "./taps.js";

/** @param {string} selector @returns {HTMLElement | null} */
function find(selector) {
  return document.querySelector(selector);
}

/** Where the next move begins: the chosen card, or else whatever has `data-start`. */
export function startOfTheMove() {
  return find('[data-start][aria-pressed="true"]') ?? find("[data-start]");
}

/** @param {() => void} change */
export function keepingFocus(change) {
  const [focused, before] = [document.activeElement, usableControls()];
  change();
  const isLost = document.activeElement?.matches("body, :disabled, dialog:not([open]) *") ?? true;
  if (!isLost || focused === document.body) return;
  const place = Math.max(
    before.findIndex((control) => control === focused),
    0,
  );
  const usable = usableControls();
  const neighbours = [...before.slice(0, place).reverse(), ...before.slice(place)];
  const next = [startOfTheMove(), ...neighbours].find((control) => control && usable.includes(control));
  (next ?? find("dialog[open] h2") ?? find("h1"))?.focus({ preventScroll: true });
}
