// A box of words, with what was read from it: the part that a list and a board share.

import { h } from "../shared/dom.js";
import { say } from "../shared/say.js";
import { source } from "./controls.js";
import { keepDraft } from "./draft.js";
import { mendCard } from "./mend.js";
import { drawFileQuestions, drawPreview } from "./preview.js";
import { ask, sentence } from "./requests.js";

/** @typedef {import("./types.js").Typed} Typed */

const TYPING_PAUSE_MS = 300;

/** @returns {Typed} */
export const nothingTyped = () => ({ text: "", answers: {}, warning: "" });

export class Editor {
  /**
   * @param {import("./sheet.js").Sheet} sheet
   * @param {{ board: boolean, label: string, example: string, onFile?: (name: string) => void }} kind
   */
  constructor(sheet, kind) {
    this.sheet = sheet;
    this.kind = kind;
    this.typed = nothingTyped();
    /** What the preview on the screen is of. */
    this.shown = "";
    this.timer = 0;
    const oninput = () => {
      this.typed.text = this.box.value;
      keepDraft();
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.refresh(), TYPING_PAUSE_MS);
    };
    const plain = { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
    this.box = /** @type {HTMLTextAreaElement} */ (
      h("textarea", { rows: 5, placeholder: kind.example, oninput, ...plain })
    );
    const onchange = (/** @type {Event} */ event) => this.readFile(source(event));
    this.filePicker = h("label.button.file", {}, say("editor.pick-file"), h("input", { type: "file", onchange }));
    this.field = h("label.field", {}, kind.label, this.box);
    this.aboutFile = h("div.preview");
    this.preview = h("div.preview");
    this.results = h("div.parts", {}, this.aboutFile, this.preview);
  }

  /** @param {Typed} typed */
  take(typed) {
    this.typed = typed;
    this.box.value = typed.text;
    this.shown = "";
    this.aboutFile.replaceChildren();
    this.preview.replaceChildren();
    return this.refresh();
  }

  /** Nothing is saved or dealt that the host hasn't had before their eyes. */
  async hasBeenShown() {
    if (this.aboutFile.hasChildNodes()) throw new Error(say("editor.answer-first"));
    if (this.shown === JSON.stringify(this.typed)) return true;
    await this.refresh();
    this.preview.scrollIntoView({ block: "nearest" });
    return false;
  }

  async refresh() {
    clearTimeout(this.timer);
    keepDraft();
    const asked = JSON.stringify(this.typed);
    let parts;
    try {
      parts = this.typed.text.trim() ? drawPreview(await this.read(this.typed), this) : [];
    } catch (error) {
      parts = [h("p.fault", { role: "alert" }, sentence(error))];
    }
    if (asked !== JSON.stringify(this.typed)) return;
    this.shown = asked;
    const focused = this.preview.contains(document.activeElement) ? document.activeElement : null;
    this.preview.replaceChildren(...parts);
    this.sheet.fault.textContent = "";
    if (!focused) return;
    const same = (/** @type {Element} */ it) => it.getAttribute("data-id") === focused.getAttribute("data-id");
    const successor = [...this.preview.querySelectorAll("[data-id]")].find(same) ?? this.sheet.title;
    /** @type {HTMLElement} */ (successor).focus({ preventScroll: true });
  }

  /**
   * @param {Typed} typed
   * @returns {Promise<import("./types.js").Preview>}
   */
  read(typed) {
    return ask("preview", { typed, board: this.kind.board });
  }

  /** @param {HTMLInputElement} input */
  readFile(input) {
    const [file] = input.files ?? [];
    if (!file) return;
    this.sheet.attempt(async () => {
      const { text, warning } = await ask("decode-file", file).finally(() => (input.value = ""));
      this.kind.onFile?.(file.name);
      // A list grows by it, so that what was typed isn't lost. A board has no room for both.
      if (this.typed.text.trim() && !this.kind.board) await this.addFile(file.name, { text, warning, answers: {} });
      else await this.take(Object.assign(this.typed, { text, warning, answers: {} }));
    });
  }

  /**
   * Reads the file alone, and adds its cards once nothing about it is in doubt.
   * @param {string} name
   * @param {Typed} file
   */
  async addFile(name, file) {
    const { questions, note, text } = await this.edit("add-file", { file });
    if (!questions) {
      const warning = [file.warning, note].filter(Boolean).join(" ");
      return this.take(Object.assign(this.typed, { text, warning }));
    }
    /** @type {import("./preview.js").Answer} */
    const answer = (doubt, option) =>
      this.sheet.attempt(() => this.addFile(name, { ...file, answers: { ...file.answers, [doubt]: option } }));
    this.aboutFile.replaceChildren(drawFileQuestions(name, questions, answer, () => this.aboutFile.replaceChildren()));
    this.aboutFile.scrollIntoView({ block: "nearest" });
  }

  /**
   * Asks for a changed text. Nothing can be typed meanwhile, since the answer would overwrite it.
   * @param {string} action
   * @param {object} details
   */
  edit(action, details) {
    this.box.readOnly = true;
    return ask(action, { typed: this.typed, board: this.kind.board, ...details }).finally(() => (this.box.readOnly = false));
  }

  /**
   * @param {string} doubt
   * @param {string} answer
   */
  answer(doubt, answer) {
    this.typed.answers = { ...this.typed.answers, [doubt]: answer };
    this.refresh();
  }

  /** @param {import("./types.js").Card} card */
  mend(card) {
    mendCard(card, async (word, sound) => {
      this.box.value = this.typed.text = (await this.edit("mend", { card, word, sound })).text;
      this.refresh();
    }, this.typed.doubtful?.includes(card.word));
  }

  /** @param {number} line */
  select(line) {
    const lines = this.box.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.box.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
    this.box.focus();
  }
}
