// Your score at the end of a game, and its place among the high scores.

import { button, form, h } from "../dom.js";
import { nameToSend } from "../fields.js";
import { fetchScores, showScores } from "../high-scores.js";
import { remember } from "../remembered.js";
import { redraw } from "../screen.js";

/** @import {Finish, HighScore, OwnScore, Room} from "../messages.js" */
/** @import {Session} from "../session.js" */

/** The high scores, as they were once a game had ended or its player had given a name. @type {{occasion: string, scores: HighScore[] | null}} */
let known = { occasion: "", scores: null };

/** @param {string} occasion */
function scoresOn(occasion) {
  if (known.occasion !== occasion) {
    const asked = (known = { occasion, scores: null });
    fetchScores().then((scores) => {
      Object.assign(asked, { scores });
      redraw();
    });
  }
  return known.scores;
}

/** @param {Session} session @param {Room} room @param {Finish} finish @param {number | null} viewer */
export function ownScore(session, room, finish, viewer) {
  const score = finish.scores.find(({ seat }) => seat === viewer);
  if (!score) return null;
  const parts = score.parts.map(({ label, points }) => `${label}: ${points}`.replaceAll(" ", "\u00a0"));
  const place = room.own_score && placeOf(session, room, room.own_score);
  const label = place && room.has_name ? `High score! No. ${place}` : "High scores";
  const list = room.own_score?.list ?? "classic";
  return h(
    "div",
    { class: "own-score" },
    h(
      "p",
      {},
      h("b", {}, `${score.total} points`),
      button(label, () => showScores(session.catalogue, list, room.own_score?.key), { class: "small" }),
    ),
    Boolean(place) && !room.has_name && askForAName(session),
    !room.young_child && h("small", {}, parts.join(" · ")),
  );
}

/** From 1, that it has or would have with a name. 0 if it has none. @param {Session} session @param {Room} room @param {OwnScore} own */
function placeOf(session, room, { key, list, total }) {
  const listed = scoresOn(`${key} ${room.has_name}`)?.filter(({ rules }) => rules === list);
  if (!listed || total === 0) return 0;
  if (room.has_name) return listed.findIndex((score) => score.key === key) + 1;
  const ahead = listed.filter(({ score }) => score >= total).length;
  return ahead < session.catalogue.high_scores_kept ? ahead + 1 : 0;
}

/** @param {Session} session */
function askForAName(session) {
  const draft = (session.nameDraft ??= { text: "", problem: "" });
  const input = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    Object.assign(draft, { text: target.value, problem: "" });
  const save = () => {
    remember("name", draft.text);
    session.send({ type: "rename", name: nameToSend(draft.text) });
  };
  return form(
    { class: "row" },
    save,
    h(
      "label",
      { class: "field" },
      "A high score! Your name",
      h("input", { value: draft.text, input, autocomplete: "nickname" }),
    ),
    h("button", {}, "Save"),
    draft.problem && h("p", { class: "problem", role: "alert" }, draft.problem),
  );
}
