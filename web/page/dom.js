// Describing the page, and bringing the document into line with a description.
//
// An element stays for as long as its key does, and with it stay its focus, its caret and its open menu. Text
// only ever becomes a text node, so a name cannot become markup.

/**
 * `key` tells a child from its siblings, and without one its place among the keyless does. A function listens
 * for the event of that name.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 * @typedef {{tag: string, namespace: string, attributes: Attributes, children: Child[]}} Description
 * @typedef {Description | string | false | null | undefined} Child
 */

const HTML = "http://www.w3.org/1999/xhtml";
const SVG = "http://www.w3.org/2000/svg";
/** What a person can change in a control, which the attribute of the same name then no longer sets. */
const LIVE_PROPERTIES = ["value", "checked"];

/** What each node was last drawn from. @type {WeakMap<Node, {key: string, attributes: Attributes}>} */
const drawn = new WeakMap();

/**
 * @param {keyof HTMLElementTagNameMap} tag @param {Attributes} attributes @param {Child[]} children
 * @returns {Description}
 */
export function h(tag, attributes = {}, ...children) {
  return { tag, namespace: HTML, attributes, children };
}

/**
 * @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {Child[]} children
 * @returns {Description}
 */
export function svg(tag, attributes, ...children) {
  return { tag, namespace: SVG, attributes, children };
}

/** @param {string} label @param {(event: MouseEvent) => unknown} click @param {Attributes} attributes */
export function button(label, click, attributes = {}) {
  return h("button", { type: "button", click, ...attributes }, label);
}

/** @param {Attributes} attributes @param {() => void} act @param {Child[]} children */
export function form(attributes, act, ...children) {
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    act();
  };
  return h("form", { ...attributes, submit }, ...children);
}

/** @param {(string | false | null | undefined)[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Element} parent @param {Child[]} children */
export function update(parent, children) {
  const wanted = withKeys(children);
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  // The stale go first, so that the rest need not move: a node that is moved loses the focus.
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key ?? "";
    if (wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = kept.get(key) ?? create(child);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    updateNode(node, key, child);
  }
}

/** @param {Child[]} children */
function withKeys(children) {
  /** @type {Map<string, Description | string>} */
  const keyed = new Map();
  let place = 0;
  for (const child of children) {
    if (!child) place++;
    else if (typeof child === "string") keyed.set(`text at ${place++}`, child);
    else if (child.attributes.key === undefined) keyed.set(`${child.tag} at ${place++}`, child);
    else keyed.set(`${child.tag} of ${child.attributes.key}`, child);
  }
  return keyed;
}

/** @param {Description | string} child */
function create(child) {
  return typeof child === "string" ? new Text() : document.createElementNS(child.namespace, child.tag);
}

/** @param {ChildNode} node @param {string} key @param {Description | string} child */
function updateNode(node, key, child) {
  const before = drawn.get(node)?.attributes ?? {};
  drawn.set(node, { key, attributes: typeof child === "string" ? {} : child.attributes });
  if (typeof child === "string") {
    if (node.textContent !== child) node.textContent = child;
    return;
  }
  const element = /** @type {HTMLElement} */ (node);
  const { attributes, children } = child;
  for (const name of Object.keys({ ...before, ...attributes })) {
    const isPlain = name !== "key" && !LIVE_PROPERTIES.includes(name);
    if (isPlain && attributes[name] !== before[name]) setAttribute(element, name, attributes[name]);
  }
  update(element, children);
  for (const name of LIVE_PROPERTIES.filter((name) => name in attributes)) {
    // What a person is in the middle of changing is left alone, unless there is news.
    const mayWrite = attributes[name] !== before[name] || element !== document.activeElement;
    const isStale = `${Reflect.get(element, name)}` !== `${attributes[name]}`;
    if (mayWrite && (isStale || !(name in before))) Reflect.set(element, name, attributes[name]);
  }
}

/** @param {HTMLElement} element @param {string} name @param {Attributes[string]} value */
function setAttribute(element, name, value) {
  if (typeof value === "function") element.addEventListener(name, dispatch);
  else if (value === false || value === null || value === undefined) element.removeAttribute(name);
  // The content security policy forbids the attribute, but not the property.
  else if (name === "style") element.style.cssText = `${value}`;
  else element.setAttribute(name, value === true ? "" : `${value}`);
}

/** @this {Node} @param {Event} event */
function dispatch(event) {
  const listener = drawn.get(this)?.attributes[event.type];
  if (typeof listener === "function") listener(event);
}
