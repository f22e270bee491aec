// A face for each level of bot, and for people.

import { svg } from "./dom.js";

const INK = "#10242e";
const PEOPLE = ["#ff8f80", "#f6a6c1", "#a5e887", "#c9b6ff", "#ffb38a", "#9be3f0"];

/** @param {string} d @param {string} fill */
const shape = (d, fill) => svg("path", { d, fill });
/** @param {string} d @param {string} stroke */
const stroke = (d, stroke = INK) =>
  svg("path", { d, stroke, fill: "none", "stroke-width": 3, "stroke-linecap": "round" });
/** @param {number} cx @param {number} cy @param {number} r @param {string} fill */
const disc = (cx, cy, r, fill) => svg("circle", { cx, cy, r, fill });
/** @param {number} x @param {number} y @param {number} size */
const eye = (x, y, size) => [disc(x, y, size, "#fff"), disc(x - size / 5, y, size / 2, INK)];

/** @type {Record<string, () => import("./dom.js").Description[]>} */
const BOTS = {
  random: () => [
    shape("M66 52 94 30q-8 22 0 44z", "#19a974"),
    shape("M36 34q12-18 26 2z", "#19a974"),
    shape("M10 54q26-40 64-2-36 40-64 2", "#6fe3a5"),
    ...eye(31, 47, 10),
    disc(17, 59, 3, INK),
    disc(12, 30, 4, "#fff"),
  ],
  forgetful: () => [
    shape("M70 52q26-34 24 0t-24 0", "#e8741c"),
    shape("M66 52q34 40 28 0z", "#ff9f43"),
    shape("M30 28q16-22 32 2z", "#e8741c"),
    disc(44, 54, 31, "#ff9f43"),
    shape("M50 60q18 0 12 16z", "#e8741c"),
    ...eye(32, 47, 9),
    stroke("M20 64q8 8 16 2M25 33q7-4 13 0"),
  ],
  memory: () => [
    shape("M22 56q-4 24-14 28 18 6 26-10 2 18 16 18t16-18q8 16 26 10-10-4-14-28z", "#8e6bd8"),
    disc(50, 42, 31, "#ad8cf5"),
    disc(37, 43, 12, INK),
    disc(63, 43, 12, INK),
    ...eye(37, 43, 9.5),
    ...eye(63, 43, 9.5),
    stroke("M43 62q7 6 14 0"),
  ],
  expert: () => [
    shape("M76 56 96 30l-5 26 5 22z", "#4a6b82"),
    shape("M42 36 60 8l6 34z", "#4a6b82"),
    shape("M4 54q36-36 80 2-40 40-80-2", "#7fa1b8"),
    shape("M10 60q22 4 36 0-14 20-36 0", INK),
    shape("M13 60l4 7 4-6 4 7 4-7 4 7 4-7 3 5 4-6z", "#fff"),
    ...eye(31, 49, 6),
    stroke("M23 45l15-5M55 49v12M62 50v10"),
  ],
};

/** @param {string | null} level `null` for a person @param {number} seat */
export function face(level, seat = 0) {
  const person = () => [
    disc(50, 50, 38, PEOPLE[seat]),
    disc(37, 44, 4.5, INK),
    disc(63, 44, 4.5, INK),
    stroke("M35 60q15 15 30 0"),
  ];
  return svg(
    "svg",
    { class: "face", viewBox: "0 0 100 100", "aria-hidden": "true" },
    ...(BOTS[level ?? ""] ?? person)(),
  );
}
