// The server says how long is left when something changes. The page counts on from there.

import { setText } from "./dom.js";
import { on, state } from "./link.js";

/** @param {import("./state.js").Countdown} countdown */
export function secondsLeft({ left, running }) {
  return Math.max(0, running ? left - (performance.now() - state.madeAt) / 1000 : left);
}

/**
 * Keeps `element`, whose last child takes the figures, showing the turn's timer.
 * @param {HTMLElement} element
 */
export function runTimer(element) {
  const draw = () => {
    const timer = state?.status?.timer;
    element.hidden = !timer;
    if (!timer) return;
    const seconds = Math.ceil(secondsLeft(timer));
    const figures = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    setText(/** @type {Element} */ (element.lastElementChild), figures);
    element.classList.toggle("urgent", timer.running && seconds <= 10);
    element.classList.toggle("waiting", !timer.running);
  };
  on("state", draw);
  setInterval(draw, 200);
}
