// The server says how long is left when something changes. The page counts on from there.

import { setText } from "./dom.js";
import { state } from "./link.js";
import { clock } from "./wording.js";

export function secondsLeft({ left, running }) {
  return Math.max(0, running ? left - (performance.now() - state.madeAt) / 1000 : left);
}

/** Keeps `element`, whose last child takes the figures, showing the turn's timer. */
export function runTimer(element) {
  setInterval(() => {
    const timer = state?.status?.timer;
    element.hidden = !timer;
    if (!timer) return;
    const seconds = Math.ceil(secondsLeft(timer));
    setText(element.lastElementChild, clock(seconds));
    element.classList.toggle("urgent", seconds <= 10);
  }, 200);
}
