// What a tap on a card does: its one move after a second tap, or a choice where it has several.

import { confirmTap, offerButtons } from "./confirm.js";
import { h, wireDialog } from "./dom.js";
import { icon } from "./icons.js";
import { on, send, state } from "./link.js";
import { say } from "./say.js";

const title = h("h2", { id: "whose-title" });
const choices = h("div.buttons", { "data-close": true });
const close = h("button.button", { "data-close": true, "aria-label": say("page.close") }, icon("close"));
const dialog = wireDialog(h("dialog.whose", { "aria-labelledby": "whose-title" }, h("header", {}, title, close), choices));
document.body.append(dialog);
let openedAt = "";

on("state", ({ board_stamp }) => board_stamp === openedAt || dialog.close());

/**
 * @param {import("./state.js").Card} card
 * @param {HTMLElement} element
 */
export function tapCard({ taps, text }, element) {
  if (taps.length > 1) {
    openedAt = state.board_stamp;
    title.textContent = say("confirm.whose", { card: text.toUpperCase() });
    choices.replaceChildren(...offerButtons(taps));
    dialog.showModal();
  } else if (taps[0]?.twice) confirmTap(element, () => send(taps[0].message));
  else if (taps[0]) send(taps[0].message);
}
