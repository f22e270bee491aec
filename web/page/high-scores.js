// The high scores: a list for each kind of game.

import { h } from "./dom.js";
import { face } from "./faces.js";
import { notify } from "./notices.js";
import { openDialog } from "./screen.js";
import { capitalised } from "./words.js";

/** @import {Catalogue, HighScore} from "./messages.js" */

/** @type {Record<string, string>} */
const TITLES = { house: "House rules", "house pairs": "House rules, with pairs" };

/** @returns {Promise<HighScore[] | null>} */
export function fetchScores() {
  return fetch("scores")
    .then((response) => response.json())
    .catch(() => null);
}

/** @param {Catalogue} catalogue @param {string} firstList @param {string} [ownKey] the row to mark */
export async function showScores(catalogue, firstList, ownKey) {
  const scores = await fetchScores();
  if (!scores) return notify("The high scores cannot be reached.");
  const row = (
    /** @type {HighScore} */ { name, score, against, hinted, key },
    /** @type {number} */ index,
  ) => {
    const opponent = catalogue.levels.find(({ level }) => level === against);
    const how = [
      key === ownKey && "this game",
      opponent
        ? `against ${/^e/.test(opponent.difficulty) ? "an" : "a"} ${opponent.difficulty} bot`
        : "against people",
      hinted && "with hints",
    ];
    return h(
      "li",
      { "aria-current": key === ownKey && "true" },
      h("b", { class: "place" }, `${index + 1}`),
      h(
        "span",
        { class: "who" },
        h("strong", {}, h("bdi", {}, name || "No name")),
        h("small", {}, how.filter(Boolean).join(" · ")),
      ),
      face(opponent?.level ?? null),
      h("b", { class: "score" }, `${score}`),
    );
  };
  const lists = [...new Set([firstList, ...scores.map(({ rules }) => rules)])].flatMap((list) => {
    const rows = scores.filter(({ rules }) => rules === list).map(row);
    const empty = h("p", {}, "Nobody has scored any points here yet.");
    return [
      h("h3", {}, TITLES[list] ?? capitalised(list)),
      rows.length > 0 ? h("ol", { class: "scores" }, ...rows) : empty,
    ];
  });
  openDialog(() => ["High scores", ...lists]);
  document.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}
