// The table's two corner buttons, and the menu.

import { showHelp, showLog } from "../dialogs.js";
import { button, h } from "../dom.js";
import { timerMenu } from "../lobby.js";
import { hostName, showPeople } from "../people.js";
import { carefulButton, openDialog, redraw } from "../screen.js";
import { showInvitation, showPrivateLink } from "../sharing.js";
import { isMuted, toggleMute } from "../sound.js";
import { sign } from "../sprites.js";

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

/** @param {Session} session */
function showMenu(session) {
  openDialog(() => {
    const { room } = session;
    if (!room) return null;
    const isOver = room.next_deal !== null;
    const hasCompany = room.people.length > 1;
    return [
      "Menu",
      button("How to play", async () => showHelp((await session.query({ type: "help" })).paragraphs)),
      button("What has happened", () => showLog(session.playback)),
      button("Invite friends", () => showInvitation(session)),
      hasCompany &&
        button(`People · ${room.host === room.me ? "you are" : `${hostName(session, room)} is`} host`, () =>
          showPeople(session),
        ),
      button("Move to another device", () => showPrivateLink(session)),
      isOver &&
        session.mayHost &&
        button("Change players or rules", () => session.send({ type: "to_lobby" })),
      timerMenu(session, room),
      button("Leave the game", () =>
        isOver || session.playback.picture?.viewer === null
          ? session.leave()
          : askHowToLeave(session, hasCompany),
      ),
    ];
  });
}

/** @param {Session} session @param {boolean} hasCompany */
function askHowToLeave(session, hasCompany) {
  const consequence = hasCompany
    ? "If you keep your seat, the others wait or call a bot. If you give it up, a bot finishes for you."
    : "A game that you keep waits on the home screen for three days.";
  openDialog(() => [
    "Leave the game?",
    h("p", {}, consequence),
    button("Keep it for later", session.goHome, { class: "primary" }),
    carefulButton("Give it up", () => session.leave()),
  ]);
}
