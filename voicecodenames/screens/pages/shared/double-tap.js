// The second half of a double tap must not reach what the first half brought under the finger.
// So after each tap the controls are watched for a while, and a tap nearby counts only if its control
// has stood there, under the same name, for long enough to have been aimed at. Enter and Space are taps too.
// A button that asks "Sure?" has changed its name, so no double tap can answer it.

import { controlsInReach, isShown, nearestControl } from "./controls.js";

const STEADY_MS = 500;
const WATCH_MS = 3000; // what a tap brings may come late, over a slow network
const SURVEY_MS = 100;
const NEAR_PX = 64;

/** @typedef {{ at: number, spot: { x: number, y: number } | null }} Tap A key has no spot. */
/** @typedef {{ name: string | null, box: DOMRect }} Look */

/** @type {Tap | null} */
let last = null;
/** @type {{ at: number, looks: Map<Element, Look> }[]} */
let surveys = [];
let watch = 0;
/** @type {Element | null} */
let pressed = null; // the control that took the last tap

/** @param {Element} control */
function look(control) {
  const name = control.getAttribute(control.matches(".button.armed") ? "data-again" : "aria-label") ?? control.textContent;
  return { name, box: control.getBoundingClientRect() };
}

/** @param {number} at */
function survey(at) {
  surveys.push({ at, looks: new Map(controlsInReach().map((it) => [it, look(it)])) });
}

function forget() {
  clearInterval(watch);
  last = pressed = null;
  surveys = [];
}

/** @param {Tap} tap */
function begin(tap) {
  const [from, to] = [last?.spot, tap.spot];
  const near = from && to ? Math.hypot(to.x - from.x, to.y - from.y) <= NEAR_PX : from === to;
  if (!near || (last && tap.at - last.at > WATCH_MS)) forget();
  last = tap;
  // The newest of the older surveys is kept: it says how things stood when the span began.
  while (surveys.length > 1 && surveys[1].at <= tap.at - STEADY_MS) surveys.shift();
  survey(tap.at);
  clearInterval(watch);
  watch = setInterval(() => {
    if (performance.now() - tap.at < WATCH_MS) survey(performance.now());
    else clearInterval(watch);
  }, SURVEY_MS);
}

/**
 * @param {Element} control
 * @param {Tap} tap
 */
function wasAimedAt(control, { at, spot }) {
  const now = look(control);
  /** @param {Look | undefined} then */
  const wasThere = (then) => {
    if (then?.name !== now.name) return false;
    const { left, top, right, bottom } = then.box;
    const unmoved = left === now.box.left && top === now.box.top && right === now.box.right && bottom === now.box.bottom;
    // A browser lets a finger miss a little, so a control that hasn't moved needn't cover the spot.
    if (!spot || unmoved) return true;
    return left <= spot.x && spot.x <= right && top <= spot.y && spot.y <= bottom;
  };
  return surveys.every((it) => it.at > at || wasThere(it.looks.get(control)));
}

/** @param {Event} event */
function judge(event) {
  const control = nearestControl(event.target);
  if (!last || !control || !isShown(control)) return;
  // Whoever taps a button that must be held presses it again at once, though the tap covered it for a moment.
  if ((control === pressed && control.matches(".hold")) || wasAimedAt(control, last)) {
    pressed = control;
    return;
  }
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {PointerEvent} event */
function pointerDown(event) {
  begin({ at: event.timeStamp, spot: { x: event.clientX, y: event.clientY } });
  judge(event);
}

/** @param {KeyboardEvent} event */
function keyDown(event) {
  if (event.key !== "Enter" && event.key !== " ") return forget();
  begin({ at: event.timeStamp, spot: null });
  judge(event);
}

// A page imports this file first, so that these listeners come before all others.
addEventListener("pointerdown", pointerDown, true);
addEventListener("keydown", keyDown, true);
addEventListener("mousedown", judge, true);
// A click that counts no presses comes from a key, which is judged already, or from a screen reader.
addEventListener("click", (event) => event.detail > 0 && judge(event), true);
