// A move takes two taps. The first only arms the control, which then asks for the second.

import { byId, h } from "./dom.js";
import { on, send, state } from "./link.js";
import { say } from "./say.js";

const ARMED_MS = 6000;
/** @type {{ element: HTMLElement, stamp: string, timer: number } | null} */
let armed = null;

/**
 * @param {HTMLElement} element
 * @param {() => unknown} action
 */
export function confirmTap(element, action) {
  const isSecond = armed?.element === element;
  disarm();
  if (isSecond) {
    action();
    return;
  }
  armed = { element, stamp: state.board_stamp, timer: setTimeout(disarm, ARMED_MS) };
  const act = (element.getAttribute("aria-label") ?? element.textContent ?? "").trim();
  element.dataset.again = say(element.matches(".card") ? "confirm.card" : "confirm.button", { act });
  element.classList.add("armed");
  byId("aside-for-reader").textContent = say("confirm.for-reader", { act });
}

function disarm() {
  if (!armed) return;
  clearTimeout(armed.timer);
  armed.element.classList.remove("armed");
  byId("aside-for-reader").textContent = "";
  armed = null;
}

/** A click listener that takes two taps. */
export const twice = (/** @type {() => unknown} */ action) => (/** @type {Event} */ event) =>
  confirmTap(/** @type {HTMLElement} */ (event.currentTarget), action);

/**
 * Buttons for what the server offers. The last is the main one.
 * @param {import("./state.js").Offer[]} offers
 */
export function offerButtons(offers) {
  return offers.map((offer, index) => {
    const { label, message } = offer;
    const take = () => send(message);
    const kind = index === offers.length - 1 && !message.side ? "button.button.primary" : "button.button";
    return h(kind, { onclick: offer.twice ? twice(take) : take, "data-team": message.side }, label);
  });
}

on("state", ({ board_stamp }) => armed?.stamp === board_stamp || disarm());
addEventListener("click", ({ target }) => armed?.element.contains(/** @type {Node} */ (target)) || disarm(), true);
addEventListener("keydown", (event) => {
  if (event.key === "Escape") disarm();
  // A key that is held down must not count as the second press.
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
