// The drawings of art/sprites.svg, which are put in the document once and then used by their ids.

import { byId, svg } from "./dom.js";

/** @import {Attributes} from "./dom.js" */

/** @param {string} text that file's */
export function installSprites(text) {
  const { documentElement } = new DOMParser().parseFromString(text, "image/svg+xml");
  byId("sprites").replaceChildren(documentElement);
}

/** Part of a drawing. @param {string} id @param {Attributes} attributes */
export function use(id, attributes = {}) {
  return svg("use", { href: `#${id}`, ...attributes });
}

/** A drawing of its own, that says nothing to a screen reader. @param {string} id */
export function sign(id) {
  return svg("svg", { class: "sign", viewBox: "0 0 100 100", "aria-hidden": "true" }, use(id));
}

/** @param {boolean} hasPearl @param {Attributes} attributes */
export function shell(hasPearl, attributes = {}) {
  const own = { class: hasPearl ? "shell" : "shell empty", viewBox: "0 0 100 100", role: "img" };
  return svg("svg", { ...own, ...attributes }, use("shell"), hasPearl && use("pearl", { class: "pearl" }));
}
