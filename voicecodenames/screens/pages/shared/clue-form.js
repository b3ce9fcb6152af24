// The dialog in which a clue is typed or mended. What was typed stays until the referee has taken it,
// but only for the team that typed it: the spymasters may share a screen.

import { h, notice, setText, wireDialog } from "./dom.js";
import { icon } from "./icons.js";
import { letterKeys } from "./letters.js";
import { ask, on, state } from "./link.js";
import { say } from "./say.js";

/** @typedef {import("./state.js").ClueForm} ClueForm */

const NUMBERS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, "unlimited"];

/** @type {Map<string, { word: string, picked: number | string | null }>} */
const drafts = new Map();
/** @type {ClueForm} */
let form;
let draftName = "";
/** Null until a number is tapped. One that the form came with gives way to a typed one. */
let picked = /** @type {number | string | null} */ (null);

const word = /** @type {HTMLInputElement} */ (
  h("input", {
    id: "clue-word",
    required: true,
    maxlength: 52,
    autocomplete: "off",
    autocapitalize: "off",
    "aria-label": say("clue.word"),
    placeholder: say("clue.example"),
  })
);
const numbers = NUMBERS.map((number) => {
  const attributes = { type: "radio", name: "number", "aria-label": number === "unlimited" ? say("clue.unlimited") : number };
  return /** @type {HTMLInputElement} */ (h("input", { ...attributes, onclick: () => (picked = number) }));
});
const title = h("h2", { id: "clue-title" });
const fault = h("p.fault", { role: "alert" });
const submit = h("button.button.primary", { type: "submit" });
const withdraw = h("button.button", { type: "button", onclick: () => offer({ act: "wrong-clue" }) }, say("clue.take-back"));
const letters = letterKeys(word);
const close = h("button.button", { type: "button", "data-close": true, "aria-label": say("page.close") }, icon("close"));
const dialog = wireDialog(
  h(
    "dialog.entry-form",
    { "aria-labelledby": "clue-title", onclick: keep, oninput: keep },
    h(
      "form",
      { onsubmit: give },
      h("header", {}, h("div", {}, title, fault), close),
      h("div.entry", {}, word, withdraw, submit),
      h(
        "div.numbers",
        { role: "radiogroup", "aria-label": say("clue.number") },
        numbers.map((input, at) => h("label.choice", {}, input, h("span", {}, NUMBERS[at] === "unlimited" ? "∞" : NUMBERS[at]))),
      ),
      letters,
    ),
  ),
);
document.body.append(dialog);

const nameFor = (/** @type {ClueForm} */ { act, team, word }) => `${state.game_id} ${team} ${act} ${word}`;

on("state", () => {
  /** @type {ClueForm | null} */
  const now = state.scene?.clue_form;
  // A clue that was typed and then said aloud has been given.
  for (const [name, draft] of drafts) if (name !== (now && nameFor(now)) && draft.word === now?.word) drafts.delete(name);
  if (!dialog.open) return;
  if (now && nameFor(now) === draftName) return label(now);
  dialog.close();
  const overtaken = form.act === "clue" && now?.act === "clue" && now.team !== form.team;
  if (overtaken && drafts.get(nameFor(form))?.word) notice(say("clue.turn-passed", { team: say(`team.${form.team}`) }));
});

/** @param {boolean} withLetters */
export function openClueForm(withLetters) {
  label(state.scene.clue_form);
  draftName = nameFor(form);
  const draft = drafts.get(draftName);
  [word.value, picked] = [draft?.word ?? form.word, draft?.picked ?? null];
  numbers.forEach((input, index) => (input.checked = NUMBERS[index] === (picked ?? form.number)));
  letters.hidden = !withLetters;
  setText(fault, "");
  dialog.showModal();
  word.focus();
  word.select();
}

/** @param {ClueForm} now */
function label(now) {
  form = now;
  setText(title, form.title);
  setText(submit, form.submit);
  withdraw.hidden = !state.scene.allowed.includes("wrong-clue");
}

function keep() {
  drafts.set(draftName, { word: word.value, picked });
}

/** @param {Event} event */
function give(event) {
  event.preventDefault();
  offer({ act: form.act, word: word.value, number: picked });
}

/** @param {Record<string, unknown>} details */
async function offer(details) {
  const name = draftName;
  const refusal = await ask({ type: "command", ...details });
  setText(fault, refusal ?? "");
  if (refusal) return;
  drafts.delete(name);
  dialog.close();
}
