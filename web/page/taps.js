// One rule against stray taps: a control that has just appeared, moved or changed its words ignores them.
//
// So the second half of a double tap never falls on what the first half brought there, and neither does a tap that
// was on its way when another player changed the screen. Keys are not affected.

/** Nobody sees a control and aims at it sooner than this. */
const REACTION_MS = 350;
/** Taps that are this close together, in time and in pixels, are one impatient run. */
const RUN_GAP_MS = 700;
const RUN_RADIUS = 40;
const CONTROLS = "a[href], button, input, select, summary, label.check";

/** @type {WeakMap<Element, number>} */
const changedAt = new WeakMap();
let run = { x: 0, y: 0, began: -Infinity, latest: -Infinity };

/** The controls that can be used now, in the order of the page. @returns {HTMLElement[]} */
export function usableControls() {
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const controls = /** @type {HTMLElement[]} */ ([...scope.querySelectorAll(CONTROLS)]);
  return controls.filter((control) => !control.matches(":disabled") && control.getClientRects().length > 0);
}

/** One with `data-steady` means the same whatever its words. @param {HTMLElement} control */
function lookOf(control) {
  const { x, y } = control.getBoundingClientRect();
  return { x, y, words: control.hasAttribute("data-steady") ? "" : control.textContent };
}

/** Notes which controls `change` brings, moves or rewords. @param {() => void} change */
export function watchingControls(change) {
  const before = new Map(usableControls().map((control) => [control, lookOf(control)]));
  change();
  for (const control of usableControls()) {
    const [was, is] = [before.get(control), lookOf(control)];
    const isSame = was?.words === is.words && Math.hypot(is.x - was.x, is.y - was.y) < RUN_RADIUS / 4;
    if (!isSame) changedAt.set(control, performance.now());
  }
}

/** @param {PointerEvent} event */
function noteTap({ clientX: x, clientY: y }) {
  const now = performance.now();
  const goesOn = now - run.latest < RUN_GAP_MS && Math.hypot(x - run.x, y - run.y) < RUN_RADIUS;
  run = { x, y, began: goesOn ? run.began : now, latest: now };
}

/** @param {MouseEvent} event */
function stopIfStray(event) {
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  const changed = (control && changedAt.get(control)) || -Infinity;
  const isByKeyboard = event.detail === 0;
  if (isByKeyboard || (run.began > changed && run.latest > changed + REACTION_MS)) return;
  event.preventDefault();
  event.stopPropagation();
}

window.addEventListener("pointerdown", noteTap, { capture: true });
// A menu opens, and a field takes the focus, as soon as the button goes down.
for (const kind of /** @type {const} */ (["mousedown", "click"])) {
  window.addEventListener(kind, stopIfStray, { capture: true });
}
