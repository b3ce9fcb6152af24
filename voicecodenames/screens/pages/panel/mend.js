// One card of a list or a board: its spelling, and how it is said.

import { h } from "../shared/dom.js";
import { say } from "../shared/say.js";
import { Sheet } from "./sheet.js";

/** @typedef {(word: string, sound: string) => Promise<void>} Change An empty word removes the card. */

const input = () =>
  /** @type {HTMLInputElement} */ (h("input", { autocapitalize: "off", autocomplete: "off", onkeydown }));
const word = input();
const sound = input();
/** @type {Change} */
let change = async () => {};

const sheet = new Sheet(
  "mend",
  say("editor.mend"),
  h("button.button", { onclick: () => finish("") }, say("editor.remove")),
  h("button.button.primary", { onclick: () => finish(word.value) }, say("editor.done")),
);
sheet.body.append(
  h("label.field", {}, say("editor.word"), word),
  h("label.field", {}, say("editor.sound"), sound),
  h("p.note", {}, say("editor.sound-how")),
);

/**
 * @param {import("./types.js").Card} card
 * @param {Change} onChange
 * @param {boolean} [isDoubtful] Then it is the spelling that needs mending.
 */
export function mendCard(card, onChange, isDoubtful) {
  change = onChange;
  word.value = card.word;
  sound.value = card.sounds_like;
  sheet.open(isDoubtful ? word : sound);
  if (isDoubtful) word.select();
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  finish(word.value);
}

/** @param {string} spelling */
function finish(spelling) {
  sheet.attempt(async () => {
    await change(spelling, sound.value);
    sheet.close();
  });
}
