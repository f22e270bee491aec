// The table's two corner buttons, and the menu.

import { bookNoun } from "../cards.js";
import { showLog } from "../dialogs.js";
import { button, h } from "../dom.js";
import { showHelp } from "../help.js";
import { timerMenu } from "../lobby.js";
import { confirmLeaving, showPeople } from "../people.js";
import { dangerButton, openDialog, redraw } from "../screen.js";
import { showInvitation, showPrivateLink } from "../sharing.js";
import { isMuted, toggleMute } from "../sound.js";
import { sign } from "../sprites.js";
import { capitalised } from "../words.js";
import { showBooks } from "./books.js";

/** @import {Room} from "../messages.js" */
/** @import {Session} from "../session.js" */

/** @param {string} label @param {string} picture @param {() => void} click */
function signButton(label, picture, click) {
  return h("button", { type: "button", class: "round", "aria-label": label, click }, sign(picture));
}

export function soundButton() {
  const toggle = () => {
    toggleMute();
    redraw();
  };
  return isMuted()
    ? signButton("Sound off", "sign-silence", toggle)
    : signButton("Sound on", "sign-sound", toggle);
}

/** @param {Session} session */
export function menuButton(session) {
  return signButton("Menu", "sign-menu", () => showMenu(session));
}

/** @param {string} label @param {string} picture @param {() => void} click */
function tile(label, picture, click) {
  return h("button", { key: label, type: "button", class: "tile", click }, sign(picture), label);
}

/** @param {Session} session */
function showMenu(session) {
  openDialog(() => {
    const { playback } = session;
    const { room, picture } = playback;
    if (!room || !picture) return null;
    const isOver = room.next_deal !== null;
    const help = async () => showHelp((await session.query({ type: "help" })).help, room.young_child);
    const leave = isOver || picture.viewer === null ? confirmLeaving : askHowToLeave;
    const tiles = [
      tile("How to play", "sign-help", help),
      tile("What has happened", "sign-log", () => showLog(playback)),
      tile(`${capitalised(bookNoun(picture))}s`, "sign-books", () => showBooks(playback, picture.viewer)),
      tile("Invite friends", "sign-invite", () => showInvitation(session)),
      room.people.length > 1 && tile("People", "sign-people", () => showPeople(session)),
      tile("Move to another device", "sign-device", () => showPrivateLink(session)),
      isOver &&
        room.may_host &&
        tile("Change players or rules", "sign-cards", () => session.send({ type: "to_lobby" })),
      tile("Leave the game", "sign-leave", () => leave(session, room)),
    ];
    const hasATimer = room.timer_seconds > 0 || (room.may_host && room.people.length > 1);
    return ["Menu", h("div", { class: "tiles" }, ...tiles), hasATimer && timerMenu(session, room)];
  });
}

/** @param {Session} session @param {Room} room */
function askHowToLeave(session, room) {
  const heir = room.owner === room.me ? ", and someone else becomes the host" : "";
  const consequence =
    room.people.length > 1
      ? `If you keep your seat, the others wait or call a bot. If you give it up, a bot finishes for you${heir}.`
      : "A game that you keep waits on the home screen for three days.";
  openDialog(() => [
    "Leave the game?",
    h("p", {}, consequence),
    button("Keep it for later", session.goHome, { class: "primary" }),
    dangerButton("Give it up", () => session.leave()),
  ]);
}
