// The links that a page hands out: to a room for friends, and to your own seat for another device.

import { button, h, svg } from "./dom.js";
import { hashOf, spacedCode } from "./links.js";
import { notify } from "./notices.js";
import { openDialog } from "./screen.js";

/** @import {Child} from "./dom.js" */
/** @import {Session} from "./session.js" */

const QUIET_ZONE = 4;

/** @param {Session} session */
export function showInvitation(session) {
  const code = h("b", { class: "code" }, spacedCode(session.code));
  showLink(
    session,
    hashOf(session.code),
    "Invite friends",
    "Scan it, open the link, or type the code ",
    code,
  );
}

/** @param {Session} session */
export function showPrivateLink(session) {
  const words =
    "Scan it or open the link there, and your seat moves. Keep it to yourself: whoever opens it first gets your cards.";
  showLink(session, hashOf(session.code, session.room?.link_key), "Move to another device", words);
}

/** @param {Session} session @param {string} hash @param {string} title @param {Child[]} words */
async function showLink(session, hash, title, ...words) {
  const isLoopback = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const sharedLink = isLoopback ? session.catalogue.shared_link : null;
  const link = new URL(hash, sharedLink ?? location.origin + location.pathname).href;
  const { rows } = await session.query({ type: "qr_code", link });
  const select = () => document.querySelector("dialog")?.querySelector("input")?.select();
  // A page on plain HTTP has no clipboard API.
  const copy = () => {
    select();
    notify(document.execCommand("copy") ? "Copied." : "The link is selected. Copy it from there.");
  };
  const field = h("input", { value: link, readonly: true, focus: select });
  const onlyHere =
    "This link works on this computer only. For phones, start gofish-web with --listen 0.0.0.0.";
  openDialog(() => [
    title,
    qrCode(rows),
    h("p", { class: "tale" }, ...words),
    h("div", { class: "row" }, h("label", { class: "field" }, "Link", field), button("Copy", copy)),
    isLoopback && !sharedLink && h("small", {}, onlyHere),
  ]);
}

/** @param {string[]} rows */
function qrCode(rows) {
  const size = rows.length + 2 * QUIET_ZONE;
  const modules = rows.flatMap((row, y) =>
    [...row].map((mark, x) => (mark === "#" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": "The link as a QR code" },
    svg("path", { d: modules.join("") }),
  );
}
