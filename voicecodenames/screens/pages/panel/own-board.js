// The words of a board that is already on the table, seen as a grid before they are dealt.

import { confirmTap } from "../shared/confirm.js";
import { h } from "../shared/dom.js";
import { draft } from "./draft.js";
import { Editor, nothingTyped } from "./editor.js";
import { Sheet, unlessItEndsAGame } from "./sheet.js";

/** @type {{ deal: () => Promise<void>, dictate: () => Promise<void>, closed: () => void }} */
let panel;

const dealer = h("button.button.primary", { onclick: () => unlessItEndsAGame(dealer, deal) }, "Deal this board");
const sheet = new Sheet("own-board", "The words on your table", dealer);
const editor = new Editor(sheet, {
  board: true,
  label: "Type or paste the 25 words",
  example: "Row by row, with commas:\nwhale, ice cream, …",
});
const clearer = h("button.button", { onclick: () => confirmTap(clearer, clear) }, "Clear");
const dictate = () => sheet.attempt(() => panel.dictate().then(() => sheet.close()));
const reader = h("button.button", { onclick: dictate }, "Read them out instead");
sheet.body.append(h("div.parts", {}, editor.field, h("div.choices", {}, editor.filePicker, clearer, reader)), editor.preview);
sheet.dialog.addEventListener("close", () => panel.closed());

/** @param {typeof panel} actions */
export function editBoard(actions) {
  panel = actions;
  draft.board ??= nothingTyped();
  sheet.open();
  editor.take(draft.board);
}

function clear() {
  return editor.take((draft.board = nothingTyped()));
}

function deal() {
  sheet.attempt(async () => {
    if (!(await editor.hasBeenShown())) return;
    await panel.deal();
    await clear();
    sheet.close();
  });
}
