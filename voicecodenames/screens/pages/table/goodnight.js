// The evening's closing screen. It stays until it is closed, or the evening goes on.

import { byId, h, redraw, wireDialog } from "../shared/dom.js";
import { say } from "../shared/say.js";

const dialog = wireDialog(byId("goodnight"));

/** @param {import("../shared/state.js").TableState} state */
export function showGoodnight({ scene: { goodnight } }) {
  if (!redraw(byId("night"), goodnight, () => goodnight && draw(goodnight))) return;
  if (!goodnight) dialog.close();
  else if (!dialog.open) dialog.showModal();
}

/** @param {import("../shared/state.js").Goodnight} goodnight */
function draw({ wins, best_clue, best_clue_note, spymasters }) {
  const tally = wins.map(([colour, figure, title]) => h("p", { "data-role": colour }, h("strong", {}, figure), title));
  const rows = spymasters.map(([name, mean]) => h("li", {}, h("bdi", {}, name), h("strong", {}, mean)));
  return [
    h("section.tally", {}, h("h3", {}, say("night.wins")), tally),
    best_clue && h("section.best", {}, h("h3", {}, say("night.best")), h("strong", {}, best_clue), h("p", {}, best_clue_note)),
    rows.length > 0 && h("section.spymasters", {}, h("h3", {}, say("night.spymasters")), h("ol", {}, rows)),
  ];
}
