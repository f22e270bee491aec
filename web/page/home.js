// The first screen, and the door of somebody else's room.

import { showHelp, showScores } from "./dialogs.js";
import { button, capitalised, h } from "./dom.js";
import { face } from "./faces.js";
import { recall, remember } from "./remembered.js";
import { CHAPTERS, hasPearl } from "./story.js";

/** @import {Catalogue, Character} from "./types.js" */

/** @param {Catalogue} catalogue */
function nameField(catalogue) {
  const field = h("input", {
    value: recall("name"),
    maxlength: 2 * catalogue.name_limit,
    autocomplete: "nickname",
    "data-key": "name",
  });
  field.addEventListener("input", () => remember("name", field.value));
  return h("label", { class: "field" }, "Your name", field);
}

function title() {
  return h("header", { class: "title" }, face("forgetful"), h("h1", { tabindex: -1 }, "Go Fish"));
}

/** @param {Character} character @param {() => void} click */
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

/** @param {(event: Event) => void} act */
function onSubmit(act) {
  return {
    submit: (/** @type {Event} */ event) => {
      event.preventDefault();
      act(event);
    },
  };
}

/** @param {Catalogue} catalogue @param {(opening: object) => void} create */
export function home(catalogue, create) {
  const young = h("input", { type: "checkbox", checked: recall("young") !== "" });
  young.addEventListener("change", () => remember("young", young.checked ? "yes" : ""));
  const open = (/** @type {string | null} */ opponent) =>
    create({ type: "create", opponent, young_child: young.checked });
  const code = h("input", {
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  // A whole link may be pasted in place of its code.
  const join = onSubmit(() => (location.hash = code.value.split("#").at(-1) ?? ""));
  const pearls = catalogue.levels.filter(({ level }) => hasPearl(level)).length;
  return h(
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
      nameField(catalogue),
      button("Make a room", () => open(null), { class: "primary" }),
      h(
        "form",
        { class: "row", ...join },
        h("label", { class: "field" }, "Or a friend's code", code),
        h("button", {}, "Join"),
      ),
    ),
    h("label", { class: "check" }, young, "For a young child: pairs, big cards, few words"),
    h(
      "div",
      { class: "row" },
      button("How to play", () => showHelp(catalogue.help)),
      button("High scores", () => showScores(catalogue)),
    ),
  );
}

/** @param {Catalogue} catalogue @param {() => void} enter */
export function door(catalogue, enter) {
  const form = h(
    "form",
    { class: "panel", ...onSubmit(enter) },
    h("h2", {}, "You are invited"),
    nameField(catalogue),
  );
  form.append(h("button", { class: "primary" }, "Join the game"));
  return h("div", { class: "sheet" }, title(), form);
}

/** @param {string} words */
export function waiting(words) {
  return h("div", { class: "sheet" }, title(), h("p", { class: "tale" }, words));
}
