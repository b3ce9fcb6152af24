// The start panel: every setting that a host would otherwise need a flag for.

import { confirmTap } from "../shared/confirm.js";
import { h, notice } from "../shared/dom.js";
import { command, state } from "../shared/link.js";
import { qrCode } from "../shared/qr.js";
import { Choices } from "./choices.js";
import { control, inPlayNote } from "./controls.js";
import { draft, keepDraft } from "./draft.js";
import { whoIsPlaying } from "./players.js";
import { ask, sentence } from "./requests.js";
import { Sheet } from "./sheet.js";
import { ownBoard, wordLists } from "./words.js";

/** @typedef {import("./types.js").Field} Field */

const WHEN = { now: "Applies now", "next deal": "From the next deal" };

/** @type {Record<string, (choices: Choices) => HTMLElement>} */
const OWN_CONTROLS = { wordlists: wordLists, people: whoIsPlaying };

const deal = h("button.button.primary", { id: "panel-deal", onclick: dealOnceSure }, "Save and deal");
const sheet = new Sheet(
  "panel",
  "Set up the game",
  h("button.button", { id: "panel-save", onclick: () => save(false) }, "Save"),
  deal,
);

export async function openPanel() {
  try {
    draw(new Choices(await ask("open")));
    sheet.open();
  } catch (error) {
    notice(sentence(error));
  }
}

/** @param {Choices} choices */
function draw(choices) {
  const { fields } = choices.form;
  const titles = [...new Set(fields.map((field) => field.group))];
  const groups = titles.map((title) =>
    group(
      fields.filter((field) => field.group === title),
      choices,
    ),
  );
  sheet.body.replaceChildren(...unsavedNote(choices), ...groups, ...otherScreen());
}

/**
 * @param {Field[]} fields
 * @param {Choices} choices
 */
function group(fields, choices) {
  const [{ group: title, applies }] = fields;
  const when = (/** @type {Field} */ field) => h("small.when", {}, WHEN[field.applies]);
  const parts = fields.map((field) => {
    const input = OWN_CONTROLS[field.name]?.(choices) ?? control(field, choices);
    if (!input) return null;
    const part = h(
      "div.parts",
      {},
      input,
      field.applies !== applies && when(field),
      inPlayNote(field, choices),
      field.note && h("p.note", {}, field.note),
    );
    const needs = Object.entries(field.only_with);
    choices.watch(() => (part.hidden = !needs.every(([name, some]) => some.includes(choices.get(name)))));
    return part;
  });
  const board = fields.some(({ name }) => name === "wordlists") ? ownBoard(choices, dictate) : [];
  return h("fieldset", {}, h("legend", {}, title, when(fields[0])), parts, board);
}

/** Changes from an earlier visit must not pass for settings that are in force. @param {Choices} choices */
function unsavedNote(choices) {
  if (!Object.keys(draft.changes).length) return [];
  const discard = () => {
    draft.changes = {};
    keepDraft();
    draw(new Choices(choices.form));
    sheet.open();
  };
  const button = h("button.button", { onclick: discard }, "Discard them");
  return [h("p.note.row.across", {}, "Your changes are still here, and not yet saved.", button)];
}

function otherScreen() {
  const link = state.table_link;
  return link ? [h("details", {}, h("summary", {}, "This table on a TV or tablet"), qrCode(link))] : [];
}

function dealOnceSure() {
  if (state.game.begun && !state.game.winner) confirmTap(deal, () => save(true));
  else save(true);
}

/** @param {boolean} dealing */
function save(dealing) {
  sheet.attempt(async () => {
    const { waits } = await send(dealing, draft.board.trim());
    draft.board = "";
    keepDraft();
    sheet.close();
    if (waits) notice("Saved. Some of it waits for the next deal.");
  });
}

/** The dictated board is played with the choices made so far. */
function dictate() {
  sheet.attempt(async () => {
    if (String(draft.changes.wordlists) === "") delete draft.changes.wordlists;
    await send(false, "");
    if (command("dictate")) sheet.close();
  });
}

/**
 * @param {boolean} dealing
 * @param {string} board
 */
async function send(dealing, board) {
  const answer = await ask("save", { settings: draft.changes, deal: dealing, board });
  draft.changes = {};
  keepDraft();
  return answer;
}
