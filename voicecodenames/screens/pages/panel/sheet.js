import { confirmTap } from "../shared/confirm.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { state } from "../shared/link.js";
import { say } from "../shared/say.js";
import { sentence } from "./requests.js";

/**
 * Deals at once, or at a second tap if a game is under way.
 * @param {HTMLElement} button
 * @param {() => void} deal
 */
export function unlessItEndsAGame(button, deal) {
  if (state.game.begun && !state.game.ending) confirmTap(button, deal);
  else deal();
}

/** A dialog with a title, a part that scrolls, and buttons that stay in view. */
export class Sheet {
  /**
   * @param {string} id
   * @param {string} title
   * @param {HTMLElement[]} buttons
   */
  constructor(id, title, ...buttons) {
    this.title = h("h2", { id: `${id}-title`, tabindex: -1 }, title);
    // It scrolls with the rest, or it would leave a small screen no room.
    this.fault = h("p.fault", { id: `${id}-fault`, role: "alert" });
    this.body = h("div.columns");
    this.scroller = h("div.scroller", { id: `${id}-fields` }, this.fault, this.body);
    const close = h("button.button", { "aria-label": say("page.close"), onclick: () => this.close() }, icon("close"));
    const parts = [this.title, close, this.scroller, h("footer", {}, buttons)];
    this.dialog = /** @type {HTMLDialogElement} */ (
      h("dialog.sheet", { id, "aria-labelledby": `${id}-title` }, parts)
    );
    document.body.append(this.dialog);
  }

  /** @param {HTMLElement | null} [focused] By default the title, so that no keyboard covers a phone. */
  open(focused) {
    this.fault.textContent = "";
    if (!this.dialog.open) {
      document.body.append(this.dialog); // the rest of the page takes the last open dialog for the top one
      this.dialog.showModal();
    }
    this.scroller.scrollTop = 0;
    (focused ?? this.title).focus();
  }

  close() {
    this.dialog.close();
  }

  /**
   * Runs one request at a time, and shows its refusal. No button is disabled, which would lose the focus.
   * @param {() => Promise<void>} request
   */
  async attempt(request) {
    if (this.dialog.hasAttribute("aria-busy")) return;
    this.dialog.setAttribute("aria-busy", "true");
    this.fault.textContent = "";
    try {
      await request();
    } catch (error) {
      this.fault.textContent = sentence(error);
      this.scroller.scrollTop = 0;
    } finally {
      this.dialog.removeAttribute("aria-busy");
    }
  }
}
