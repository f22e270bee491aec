// Small pieces of English.

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A name for the middle of a sentence. One in Hebrew or Arabic then cannot reorder its neighbours, or be
 * scrambled by the end of a line. @param {string} name */
export function isolated(name) {
  return `\u2068${name.replaceAll(" ", "\u00a0")}\u2069`;
}

/** "Ann, Bob and Cy". @param {string[]} names @param {"and" | "or"} joint */
export function listed(names, joint = "and") {
  return new Intl.ListFormat("en-GB", { type: joint === "or" ? "disjunction" : "conjunction" }).format(
    names.map(isolated),
  );
}

export const NO_ANSWER = "The server is not answering. Still trying…";

/** "+5", or "−10" with a true minus. @param {number} number */
export function signed(number) {
  return number < 0 ? `−${-number}` : `+${number}`;
}
