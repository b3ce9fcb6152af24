// Whose move it is, and the clue: two lines, each as large as fits.

import { byId, h, redraw } from "./dom.js";
import { icon } from "./icons.js";
import { shrinker, tooWide } from "./shrink.js";

const [shrinkOver, shrinkMain] = ["over", "main"].map((id) => shrinker(byId(id), 0.2, tooWide));

/** @param {import("./state.js").Headline} headline */
export function showHeadline({ team, over, main, number }) {
  byId("main").classList.toggle("clue", number !== null);
  redraw(byId("over"), [team, over], () => [icon(team), h("span", {}, over)]);
  redraw(byId("main"), [main, number], () => [h("span", {}, main), " ", number && h("span.number", {}, number)]);
  shrinkOver();
  shrinkMain();
}
