// What must hold of the table in any window.

/** It runs in the page, and gives what is wrong and where the hand is. */
export function survey() {
  const faults = [];
  const name = (element) => element.getAttribute("aria-label") ?? element.textContent;
  const box = (element) => element.getBoundingClientRect();
  const isWithin = (inner, outer) =>
    inner.left >= outer.left - 1 &&
    inner.top >= outer.top - 1 &&
    inner.right <= outer.right + 1 &&
    inner.bottom <= outer.bottom + 1;
  const overlap = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const view = new DOMRect(0, 0, innerWidth, innerHeight);
  const parts = all(
    ".table button:not(.seat, .group), .plate, .seat .face, .banner, .bubble, .outcome > p, .pool, .hand .fan",
  );
  for (const [index, part] of parts.entries()) {
    if (!isWithin(box(part), view)) faults.push(`cut off: ${name(part)}`);
    for (const other of parts.slice(0, index))
      if (overlap(box(part), box(other))) faults.push(`${name(part)} covers ${name(other)}`);
  }
  for (const target of all(".table button")) {
    if (Math.min(box(target).width, box(target).height) < 43.5)
      faults.push(`too small to tap: ${name(target)}`);
  }
  for (const card of all(".hand .card")) if (box(card).width < 33) faults.push(`too small: ${name(card)}`);
  for (const count of all(".counts, .plate .name")) {
    if (!isWithin(box(count), box(count.closest("li")))) faults.push(`outside its seat: ${name(count)}`);
  }
  for (const book of all(".books > *")) {
    if (!isWithin(box(book), box(book.parentElement))) faults.push(`outside its row: ${name(book)}`);
  }
  if (!document.querySelector(".banner").textContent) faults.push("the banner is blank");
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
  return { faults, hand: JSON.stringify(box(document.querySelector(".hand"))) };
}
