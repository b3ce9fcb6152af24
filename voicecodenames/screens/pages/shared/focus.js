// When the focused control is hidden, disabled or redrawn, a browser drops the focus to the page, and whoever
// uses keys or a screen reader has to start again from the top. This hands it to the nearest thing instead.

import { controlsInReach, isShown } from "./controls.js";
import { openDialog } from "./dom.js";

/** @type {Element | null} */
let held = null;

const nameOf = (/** @type {Element} */ control) => control.getAttribute("aria-label") ?? control.textContent;
const isUsable = (/** @type {Element} */ control) => isShown(control) && !control.matches(":disabled");

/** @param {string[]} landings Selectors for where the focus may go, best first. */
export function keepFocus(...landings) {
  const mend = () => {
    const active = document.activeElement;
    if (!held || (active && active !== document.body && isUsable(active))) return;
    const name = nameOf(held);
    const layer = openDialog() ?? document.body;
    const controls = controlsInReach().filter((it) => it.matches("button, input, select, textarea"));
    const choices = [
      ...controls.filter((it) => it === held || (name && nameOf(it) === name)),
      ...landings.flatMap((selector) => [...layer.querySelectorAll(selector)]),
      ...controls,
    ];
    /** @type {HTMLElement | undefined} */ (choices.find(isUsable))?.focus({ preventScroll: true });
  };
  addEventListener("focusin", ({ target }) => (held = /** @type {Element} */ (target)));
  // A tap on the background drops the focus on purpose.
  addEventListener("pointerdown", () => (held = null), true);
  addEventListener("click", ({ target }) => (held ??= /** @type {Element} */ (target).closest("button")), true);
  const changes = { subtree: true, childList: true, attributeFilter: ["hidden", "disabled", "open", "data-mood"] };
  new MutationObserver(mend).observe(document.body, changes);
}
