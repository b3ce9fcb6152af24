// Offers the browser's own language, before the first move, where the game has it.

import { ask, sentence } from "../panel/requests.js";
import { byId, h, notice, redraw } from "../shared/dom.js";
import { icon } from "../shared/icons.js";

const wanted = navigator.language.split("-")[0];
let declined = false;

/** @param {import("../shared/state.js").TableState} state */
export function offerLanguage({ other_languages }) {
  const offer = other_languages[wanted];
  const bar = byId("language-offer");
  bar.hidden = declined || !offer;
  if (bar.hidden) return;
  bar.lang = wanted;
  const accept = () => ask("save", { settings: { language: wanted }, deal: true }).catch((error) => notice(sentence(error)));
  const decline = () => (bar.hidden = declined = true);
  redraw(bar, offer, () => [
    h("span", {}, offer.note),
    h("button.button.primary", { onclick: accept }, offer.accept),
    h("button.button", { onclick: decline, "aria-label": offer.decline }, icon("close")),
  ]);
}
