// The start panel: every setting that a host would otherwise need a flag for.

import { byId, h, notice } from "../shared/dom.js";
import { command, state } from "../shared/link.js";
import { qrCode } from "../shared/qr.js";
import { say } from "../shared/say.js";
import { openGuests } from "../table/guests.js";
import { Choices } from "./choices.js";
import { control, inPlayNote, note } from "./controls.js";
import { draft, keepDraft } from "./draft.js";
import { boardSettled, boardWaits, editBoard, hasUnkeptBoard, noteBoard, ownBoard } from "./own-board.js";
import { unsavedLists } from "./own-list.js";
import { addedPhotos } from "./photos.js";
import { hasComputerSpymaster, seatsWait, whoIsPlaying } from "./players.js";
import { ask, sentence } from "./requests.js";
import { Sheet, unlessItEndsAGame } from "./sheet.js";
import { hasShortList, wordLists } from "./words.js";

/** @typedef {import("./types.js").Field} Field */

const WHEN = { now: say("panel.now"), "next deal": say("panel.next-deal") };

/** @type {Record<string, (choices: Choices) => HTMLElement>} */
const OWN_CONTROLS = { wordlists: wordLists, people: whoIsPlaying };

/** Settings that are offered only while they would make a difference. @type {Record<string, (choices: Choices) => boolean>} */
const MATTERS = { deal_short_lists: hasShortList, bold: hasComputerSpymaster };

/** What the last save has to say, once the panel has closed. */
let savedNote = "";

const deal = h("button.button.primary", { id: "panel-deal", onclick: dealOnceSure }, say("panel.save-and-deal"));
const sheet = new Sheet(
  "panel",
  say("menu.set-up"),
  h("button.button", { id: "panel-save", onclick: () => save(false) }, say("panel.save")),
  deal,
);
sheet.dialog.addEventListener("close", sayWhatIsLeft);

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
  choices.watch(() => (sheet.fault.textContent = "")); // a refusal is about the choices as they were
  const { fields } = form;
  const titles = [...new Set(fields.map((field) => field.group))];
  const groups = titles.map((title) =>
    group(
      fields.filter((field) => field.group === title),
      choices,
    ),
  );
  sheet.body.replaceChildren(...(fromEarlierVisit ? [unsavedNote(form)] : []), guests(), ...groups, ...otherScreen());
}

function guests() {
  const opener = h("button.button", { onclick: openGuests }, say("guests.title"));
  return h("fieldset", {}, h("legend", {}, say("menu.guests")), h("div.choices", {}, opener), h("p.note", {}, say("guests.optional")));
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
      part.hidden = !applies || MATTERS[field.name]?.(choices) === false;
    });
    return part;
  });
  const has = (/** @type {string} */ name) => fields.some((field) => field.name === name);
  const board = has("wordlists") ? ownBoard(choices.form, { deal: dealBoard, dictate }, sheet) : [];
  const timing = when(fields[0]);
  if (has("people")) choices.watch(() => (timing.textContent = WHEN[seatsWait(choices) ? "next deal" : applies]));
  const fieldset = h("fieldset", {}, h("legend", {}, title, timing), parts, board);
  choices.watch(() => (fieldset.hidden = parts.every((part) => !part || part.hidden)));
  return fieldset;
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
  const button = h("button.button", { onclick: discard }, say("panel.discard"));
  return h("p.note.row.across", {}, say("panel.unsaved"), button);
}

function otherScreen() {
  const link = state.table_link;
  return link ? [h("details", {}, h("summary", {}, say("panel.other-screen")), qrCode(link))] : [];
}

/** Words that the deal would leave out are shown first. */
async function dealOnceSure() {
  await boardSettled();
  const withWords = Boolean(byId("panel-board").offsetParent);
  const unsaved = byId("panel-unsaved").querySelector("button");
  if (withWords && hasUnkeptBoard()) sheet.attempt(editBoard);
  else if (withWords && unsaved && !boardWaits()) unsaved.click();
  else unlessItEndsAGame(deal, () => save(true));
}

async function sayWhatIsLeft() {
  const saved = savedNote;
  savedNote = "";
  await boardSettled();
  const unsaved = Object.keys(draft.changes).length > 0 || unsavedLists().length > 0;
  const sentences = [
    saved,
    boardWaits() && say("panel.board-waits"),
    (unsaved || hasUnkeptBoard()) && say("panel.not-in-use"),
  ].filter(Boolean);
  if (sentences.length > 0) notice(sentences.join(" "));
}

/** @param {boolean} dealing */
function save(dealing) {
  sheet.attempt(async () => {
    const { waits } = await send("save", { deal: dealing });
    if (waits) savedNote = say("panel.saved");
    sheet.close();
  });
}

async function dealBoard() {
  await send("deal-board", { typed: draft.board });
  draft.board = null;
  keepDraft();
  sheet.close();
}

/** The dictated board is played with the choices made so far. */
async function dictate() {
  await send("save-for-dictation", {});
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
  noteBoard(answer.board);
  return answer;
}
