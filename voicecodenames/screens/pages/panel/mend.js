// One card of a list or a board: its spelling, and how it is said.

import { h } from "../shared/dom.js";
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
  "Mend a card",
  h("button.button", { onclick: () => finish("") }, "Remove"),
  h("button.button.primary", { onclick: () => finish(word.value) }, "Done"),
);
sheet.body.append(
  h("label.field", {}, "On the card", word),
  h("label.field", {}, "Sounds like", sound),
  h("p.note", {}, "Spell its sound in ordinary words: “shove on” for Siobhan. Only the referee uses this."),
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
