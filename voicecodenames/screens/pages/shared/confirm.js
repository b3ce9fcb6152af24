// A move takes two taps. The first only arms the control, which then asks for the second.

import { byId } from "./dom.js";
import { on, state } from "./link.js";

const ARMED_MS = 6000;
let armed = null;

export function confirmTap(element, action) {
  if (armed?.element === element) {
    disarm();
    action();
    return;
  }
  disarm();
  armed = { element, stamp: state.board_stamp, timer: setTimeout(disarm, ARMED_MS) };
  element.classList.add("armed");
  byId("aside-for-reader").textContent = "Press again to confirm.";
}

export function disarm() {
  if (!armed) return;
  clearTimeout(armed.timer);
  armed.element.classList.remove("armed");
  byId("aside-for-reader").textContent = "";
  armed = null;
}

/** A click listener that takes two taps. */
export const twice = (action) => (event) => confirmTap(event.currentTarget, action);

on("state", ({ board_stamp }) => armed?.stamp === board_stamp || disarm());
addEventListener("click", (event) => armed?.element.contains(event.target) || disarm(), true);
addEventListener("keydown", (event) => {
  if (event.key === "Escape") disarm();
  // A key that is held down must not count as the second press.
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
