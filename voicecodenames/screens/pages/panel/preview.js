// Draws what was read from a list or a board.

import { h } from "../shared/dom.js";
import { say } from "../shared/say.js";
import { key } from "./controls.js";

/** @typedef {import("./types.js").Preview} Preview */
/** @typedef {import("./types.js").Card} Card */
/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {(doubt: string, option: string) => void} Answer */

/**
 * @param {Preview} preview
 * @param {Editor} editor
 */
export function drawPreview(preview, editor) {
  const { count, cards, questions, unknown, alike, dropped } = preview;
  const { board } = editor.kind;
  /** @type {(place: string) => (card: Card) => HTMLElement} */
  const chipIn = (place) => (card) => chip(card, place, editor);
  const toCheck = cards.map(({ word }) => word).filter((word) => editor.typed.doubtful?.includes(word));
  const check = toCheck.length > 0 && say("preview.check", { cards: toCheck.join(", ") });
  const notes = [editor.typed.warning, check, preview.unfinished, ...preview.notes].filter(Boolean);
  const gaps = Array.from({ length: preview.missing }, () => h("span.gap"));
  const parts = [
    h("h3", { role: "status" }, say("preview.count", { n: count.toLocaleString(document.documentElement.lang) })),
    ...notes.map((note) => h("p.note.waits", {}, note)),
    board && h("div.grid", { role: "group", "aria-label": say("preview.cards") }, cards.map(chipIn("board")), gaps),
    ...questions.map((each) => question(each, (doubt, option) => editor.answer(doubt, option))),
    section(
      say("preview.hard", { n: preview.unknown_count }),
      say(preview.unknown_is_estimate ? "preview.spell-estimate" : "preview.spell"),
      unknown.map(chipIn("unknown")),
    ),
    section(
      say("preview.alike"),
      board || preview.missing ? say("preview.alike-how") : say("preview.kept-apart"),
      alike.map((pair) => h("span.pair", {}, pair.map(chipIn(pair.map(({ place }) => place).join())))),
    ),
    section(
      say("preview.left-out", { n: preview.dropped_count }),
      "",
      dropped.map((each) => droppedLine(each, editor)),
    ),
    !board &&
      section(
        cards.length < count ? say("preview.first", { n: cards.length }) : say("preview.cards"),
        say("preview.mend-how"),
        cards.map(chipIn("list")),
      ),
  ];
  return /** @type {HTMLElement[]} */ (parts.filter(Boolean));
}

/**
 * @param {string} name
 * @param {Preview["questions"]} questions
 * @param {Answer} onAnswer
 * @param {() => void} onCancel
 */
export function drawFileQuestions(name, questions, onAnswer, onCancel) {
  const title = say("preview.before", { name });
  const cancel = h("button.button", { onclick: onCancel }, say("preview.cancel"));
  return h("section", { "aria-label": title }, h("h3", {}, title), questions.map((each) => question(each, onAnswer)), cancel);
}

/**
 * @param {string} title
 * @param {string} help
 * @param {HTMLElement[]} items
 */
function section(title, help, items) {
  const parts = [h("h4", {}, title), h("p.note", {}, help), h("div.chips", {}, items)];
  return items.length > 0 && h("section", { "aria-label": title }, parts);
}

/**
 * @param {Card} card
 * @param {string} place
 * @param {Editor} editor
 */
function chip(card, place, editor) {
  const attributes = { "data-id": `${place} ${card.place}`, dir: "auto", onclick: () => editor.mend(card) };
  const isDoubtful = editor.typed.doubtful?.includes(card.word);
  return h(isDoubtful ? "button.chip.doubtful" : "button.chip", attributes, h("span", {}, card.word), card.sounds_like && h("small", {}, `“${card.sounds_like}”`));
}

/**
 * @param {Preview["questions"][number]} question
 * @param {Answer} onAnswer
 */
function question({ line, text: what, doubt, options, answer }, onAnswer) {
  const text = say("preview.line", { line, what });
  const keys = options.map(([option, label]) => {
    const input = { type: "radio", name: doubt, checked: option === answer, "data-id": `${doubt} ${option}` };
    return key({ ...input, onchange: () => onAnswer(doubt, option) }, label);
  });
  const attributes = { role: "radiogroup", "aria-label": text };
  return h(answer ? "div.question" : "div.question.open", attributes, text, h("div.choices", {}, keys));
}

/**
 * @param {Preview["dropped"][number]} dropped
 * @param {Editor} editor
 */
function droppedLine({ line, text, why, may_keep, is_fault }, editor) {
  const short = text.length > 50 ? `${text.slice(0, 50)}…` : text;
  return h(
    is_fault ? "p.row.waits" : "p.row",
    {},
    h("span", {}, is_fault ? say("preview.line", { line, what: why }) : say("preview.dropped", { line, text: short, why })),
    may_keep && h("button.button", { onclick: () => editor.answer(text, "keep") }, say("preview.keep")),
    is_fault && h("button.button", { onclick: () => editor.select(line) }, say("preview.show")),
  );
}
