// The screens between a link and a room: giving a name, asking for a seat, and each way of being kept out.

import { button, form, h } from "./dom.js";
import { face } from "./faces.js";
import { codeForm, nameToSend, ownName, ownNameField } from "./fields.js";
import { readLink, spacedCode } from "./links.js";
import { recall } from "./remembered.js";
import { confirmThen } from "./screen.js";
import { NO_ANSWER, isolated, listed } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {RefusalKind} from "./messages.js" */
/** @import {Screen} from "./screen.js" */
/** @import {Session} from "./session.js" */

export function title() {
  return h("header", { class: "title" }, face("forgetful"), h("h1", { tabindex: -1 }, "Go Fish"));
}

/** @param {string} name @param {Child[]} content @returns {Screen} */
function sheet(name, ...content) {
  return { name, content: [h("div", { class: "sheet narrow" }, title(), ...content)] };
}

/** @param {string} heading @param {Child[]} content */
function panel(heading, ...content) {
  return h("section", { class: "panel" }, h("h2", {}, heading), ...content);
}

/** @param {string} words @param {Child[]} more */
export function waiting(words, ...more) {
  return sheet("waiting", h("p", { class: "tale", role: "status" }, words), ...more);
}

/** A private link was opened in a browser that has another place in the room. @param {Session} session @param {Child} reason */
function secondSeat(session, reason) {
  const key = readLink(location.hash).key ?? "";
  const take = () => session.connect({ type: "link", key, gives_up_own_place: true });
  const consequence = "You leave your own place, and the link's seat moves to this browser.";
  return panel(
    "This link is for another seat",
    reason,
    button("Keep my place", () => session.connect(), { class: "primary" }),
    button("Give it up for the link's seat", () =>
      confirmThen("Give up your place?", consequence, "Give it up", take),
    ),
  );
}

/** @param {Session} session */
function lostPlace(session) {
  const { kind, reason } = session.lostPlace ?? {};
  if (!reason) return null;
  const why = h("p", { role: "alert" }, reason);
  if (kind !== "seat_moved") return h("section", { class: "panel" }, why);
  const takeBack = button("Take my seat back", () => session.connect({ type: "take_back" }), {
    class: "primary",
  });
  return panel("Your seat is on another device", why, takeBack);
}

/** @param {Session} session @returns {Screen} */
export function entrance(session) {
  const { closed, claim, isOnline } = session;
  const home = button("Home", session.goHome, { class: "quiet" });
  const trouble = !isOnline && h("p", { class: "tale", role: "status" }, NO_ANSWER);
  if (claim) {
    const cancel = button("Cancel", () => session.withdrawClaim());
    return sheet(
      "claim",
      panel("Asking for your seat", h("p", {}, claimProgress(claim)), cancel),
      trouble,
      home,
    );
  }
  if (!closed) return waiting(isOnline ? "Wading in…" : NO_ANSWER, home);
  const reason = h("p", { role: "alert" }, closed.reason);
  const onward = (/** @type {string} */ label, /** @type {() => void} */ act) =>
    button(label, act, { class: "primary" });
  switch (closed.kind) {
    case "stranger":
    case "place_lost":
    case "seat_moved":
    case "bad_name":
    case "name_taken":
      return sheet(
        "invitation",
        lostPlace(session),
        invitation(session, closed.kind, closed.reason),
        trouble,
        home,
      );
    case "has_another_place":
      return sheet("second seat", secondSeat(session, reason), trouble, home);
    case "no_room":
      return sheet(
        "no room",
        panel(
          "No such room",
          reason,
          session.token && h("p", {}, "This browser has kept your seat, in case the room comes back."),
          codeForm("The room's code", spacedCode(session.code)),
        ),
        home,
      );
    case "removed":
      return sheet(
        "removed",
        panel(
          "You were removed",
          reason,
          button("The host has let me back in", () => session.connect({ type: "come_back" })),
        ),
        home,
      );
    case "left": {
      const back = onward("Go back in", () => session.connect({ type: "come_back" }));
      return sheet("left", panel("Your seat is waiting", reason, back), trouble, home);
    }
    case "outdated":
      return sheet(
        "outdated",
        panel(
          "Go Fish has been updated",
          reason,
          onward("Reload", () => location.reload()),
        ),
      );
    case "other":
      return sheet(
        "closed",
        panel(
          "Not connected",
          reason,
          onward("Try again here", () => session.connect()),
        ),
        trouble,
        home,
      );
  }
}

/** @param {{name: string, is_held: boolean, approvers: string[]}} claim */
function claimProgress({ name, is_held, approvers }) {
  const holder = isolated(name);
  if (is_held) {
    return `${holder}'s game is open on another device, or was a moment ago, so only that device can agree. Once it has been closed for a minute, any other player can.`;
  }
  if (approvers.length === 0) {
    return "No other player is left to confirm who you are. Open the game on your other device, and answer there.";
  }
  return `Waiting for a player to confirm that you are ${holder}. Ask ${listed(approvers, "or")} to open the game and answer.`;
}

/** @param {Session} session @param {RefusalKind} kind @param {string} reason */
function invitation(session, kind, reason) {
  const mayTakeBack = session.lostPlace?.kind === "seat_moved";
  // The seat that was lost still has the remembered name.
  const suggested = mayTakeBack ? "" : recall("name");
  const enter = (/** @type {"join" | "claim"} */ type) =>
    session.connect({ type, name: nameToSend(ownName(suggested)) });
  const code = h("span", { class: "code" }, spacedCode(session.code));
  const otherDevice =
    kind === "name_taken"
      ? button("That's me: ask for my seat", () => enter("claim"))
      : h("small", {}, "Already playing here on another device? Type the name that you have there.");
  return form(
    { class: "panel" },
    () => enter("join"),
    mayTakeBack ? h("h2", {}, "Or join as someone else") : h("h2", {}, "You are invited to room ", code),
    ownNameField(kind === "bad_name" || kind === "name_taken" ? reason : "", suggested),
    h("button", { class: !mayTakeBack && "primary" }, "Join the game"),
    !mayTakeBack && otherDevice,
  );
}
