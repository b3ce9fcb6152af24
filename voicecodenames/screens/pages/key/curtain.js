// What a key screen shows in place of the key.

import { byId, h, redraw, wireDialog } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { qrCode } from "../shared/qr.js";
import { say } from "../shared/say.js";
import { kind } from "./memory.js";

/** @typedef {import("../shared/state.js").Side} Side */

const tableLink = wireDialog(byId("table-link"));

/** @type {(symbol: string, title: string, text: string) => Element[]} */
const message = (symbol, title, text) => [icon(symbol), h("h2", {}, say(title)), h("p.quiet", {}, text)];

/** @type {(label: string, onclick: () => unknown) => Element} */
const bigButton = (label, onclick) => h("button.button.primary.big", { onclick }, say(label));

/** @type {(sides: Side[], pick: (side: string) => unknown) => Element} */
function sideButtons(sides, pick) {
  const buttons = sides.map(({ side, label }) =>
    h("button.button.big", { "data-team": side, onclick: () => pick(side) }, icon(side), label),
  );
  return h("div.choose-side", {}, buttons);
}

/** @type {(state: import("../shared/state.js").UnseatedState, sit: (side?: string) => unknown) => void} */
export function showSeatOffer({ thrown_out, free, sides }, sit) {
  redraw(byId("curtain"), ["offer", thrown_out, free, sides], () => {
    if (thrown_out) return message("hidden", "key.reset", say(kind === "display" ? "key.reset-window" : "key.reset-phone"));
    if (kind === "display") {
      return [...message("agent", "key.display", say("key.display-how")), bigButton("key.make-display", () => sit())];
    }
    if (!free) return message("hidden", "key.no-seat", say("key.no-seat-cure"));
    if (sides.length) return [...message("agent", "key.which-side", say("key.own-key")), sideButtons(sides, sit)];
    return [...message("agent", "key.spymaster", say("key.seats", { n: free })), bigButton("key.sit", () => sit())];
  });
}

/**
 * `awaited` is true while the room is being told to look away.
 * @type {(state: import("../shared/state.js").SeatedState, awaited: boolean, reveal: (side?: string) => unknown) => void}
 */
export function showHiddenKey({ table_link, warnings, looks, scene }, awaited, reveal) {
  redraw(byId("table-code"), table_link, () => table_link && qrCode(table_link));
  const faults = kind === "key" ? warnings : [];
  const opener = () => {
    if (awaited) return message("hidden", "look.look", say("look.away"));
    if (looks.length && scene.asking) return [h("h2", {}, say("key.answer-first"))];
    if (looks.length) return [h("h2", {}, say("key.whose-look")), sideButtons(looks, reveal)];
    const words = [h("strong", {}, say("key.tap")), h("span.quiet", {}, say("key.or-say"))];
    return [h("button.reveal", { onclick: () => reveal() }, icon("eye"), words)];
  };
  redraw(byId("curtain"), ["hidden", Boolean(table_link), faults, looks, awaited, scene.asking], () => [
    ...opener(),
    ...faults.map((text) => h("p.warning", {}, text)),
    table_link && h("button.button", { onclick: () => tableLink.showModal() }, say("key.table")),
  ]);
}
