// The word lists to deal from, or the words of a board that is already on the table.

import { h } from "../shared/dom.js";
import { key, source, toggled } from "./controls.js";
import { draft } from "./draft.js";

/** @typedef {import("./choices.js").Choices} Choices */

/** @param {Choices} choices */
export function wordLists(choices) {
  /** @param {string} name */
  function listKey(name) {
    const onchange = (/** @type {Event} */ event) =>
      choices.set({ wordlists: toggled(choices.list("wordlists"), name, source(event).checked) });
    const label = name.replace(/.*[\\/]/, "");
    const checked = choices.list("wordlists").includes(name);
    return key({ type: "checkbox", checked, onchange }, label[0].toUpperCase() + label.slice(1));
  }
  return h("div.choices", { role: "group", "aria-label": "Word lists" }, choices.form.lists.map(listKey));
}

/**
 * @param {Choices} choices
 * @param {() => void} dictate
 */
export function ownBoard(choices, dictate) {
  const oninput = (/** @type {Event} */ event) => {
    draft.board = source(event).value;
    choices.changed();
  };
  const box = h("textarea", { rows: 3, placeholder: "Row by row, with commas", oninput }, draft.board);
  return [
    h("label.field", {}, "Or the 25 words on your table", box),
    h("button.button", { onclick: dictate }, "Read them out instead"),
  ];
}
