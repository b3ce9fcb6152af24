// A box of words, with what was read from it: the part that a list and a board share.

import { h } from "../shared/dom.js";
import { source } from "./controls.js";
import { keepDraft } from "./draft.js";
import { mendCard } from "./mend.js";
import { drawPreview } from "./preview.js";
import { ask, sentence } from "./requests.js";

/** @typedef {import("./types.js").Typed} Typed */

const TYPING_PAUSE_MS = 300;

/** @returns {Typed} */
export const nothingTyped = () => ({ text: "", answers: {}, mends: {}, warning: "" });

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
    this.filePicker = h("label.button.file", {}, "Pick a file", h("input", { type: "file", onchange }));
    this.field = h("label.field", {}, kind.label, this.box);
    this.preview = h("div.preview");
  }

  /** @param {Typed} typed */
  take(typed) {
    this.typed = typed;
    this.box.value = typed.text;
    this.shown = "";
    this.preview.replaceChildren();
    return this.refresh();
  }

  /** Nothing is saved or dealt that the host hasn't had before their eyes. */
  async hasBeenShown() {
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
      // A list grows by it, so that what was typed isn't lost. A board has no room for both.
      const before = this.kind.board ? "" : this.typed.text.trimEnd();
      this.kind.onFile?.(file.name);
      await this.take(Object.assign(this.typed, { text: before ? `${before}\n${text}` : text, warning }));
    });
  }

  /**
   * @param {string} doubt
   * @param {string} answer
   */
  answer(doubt, answer) {
    this.typed.answers = { ...this.typed.answers, [doubt]: answer };
    this.refresh();
  }

  /** @param {string} text */
  keep(text) {
    delete this.typed.mends[text];
    this.answer(text, "keep");
  }

  /** @param {import("./types.js").Card} card */
  mend(card) {
    mendCard(card, async (word, sound) => {
      const mends = { ...this.typed.mends, [card.read]: [word, sound] };
      await this.read({ ...this.typed, mends }); // for its refusal
      this.typed.mends = mends;
      this.refresh();
    });
  }

  /** @param {number} line */
  select(line) {
    const lines = this.box.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.box.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
    this.box.focus();
  }
}
