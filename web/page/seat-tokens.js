// The secret that this browser keeps for its place in each room.

import { recall, recallAll, remember } from "./remembered.js";

/** The server's own, from `codes.rs`. */
const LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH = 26;
/** A server that does not know a token may only have been started on the wrong folder, so it is kept this long. */
const KEPT_WHILE_UNKNOWN_MS = 30 * 24 * 60 * 60 * 1000;

/** @param {string} code */
export function tokenFor(code) {
  return recall(`seat.${code}`) || null;
}

/** @param {string} code @param {string} token */
export function keepToken(code, token) {
  remember(`seat.${code}`, token);
  remember(`unknown.${code}`, "");
}

/** It is kept before it is sent, so the place is ours even if the answer is lost. @param {string} code */
export function makeToken(code) {
  const numbers = crypto.getRandomValues(new Uint32Array(LENGTH));
  const token = Array.from(numbers, (number) => LETTERS[number % LETTERS.length]).join("");
  keepToken(code, token);
  return token;
}

export function heldPlaces() {
  return recallAll("seat.").map((code) => ({ code, token: recall(`seat.${code}`) }));
}

/** @param {string} code @param {boolean} isKnown what the server has just said of its token */
export function noteWhetherKnown(code, isKnown) {
  const unknownSince = Number(recall(`unknown.${code}`)) || Date.now();
  const isForgotten = !isKnown && Date.now() - unknownSince > KEPT_WHILE_UNKNOWN_MS;
  remember(`unknown.${code}`, isKnown || isForgotten ? "" : `${unknownSince}`);
  if (isForgotten) remember(`seat.${code}`, "");
}
