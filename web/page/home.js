// The first screen.

import { button, form, h } from "./dom.js";
import { title } from "./entrance.js";
import { face } from "./faces.js";
import { checkbox, codeForm, ownNameField } from "./fields.js";
import { showHelp } from "./help.js";
import { showScores } from "./high-scores.js";
import { recall, remember } from "./remembered.js";
import { redraw } from "./screen.js";
import { CHAPTERS, hasPearl, strand } from "./story.js";
import { isLookingForGames, unfinishedGames } from "./unfinished.js";

/** @import {Catalogue, Level, Opponent} from "./messages.js" */
/** @import {Screen} from "./screen.js" */

/** @param {Opponent} opponent @param {() => void} click */
function chapter({ level, difficulty, line, name }, click) {
  const { place, scenery } = CHAPTERS[level];
  return h(
    "button",
    { type: "button", class: `chapter ${scenery}`, click, title: line },
    h("span", { class: "scenery" }, face(level)),
    h("strong", {}, `Play ${name}`),
    h("small", {}, `${place} · ${difficulty}`),
  );
}

/** @param {Catalogue} catalogue */
function tale({ levels }) {
  const left = levels.filter(({ level }) => !hasPearl(level)).length;
  if (left === 0) return "All four pearls are yours. The sea wants a rematch.";
  return left === levels.length
    ? "Beat each of the four to win its pearl."
    : `${left} to go. How deep dare you dive?`;
}

/**
 * @param {Catalogue} catalogue
 * @param {string} nameProblem why the last try at a room was refused
 * @param {(opponent: Level | null, isForAChild: boolean) => void} makeRoom
 * @returns {Screen}
 */
export function home(catalogue, nameProblem, makeRoom) {
  const isForAChild = recall("young") !== "";
  const setForAChild = (/** @type {boolean} */ isOn) => {
    remember("young", isOn ? "yes" : "");
    redraw();
  };
  const choices = () => [
    h("p", { class: "tale" }, tale(catalogue)),
    checkbox("For a young child: pairs of sea creatures", isForAChild, setForAChild),
    unfinishedGames(),
    h(
      "div",
      { class: "chapters" },
      ...catalogue.levels.map((opponent) => chapter(opponent, () => makeRoom(opponent.level, isForAChild))),
    ),
    h(
      "section",
      { class: "panel" },
      h("h2", {}, "Play with friends"),
      form(
        { class: "stacked" },
        () => makeRoom(null, isForAChild),
        ownNameField(nameProblem),
        h("button", { class: "primary" }, "Make a room"),
      ),
      codeForm("Or a friend's code"),
    ),
    h(
      "div",
      { class: "row" },
      button("How to play", () =>
        showHelp(isForAChild ? catalogue.help_for_a_child : catalogue.help, isForAChild),
      ),
      button("High scores", () => showScores(catalogue, isForAChild ? "pairs" : "classic")),
    ),
  ];
  const sheet = h("div", { class: "sheet home" }, title(), strand(), ...(isLookingForGames ? [] : choices()));
  return { name: "home", content: [sheet] };
}
