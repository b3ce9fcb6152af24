// The dialog in which one card's word is typed, or picked from what else it might have been.

import { h, notice, setText, wireDialog } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { letterKeys } from "../shared/letters.js";
import { ask, on, state } from "../shared/link.js";
import { say } from "../shared/say.js";

const PICK_MS = 10_000;

/** @type {Map<string, string>} */
const drafts = new Map();
let place = 0;
let draftName = "";
let pickUntil = 0;

const word = /** @type {HTMLInputElement} */ (
  h("input", { maxlength: 40, required: true, autocomplete: "off", autocapitalize: "off", "aria-label": say("card.word") })
);
const title = h("h2", { id: "card-title" });
const fault = h("p.fault", { role: "alert" });
const readings = h("div.buttons.readings");
const clear = h("button.button", { type: "button", onclick: () => mend("") }, say("card.clear"));
const close = h("button.button", { type: "button", "data-close": true, "aria-label": say("page.close") }, icon("close"));
const letters = letterKeys(word);
const form = h(
  "form",
  { oninput: () => drafts.set(draftName, word.value) },
  h("header", {}, h("div", {}, title, fault), close),
  h("div.entry", {}, word, clear, h("button.button.primary", { type: "submit" }, say("card.keep"))),
  readings,
  letters,
);
const dialog = wireDialog(h("dialog.entry-form", { "aria-labelledby": "card-title" }, form));
document.body.append(dialog);

form.onsubmit = (event) => {
  event.preventDefault();
  mend(word.value);
};
on("state", ({ scene }) => scene.allowed.includes("mend-card") || dialog.close());

// A phone or tablet brings its own keyboard. A touch screen on the machine itself may have none.
export const needsLetters = () => state.on_machine && matchMedia("(any-pointer: coarse)").matches;

export const isMending = () => performance.now() < pickUntil;

/** The next card that is tapped gets mended. */
export function pickCardToMend() {
  pickUntil = performance.now() + PICK_MS;
  notice(say("card.pick"));
}

/**
 * @param {import("../shared/state.js").Card} card
 * @param {number} number Its place on the board, from 1.
 */
export function openCardForm(card, number) {
  const { columns, mode } = state.scene;
  [place, draftName, pickUntil] = [number, `${number} ${card.text}`, 0];
  word.value = drafts.get(draftName) ?? card.text;
  setText(title, say("card.title", { row: Math.ceil(number / columns), column: ((number - 1) % columns) + 1 }));
  setText(fault, "");
  readings.replaceChildren(
    ...(card.readings ?? []).map((text) => h("button.button", { type: "button", onclick: () => mend(text) }, text)),
  );
  clear.hidden = !(mode === "dictation" && card.text);
  letters.hidden = !needsLetters();
  notice("");
  dialog.showModal();
  word.focus();
  word.select();
}

/** @param {string} text */
async function mend(text) {
  const name = draftName;
  const refusal = await ask({ type: "command", act: "mend-card", word: text, number: place });
  setText(fault, refusal ?? "");
  if (refusal) return;
  drafts.delete(name);
  dialog.close();
}
