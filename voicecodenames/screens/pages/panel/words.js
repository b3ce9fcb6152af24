// The word lists to deal from.

import { h } from "../shared/dom.js";
import { say } from "../shared/say.js";
import { key, source, toggled } from "./controls.js";
import { draft } from "./draft.js";
import { editList, unsavedLists } from "./own-list.js";

/** @typedef {import("./choices.js").Choices} Choices */
/** @typedef {import("./types.js").List} List */

/** @param {Choices} choices */
export function wordLists(choices) {
  const { lists } = choices.form;
  // Another screen may have deleted one since it was ticked here.
  const present = choices.list("wordlists").filter((id) => lists.some((list) => list.id === id));
  choices.set({ wordlists: present });

  /** @param {List} list */
  function listKey({ id, label, count, fault }) {
    const onchange = (/** @type {Event} */ event) =>
      choices.set({ wordlists: toggled(choices.list("wordlists"), id, source(event).checked) });
    const size = fault ? say("list.broken") : say("list.size", { n: count });
    const checked = choices.list("wordlists").includes(id);
    return key({ type: "checkbox", name: "wordlists", value: id, checked, onchange }, h("bdi", {}, label, " ", h("small", {}, size)));
  }

  const unsaved = h("div.parts", { id: "panel-unsaved" });
  const showUnsaved = () => unsaved.replaceChildren(...unsavedLists().map(unsavedRow));

  /**
   * @param {string} was
   * @param {string} [why]
   */
  function edit(was, why) {
    const wasTicked = choices.list("wordlists").includes(lists.find(({ own }) => own === was)?.id ?? "");
    /** The party has ticked it among the saved choices; those not yet saved follow. @param {import("./own-list.js").Outcome} outcome */
    const changed = ({ form, id, is_new }) => {
      if ("wordlists" in draft.changes && id && (is_new || wasTicked))
        draft.changes.wordlists = toggled(choices.list("wordlists"), id, true);
      choices.renew(form, id);
    };
    editList(was, { changed, closed: showUnsaved }, why);
  }

  /** @param {import("./types.js").ListDraft} list */
  function unsavedRow({ was, name }) {
    const text = say(was ? "list.unsaved-changes" : name.trim() ? "list.unsaved-named" : "list.unsaved", { name: was || name });
    const onclick = () => edit(was, say("list.not-dealt"));
    return h("p.note.row", {}, text, h("button.button", { onclick }, say("list.open")));
  }

  /** @param {List} list */
  function ownRow(list) {
    const editor = h("button.button", { "aria-label": say("list.edit-named", { name: list.label }), onclick: () => edit(list.own ?? "") }, say("list.edit"));
    return h("div.own", {}, listKey(list), editor);
  }

  showUnsaved();
  return h(
    "div.parts",
    { role: "group", "aria-label": say("setting.wordlists") },
    h("div.choices", {}, lists.filter(({ own }) => !own).map(listKey)),
    lists.filter(({ own }) => own).map(ownRow),
    lists.map(({ fault }) => fault && h("p.note.waits", {}, fault)),
    unsaved,
    h("button.button", { id: "panel-add-list", onclick: () => edit("") }, say("list.add")),
  );
}

/** @param {Choices} choices */
export const hasShortList = (choices) =>
  choices.form.lists.some(({ id, is_short }) => is_short && choices.list("wordlists").includes(id));
