// The start panel: every setting that a host would otherwise need a flag for.

import { byId, h, notice } from "../shared/dom.js";
import { command, state } from "../shared/link.js";
import { qrCode } from "../shared/qr.js";
import { Choices } from "./choices.js";
import { control, inPlayNote, note } from "./controls.js";
import { draft, keepDraft } from "./draft.js";
import { editBoard } from "./own-board.js";
import { addedPhotos } from "./photos.js";
import { whoIsPlaying } from "./players.js";
import { ask, sentence } from "./requests.js";
import { Sheet, unlessItEndsAGame } from "./sheet.js";
import { hasShortList, wordLists } from "./words.js";

/** @typedef {import("./types.js").Field} Field */

const WHEN = { now: "Applies now", "next deal": "From the next deal" };

/** @type {Record<string, (choices: Choices) => HTMLElement>} */
const OWN_CONTROLS = { wordlists: wordLists, people: whoIsPlaying };

const hasBoard = () => Boolean(draft.board?.text.trim());

const deal = h("button.button.primary", { id: "panel-deal", onclick: dealOnceSure }, "Save and deal");
const sheet = new Sheet(
  "panel",
  "Set up the game",
  h("button.button", { id: "panel-save", onclick: () => save(false) }, "Save"),
  deal,
);

export async function openPanel() {
  try {
    draw(await ask("open"), Object.keys(draft.changes).length > 0);
    sheet.open();
  } catch (error) {
    notice(sentence(error));
  }
}

/**
 * @param {import("./types.js").Form} form
 * @param {boolean} [fromEarlierVisit]
 */
function draw(form, fromEarlierVisit) {
  const choices = new Choices(form, (renewed, list) => {
    draw(renewed);
    const keys = /** @type {NodeListOf<HTMLInputElement>} */ (sheet.body.querySelectorAll("[name=wordlists]"));
    ([...keys].find(({ value }) => value === list) ?? byId("panel-add-list")).focus();
  });
  const { fields } = form;
  const titles = [...new Set(fields.map((field) => field.group))];
  const groups = titles.map((title) =>
    group(
      fields.filter((field) => field.group === title),
      choices,
    ),
  );
  sheet.body.replaceChildren(...(fromEarlierVisit ? [unsavedNote(form)] : []), ...groups, ...otherScreen());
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
      note(field, choices),
      field.name === "photos" && addedPhotos(choices),
    );
    const needs = Object.entries(field.only_with);
    choices.watch(() => {
      const applies = needs.every(([name, some]) => some.includes(choices.get(name)));
      part.hidden = !applies || (field.name === "deal_short_lists" && !hasShortList(choices));
    });
    return part;
  });
  const board = fields.some(({ name }) => name === "wordlists") ? ownBoard() : [];
  const fieldset = h("fieldset", {}, h("legend", {}, title, when(fields[0])), parts, board);
  choices.watch(() => (fieldset.hidden = parts.every((part) => !part || part.hidden)));
  return fieldset;
}

function ownBoard() {
  const kept = h("p.note.waits");
  const show = () => (kept.textContent = hasBoard() ? "The words that you typed are kept for the deal." : "");
  show();
  const opener = h("button.button", { onclick: () => editBoard({ deal: dealBoard, dictate, closed: show }) }, "Type them");
  const reader = h("button.button", { onclick: () => sheet.attempt(dictate) }, "Read them out");
  const label = "Or play the cards on your table";
  return [h("div.field", { role: "group", "aria-label": label }, label, h("div.choices", { id: "panel-board" }, opener, reader)), kept];
}

/**
 * Changes from an earlier visit must not pass for settings that are in force.
 * @param {import("./types.js").Form} form
 */
function unsavedNote(form) {
  const discard = () => {
    draft.changes = {};
    keepDraft();
    draw(form);
    sheet.open();
  };
  const button = h("button.button", { onclick: discard }, "Discard them");
  return h("p.note.row.across", {}, "Your changes are still here, and not yet saved.", button);
}

function otherScreen() {
  const link = state.table_link;
  return link ? [h("details", {}, h("summary", {}, "This table on a TV or tablet"), qrCode(link))] : [];
}

function dealOnceSure() {
  const typeThem = byId("panel-board").querySelector("button");
  if (hasBoard() && typeThem?.offsetParent) typeThem.click();
  else unlessItEndsAGame(deal, () => save(true));
}

/** @param {boolean} dealing */
function save(dealing) {
  sheet.attempt(async () => {
    const { waits } = await send("save", { deal: dealing });
    sheet.close();
    if (waits) notice("Saved. Some of it waits for the next deal.");
  });
}

async function dealBoard() {
  await send("deal-board", { typed: draft.board });
  sheet.close();
}

/** The dictated board is played with the choices made so far. */
async function dictate() {
  if (String(draft.changes.wordlists) === "") delete draft.changes.wordlists;
  await send("save", { deal: false });
  if (command("dictate")) sheet.close();
}

/**
 * @param {string} action
 * @param {object} details
 */
async function send(action, details) {
  const answer = await ask(action, { settings: draft.changes, ...details });
  draft.changes = {};
  keepDraft();
  return answer;
}
