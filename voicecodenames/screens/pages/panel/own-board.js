// The words of a board that is already on the table, seen as a grid before they are dealt.

import { confirmTap } from "../shared/confirm.js";
import { h, notice } from "../shared/dom.js";
import { say } from "../shared/say.js";
import { photographBoard } from "./board-photo.js";
import { draft, keepDraft } from "./draft.js";
import { Editor, nothingTyped } from "./editor.js";
import { ask, sentence } from "./requests.js";
import { Sheet, unlessItEndsAGame } from "./sheet.js";

/** @type {{ deal: () => Promise<void>, dictate: () => Promise<void> }} */
let panel;
/** The text of the board that was waiting when the sheet opened. */
let opened = "";
/** Whether closing the sheet keeps its board for the next deal. */
let keeps = true;
/** Why what was typed isn't kept. */
let obstacle = "";
let keeping = Promise.resolve();
let waits = false;

const notes = h("div.parts", { role: "status" });
const dealer = h("button.button.primary", { onclick: () => unlessItEndsAGame(dealer, deal) }, say("board.deal"));
const sheet = new Sheet("own-board", say("board.title"), dealer);
const editor = new Editor(sheet, {
  board: true,
  label: say("board.label"),
  example: say("board.example"),
});
const clearer = h("button.button", { onclick: () => confirmTap(clearer, clear) }, say("board.clear"));
const reader = h("button.button", { onclick: dictate }, say("board.read-instead"));
sheet.body.append(h("div.parts", {}, editor.field, h("div.choices", {}, editor.filePicker, clearer, reader)), editor.results);
sheet.dialog.addEventListener("close", () => (keeping = keep().finally(showNotes)));

export const hasUnkeptBoard = () => Boolean(draft.board?.text.trim());
export const boardWaits = () => waits;
/** @param {string[][]} board The cards that the party has waiting. */
export function noteBoard(board) {
  waits = board.length > 0;
}
/** Ends once the party has answered about a sheet that was just closed. */
export const boardSettled = () => keeping;

/**
 * The panel's part for a board.
 * @param {import("./types.js").Form} form
 * @param {typeof panel} actions
 * @param {Sheet} within
 */
export function ownBoard(form, actions, within) {
  panel = actions;
  noteBoard(form.board);
  showNotes();
  const opener = h("button.button", { onclick: () => within.attempt(editBoard) }, say("board.type"));
  const reader = h("button.button", { onclick: () => within.attempt(panel.dictate) }, say("board.read"));
  const camera = h("button.button", { id: "photograph-board", onclick: photograph }, say("board.photograph"));
  const label = say("board.own");
  const buttons = h("div.choices", { id: "panel-board" }, camera, opener, reader);
  return [h("div.field", { role: "group", "aria-label": label }, label, buttons), notes];
}

export async function editBoard() {
  await keeping;
  opened = (await ask("open-board")).text;
  if (!draft.board?.text.trim()) draft.board = { ...nothingTyped(), text: opened };
  keeps = true;
  sheet.open();
  editor.take(draft.board);
}

export function photograph() {
  photographBoard((read) => {
    draft.board = read;
    return editBoard();
  });
}

function showNotes() {
  const dropper = h("button.button", { onclick: () => confirmTap(dropper, drop) }, say("board.drop"));
  const parts = [
    waits && h("p.note.row", {}, say("board.waiting"), dropper),
    hasUnkeptBoard() && h("p.note.waits", {}, say("board.kept", { obstacle })),
  ];
  notes.replaceChildren(...parts.filter((part) => part !== false));
}

/** @param {import("./types.js").Typed | null} typed */
async function send(typed) {
  noteBoard((await ask("keep-board", { typed })).board);
}

function drop() {
  keeping = send(null).then(showNotes, (error) => notice(sentence(error)));
}

async function keep() {
  obstacle = "";
  if (!keeps || !draft.board) return;
  try {
    // One that was only looked at may have been dealt meanwhile.
    if (draft.board.text !== opened) await send(hasUnkeptBoard() ? draft.board : null);
    draft.board = null;
    keepDraft();
  } catch (error) {
    obstacle = sentence(error);
  }
}

function clear() {
  return editor.take((draft.board = nothingTyped()));
}

function closeUnkept() {
  keeps = false;
  sheet.close();
}

function dictate() {
  sheet.attempt(() => panel.dictate().then(closeUnkept));
}

function deal() {
  sheet.attempt(async () => {
    if (!(await editor.hasBeenShown())) return;
    await panel.deal();
    closeUnkept();
  });
}
