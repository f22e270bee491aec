// The first screen.

import { showHelp, showScores } from "./dialogs.js";
import { button, h } from "./dom.js";
import { title } from "./entrance.js";
import { face } from "./faces.js";
import { checkbox, codeForm, nameToSend, ownNameField } from "./fields.js";
import { recall, remember } from "./remembered.js";
import { CHAPTERS, hasPearl } from "./story.js";
import { capitalised } from "./words.js";

/** @import {Catalogue, Hello, Level, Opponent} from "./messages.js" */
/** @import {Screen} from "./screen.js" */
/** @import {Session} from "./session.js" */

/** @param {Opponent} opponent @param {() => void} click */
function chapter({ level, difficulty, line, name }, click) {
  return h(
    "button",
    { type: "button", class: `chapter ${level}`, click },
    face(level),
    h("small", {}, `${CHAPTERS[level].place} · ${difficulty}`),
    h("strong", {}, `Play ${name}`),
    h("span", {}, capitalised(line)),
    hasPearl(level) && h("span", { class: "pearl", role: "img", "aria-label": "pearl won" }),
  );
}

/**
 * @param {Catalogue} catalogue
 * @param {Session | null} attempt at making a room, which has not yet succeeded
 * @param {(hello: Hello) => void} startSession
 * @returns {Screen}
 */
export function home(catalogue, attempt, startSession) {
  const open = (/** @type {Level | null} */ opponent) =>
    startSession({ type: "make", name: nameToSend(), opponent, young_child: recall("young") !== "" });
  const nameProblem = attempt?.closed?.kind === "bad_name" ? attempt.closed.reason : "";
  const pearls = catalogue.levels.filter(({ level }) => hasPearl(level)).length;
  const sheet = h(
    "div",
    { class: "sheet home" },
    title(),
    h(
      "p",
      { class: "tale" },
      pearls === 4
        ? "All four pearls are yours. The sea wants a rematch."
        : "Four card sharps guard four pearls. How deep dare you go?",
    ),
    recall("room") !== "" &&
      h("a", { class: "primary", href: `#${recall("room")}` }, "Back to your last game"),
    h(
      "div",
      { class: "chapters" },
      ...catalogue.levels.map((character) => chapter(character, () => open(character.level))),
    ),
    h(
      "section",
      { class: "panel" },
      h("h2", {}, "Play with friends"),
      ownNameField(nameProblem),
      button("Make a room", () => open(null), { class: "primary" }),
      codeForm("Or a friend's code"),
    ),
    checkbox("For a young child: pairs, big cards, few words", recall("young") !== "", (on) =>
      remember("young", on ? "yes" : ""),
    ),
    h(
      "div",
      { class: "row" },
      button("How to play", () => showHelp(catalogue.help)),
      button("High scores", () => showScores(catalogue)),
    ),
  );
  return { name: "home", content: [sheet] };
}
