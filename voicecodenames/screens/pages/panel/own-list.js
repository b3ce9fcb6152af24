// Adds, edits, exports and deletes a list of the host's own.

import { confirmTap } from "../shared/confirm.js";
import { h } from "../shared/dom.js";
import { say } from "../shared/say.js";
import { draft, keepDraft } from "./draft.js";
import { Editor, nothingTyped } from "./editor.js";
import { ask, sentence } from "./requests.js";
import { Sheet } from "./sheet.js";

/** @typedef {import("./types.js").ListDraft} ListDraft */
/** @typedef {{ form: import("./types.js").Form, id?: string, is_new?: boolean }} Outcome With no id, it was deleted. */
/** @typedef {{ changed: (outcome: Outcome) => void, closed: () => void }} Listeners */

const DOWNLOAD_MS = 60_000;
/** @type {(was: string) => ListDraft} */
const blank = (was) => ({ was, version: "", opened: "", name: was, typed: nothingTyped() });
const isTouched = (/** @type {ListDraft} */ each) => each.typed.text !== each.opened || each.name !== each.was;
export const unsavedLists = () => draft.lists.filter(isTouched);

let list = blank("");
/** @type {Listeners} */
let panel;

const sheet = new Sheet("own-list", say("list.title"), h("button.button.primary", { onclick: save }, say("list.save")));
const name = /** @type {HTMLInputElement} */ (
  h("input", { maxlength: 40, autocomplete: "off", oninput: () => setName(name.value) })
);
const editor = new Editor(sheet, {
  board: false,
  label: say("list.label"),
  example: say("list.example"),
  onFile: (file) => list.name || setName(file.replace(/\.\w+$/, "").slice(0, name.maxLength)),
});
const exporter = h("button.button", { onclick: download }, say("list.export"));
const remover = h("button.button", { onclick: () => confirmTap(remover, remove) }, say("list.delete"));
const discarder = h("button.button", { onclick: () => confirmTap(discarder, forget) }, say("list.discard"));
const tools = h("div.choices", {}, editor.filePicker, exporter, discarder, remover);
sheet.body.append(h("div.parts", {}, h("label.field", {}, say("list.name"), name), editor.field, tools), editor.results);
sheet.dialog.addEventListener("close", () => panel.closed());

/**
 * @param {string} was The saved list's name, or "" for a new one.
 * @param {Listeners} listeners
 * @param {string} [why] It was opened, if the host didn't ask for that.
 */
export async function editList(was, listeners, why) {
  panel = listeners;
  // A draft that wasn't touched would only hide later changes from another screen.
  draft.lists = unsavedLists();
  const kept = draft.lists.find((each) => each.was === was);
  list = kept ?? blank(was);
  /** @type {unknown} */
  let fault = why;
  if (was && !kept) {
    // A damaged list still opens, or it could never be deleted.
    try {
      const { text, version } = await ask("open-list", { name: was });
      list.typed.text = list.opened = text;
      list.version = version;
    } catch (error) {
      fault = error;
    }
  }
  if (!kept) draft.lists.push(list);
  name.value = list.name;
  remover.hidden = !was;
  discarder.textContent = was ? say("list.discard-changes") : say("list.discard");
  sheet.open();
  await editor.take(list.typed);
  if (fault) sheet.fault.textContent = sentence(fault);
}

/** @param {string} text */
function setName(text) {
  list.name = text;
  if (name.value !== text) name.value = text;
  keepDraft();
}

function forget() {
  draft.lists = draft.lists.filter((each) => each !== list);
  keepDraft();
  sheet.close();
}

function save() {
  sheet.attempt(async () => {
    if (!(await editor.hasBeenShown())) return;
    const outcome = await ask("save-list", list);
    forget();
    panel.changed(outcome);
  });
}

function remove() {
  sheet.attempt(async () => {
    const outcome = await ask("delete-list", { name: list.was });
    forget();
    panel.changed(outcome);
  });
}

function download() {
  sheet.attempt(async () => {
    const { text } = await ask("export", list);
    const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
    h("a", { href, download: `${list.name.trim() || say("list.file")}.txt` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  });
}
