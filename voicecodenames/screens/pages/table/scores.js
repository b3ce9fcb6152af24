// The two counts at the top: each team's agents, or the turns and agents of a game played together.

import { h, redraw } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { say } from "../shared/say.js";

const MOST_PIPS = 15;

/** @param {import("../shared/state.js").Score[]} scores */
export function showScores(scores) {
  document.querySelectorAll(".team").forEach((box, index) => {
    const { name, colour, symbol, left, total, title, unit, note, note_end, computer } = scores[index];
    box.id = name;
    box.setAttribute("data-role", colour);
    box.setAttribute("aria-label", title);
    const pips = Array.from({ length: total > MOST_PIPS ? 0 : total }, (_, at) =>
      h(at < left ? "span" : "span.found", {}, icon(symbol)),
    );
    redraw(box, scores[index], () => [
      h("strong.left", {}, left),
      h(
        "div",
        {},
        h("p.name", {}, icon(symbol), h("span", {}, title), h("span.wide", {}, ` ${unit}`)),
        h("p.pips", {}, pips),
        h("p.wins", {}, note, note_end && h("span.wide", {}, ` ${note_end}`)),
        computer && h("p.computer", {}, say("score.computer"), h("span.wide", {}, ` ${computer}`)),
      ),
    ]);
  });
}
