// Each clue and what came of it: newest first during the game, and in order at its end.

import { sideMark } from "../shared/board.js";
import { byId, h, redraw, wireDialog } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { say } from "../shared/say.js";
import { onResize, shrinkOnce, tooWide } from "../shared/shrink.js";

/** @typedef {import("../shared/state.js").LogEntry} LogEntry */

const dialog = wireDialog(byId("clues"));
const isOver = () => document.body.dataset.mode === "over";

const fit = onResize(byId("log"), () => {
  // Nobody can scroll a television, so the recap shrinks to fit.
  shrinkOnce(byId("log"), 0.6, (log) => isOver() && log.scrollHeight > log.clientHeight);
  // A word is set narrower, and then smaller. It is broken only if it still doesn't fit.
  for (const line of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".clues :is(.given, .chip) > span"))) {
    line.className = "";
    line.style.removeProperty("--fit");
    if (!tooWide(line)) continue;
    line.className = "long";
    shrinkOnce(line, 0.6, tooWide);
    line.classList.toggle("broken", tooWide(line));
  }
});

export function openLog() {
  dialog.showModal();
  fit();
}

/** @param {import("../shared/state.js").TableState} state */
export function showLog({ scene: { log, legend } }) {
  const facts = [log, isOver()];
  const keys = () => legend.map((mark) => h("li", {}, sideMark(mark), mark.text));
  redraw(byId("legend"), legend, keys);
  redraw(byId("whole-log"), [facts, legend], () => [entries(log), h("ul.legend", {}, keys())]);
  if (redraw(byId("log"), facts, () => [h("h2", {}, say(isOver() ? "log.recap" : "log.title")), entries(log)])) fit();
}

/** @param {LogEntry[]} log */
function entries(log) {
  if (!log.length) return h("p.quiet", {}, say("log.empty"));
  return h("ol.clues", {}, isOver() ? log.map(entry) : log.map(entry).reverse());
}

/** @param {LogEntry} entry */
function entry({ team, title, is_clue, chips, notes, warnings }) {
  const whose = is_clue && h("small.for-reader", {}, `${say(`team.${team}`)}: `);
  const drawn = chips.map(({ text, role, label }) =>
    h("span.chip", { "data-role": role }, icon(role), h("span", {}, text), h("small.for-reader", {}, `, ${label}.`)),
  );
  return h(
    "li",
    { "data-team": team },
    h(is_clue ? "p.given" : "p.given.event", {}, icon(team), whose, h("span", {}, title)),
    drawn.length > 0 && h("p.chips", {}, drawn),
    notes.map((text) => h("p.meant", {}, text)),
    warnings.map((text) => h("p.breach", {}, text)),
  );
}
