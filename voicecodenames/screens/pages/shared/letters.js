// Letter keys, for a panel that may have no keyboard of any kind.

import { h } from "./dom.js";
import { say } from "./say.js";

/**
 * They work as a real keyboard does: at the caret, and in place of whatever is selected.
 * @param {HTMLInputElement} input
 */
export function letterKeys(input) {
  /** @type {(text: string, back: number) => void} */
  const type = (text, back) => {
    const [start, end] = [input.selectionStart ?? 0, input.selectionEnd ?? 0];
    if (input.value.length - (end - start) + text.length > input.maxLength) return;
    input.setRangeText(text, start === end ? Math.max(0, start - back) : start, end, "end");
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  /** @type {(label: string, text: string, name?: string) => HTMLElement} */
  const key = (label, text, name) =>
    h("button.button", { type: "button", tabindex: -1, "aria-label": name, onclick: () => type(text, text ? 0 : 1) }, label);
  const rows = say("letters.rows")
    .split(" ")
    .map((row) => h("div", {}, [...row].map((letter) => key(letter, letter))));
  rows[rows.length - 1].append(key(say("letters.space"), " "), key("←", "", say("letters.delete")));
  // The box keeps the focus, so that its caret and selection stay on show.
  return h("div.letters", { onmousedown: (/** @type {Event} */ event) => event.preventDefault() }, rows);
}
