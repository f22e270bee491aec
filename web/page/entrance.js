// The screens between a link and a room: giving a name, asking for a seat, and each way of being kept out.

import { button, form, h } from "./dom.js";
import { face } from "./faces.js";
import { codeForm, nameToSend, ownNameField } from "./fields.js";
import { spacedCode } from "./links.js";
import { isolated, listed } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Screen} from "./screen.js" */
/** @import {Session} from "./session.js" */

const LOST_PLACE = {
  gone: "This browser no longer has a place here. If you were playing, your seat has moved to another device.",
  declined: "The players did not give you that seat.",
};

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

/** A private link was opened in a browser that has another place in the room. @param {() => void} take @param {() => void} keep */
export function secondSeat(take, keep) {
  return sheet(
    "second seat",
    panel(
      "This link is for another seat",
      h("p", {}, "This browser already has a place in that room, and can hold only one."),
      button("Keep my place", keep, { class: "primary" }),
      button("Give it up for the link's seat", take),
    ),
  );
}

/** @param {Session} session @returns {Screen} */
export function entrance(session) {
  const { closed, claim, isOnline } = session;
  const home = button("Home", session.goHome, { class: "quiet" });
  const trouble =
    !isOnline && h("p", { class: "tale", role: "status" }, "The server is not answering. Still trying…");
  if (claim) {
    const cancel = button("Cancel", () => session.withdrawClaim());
    return sheet(
      "claim",
      panel("Asking for your seat", h("p", {}, claimProgress(claim)), cancel),
      trouble,
      home,
    );
  }
  if (!closed) return waiting(isOnline ? "Wading in…" : "The server is not answering. Still trying…", home);
  const reason = h("p", { role: "alert" }, closed.reason);
  const onward = (/** @type {string} */ label, /** @type {() => void} */ act) =>
    button(label, act, { class: "primary" });
  switch (closed.kind) {
    case "stranger":
    case "bad_name":
    case "name_taken":
      return sheet("invitation", invitation(session, closed.kind, closed.reason), trouble, home);
    case "no_room":
      return sheet(
        "no room",
        panel("No such room", reason, codeForm("The room's code", spacedCode(session.code))),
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

/** @param {{name: string, approvers: string[]}} claim */
function claimProgress({ name, approvers }) {
  if (approvers.length === 0) {
    return "No other player is in this game to confirm who you are. Use “Move to another device” on the old one if you still have it, or start a new game from Home.";
  }
  return `Waiting for a player to confirm that you are ${isolated(name)}. Ask ${listed(approvers, "or")} to open the game and answer.`;
}

/** @param {Session} session @param {"stranger" | "bad_name" | "name_taken"} kind @param {string} reason */
function invitation(session, kind, reason) {
  const enter = (/** @type {"join" | "claim"} */ type) => session.connect({ type, name: nameToSend() });
  return form(
    { class: "panel" },
    () => enter("join"),
    h("h2", {}, "You are invited to room ", h("span", { class: "code" }, spacedCode(session.code))),
    session.lostPlace && h("p", {}, LOST_PLACE[session.lostPlace]),
    ownNameField(kind === "stranger" ? "" : reason),
    h("button", { class: "primary" }, "Join the game"),
    kind === "name_taken"
      ? button("That's me: ask for my seat", () => enter("claim"))
      : h("small", {}, "Already playing here on another device? Type the name that you have there."),
  );
}
