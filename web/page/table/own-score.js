// Your score at the end of a game, and its place among the high scores.

import { button, form, h } from "../dom.js";
import { fetchScores, showScores } from "../high-scores.js";
import { redraw } from "../screen.js";
import { signed } from "../words.js";

/** @import {Finish, HighScore, OwnScore, Room} from "../messages.js" */
/** @import {Session} from "../session.js" */

/** The high scores, as they were when the game with this key had ended. @type {{key: string, scores: HighScore[] | null}} */
let known = { key: "", scores: null };

/** From 1. 0 if it has none. @param {OwnScore} own */
function placeOf({ key, list }) {
  if (known.key !== key) {
    const asked = (known = { key, scores: null });
    fetchScores().then((scores) => {
      Object.assign(asked, { scores });
      redraw();
    });
  }
  const listed = known.scores?.filter(({ rules }) => rules === list) ?? [];
  return listed.findIndex((score) => score.key === key) + 1;
}

/** @param {Session} session @param {Room} room @param {Finish} finish @param {number | null} viewer */
export function ownScore(session, room, finish, viewer) {
  const score = finish.scores.find(({ seat }) => seat === viewer);
  if (!score) return null;
  const parts = score.parts.map(({ label, points }) =>
    `${label}: ${signed(points)}`.replaceAll(" ", "\u00a0"),
  );
  if (score.parts.reduce((sum, { points }) => sum + points, 0) < 0) parts.push("A score is never below 0.");
  const place = room.own_score ? placeOf(room.own_score) : 0;
  const show = () => showScores(session.catalogue, room.own_score?.list ?? "classic", room.own_score?.key);
  return h(
    "div",
    { class: "own-score" },
    h(
      "p",
      {},
      !room.young_child && h("b", {}, `${score.total} points`),
      button(place > 0 ? `High score! No. ${place}` : "High scores", () => session.saveNameThen(show), {
        class: "small",
      }),
    ),
    place > 0 && !room.has_name && askForAName(session),
    !room.young_child && h("small", {}, parts.join(" · ")),
  );
}

/** @param {Session} session */
function askForAName(session) {
  const { text, problem } = session.nameDraft ?? { text: "", problem: "" };
  const input = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    (session.nameDraft = { text: target.value, problem: "" });
  const field = h("input", { value: text, input, required: true, autocomplete: "nickname" });
  return form(
    { class: "row" },
    () => session.saveNameThen(),
    h("label", { class: "field" }, "Add your name", field),
    h("button", {}, "Save"),
    problem && h("p", { class: "problem", role: "alert" }, problem),
  );
}
