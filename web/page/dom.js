// Building the page. Text only ever becomes a text node, so a name cannot become markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => void)>} Attributes */

const SPOKEN_KEPT = 20;
const NOTICE_MS = 7000;

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes a function listens for the event of that name
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined)
      element.setAttribute(name, value === true ? "" : `${value}`);
  }
  element.append(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} label @param {() => void} click @param {Attributes} attributes */
export function button(label, click, attributes = {}) {
  return h("button", { type: "button", "data-key": label, click, ...attributes }, label);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} key @param {ParentNode} within @returns {HTMLElement | null} */
export function byKey(key, within = document) {
  return within.querySelector(`[data-key="${CSS.escape(key)}"]`);
}

/**
 * Replaces the content, and keeps the focus, and any typing, on the control with the same key.
 * @param {HTMLElement} container @param {Child[]} content
 */
export function redraw(container, ...content) {
  const focused = document.activeElement;
  const key = container.contains(focused) ? focused?.getAttribute("data-key") : null;
  container.replaceChildren();
  fill(container, {}, content);
  const successor = key ? byKey(key, container) : null;
  if (successor instanceof HTMLInputElement && focused instanceof HTMLInputElement)
    successor.value = focused.value;
  successor?.focus({ preventScroll: true });
}

/** For a screen reader alone. @param {string} text */
export function speak(text) {
  const log = byId("spoken");
  log.append(h("p", {}, text));
  if (log.children.length > SPOKEN_KEPT) log.firstChild?.remove();
}

let noticeTimer = 0;

/** @param {string} text */
export function notify(text) {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => byId("notice").replaceChildren(), NOTICE_MS);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
