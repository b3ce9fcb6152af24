// The word lists to deal from.

import { h } from "../shared/dom.js";
import { key, source, toggled } from "./controls.js";
import { draft } from "./draft.js";
import { editList } from "./own-list.js";

/** @typedef {import("./choices.js").Choices} Choices */
/** @typedef {import("./types.js").List} List */

/** @param {Choices} choices */
export function wordLists(choices) {
  const { lists } = choices.form;
  // Another screen may have deleted one since it was ticked here.
  const present = choices.list("wordlists").filter((id) => lists.some((list) => list.id === id));
  choices.set({ wordlists: present });

  /** @param {List} list */
  function listKey({ id, label, count }) {
    const onchange = (/** @type {Event} */ event) =>
      choices.set({ wordlists: toggled(choices.list("wordlists"), id, source(event).checked) });
    const checked = choices.list("wordlists").includes(id);
    return key({ type: "checkbox", name: "wordlists", value: id, checked, onchange }, h("bdi", {}, label, " ", h("small", {}, count)));
  }

  /** @param {List} [list] */
  const edit = (list) => () =>
    editList(list?.own ?? "", (form, id) => {
      const ticked = choices.list("wordlists");
      const others = ticked.filter((other) => other !== list?.id);
      const wordlists = id && (!list || others.length < ticked.length) ? [...others, id] : others;
      if (list && !("wordlists" in draft.changes)) return choices.renew(form, id);
      draft.changes.wordlists = wordlists.length ? wordlists : form.values.wordlists;
      choices.renew(form, id);
    });

  /** @param {List} list */
  function ownRow(list) {
    const editor = h("button.button", { "aria-label": `Edit ${list.label}`, onclick: edit(list) }, "Edit");
    return h("div.own", {}, listKey(list), editor);
  }

  return h(
    "div.parts",
    { role: "group", "aria-label": "Word lists" },
    h("div.choices", {}, lists.filter(({ own }) => !own).map(listKey)),
    lists.filter(({ own }) => own).map(ownRow),
    lists.map(({ fault }) => fault && h("p.note.waits", {}, fault)),
    h("button.button", { id: "panel-add-list", onclick: edit() }, "Add your own words"),
  );
}

/** @param {Choices} choices */
export const hasShortList = (choices) =>
  choices.form.lists.some(({ id, is_short }) => is_short && choices.list("wordlists").includes(id));
