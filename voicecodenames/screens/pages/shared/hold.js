// A control that works for as long as it is held, by a finger, the mouse, Enter or the space bar.

/** @type {(() => void) | null} */
let letGo = null;
/** @type {string | number | null} */
let holder = null; // the key's code, or the pointer's id

/**
 * Calls `begin`, and `end` when that key or pointer comes up, or the window loses the focus.
 * @param {KeyboardEvent | PointerEvent} event
 * @param {() => void} begin
 * @param {() => void} end
 */
export function hold(event, begin, end) {
  if (letGo) return;
  [letGo, holder] = [end, source(event)];
  begin();
}

/**
 * @param {HTMLElement} button
 * @param {() => void} begin
 * @param {() => void} end
 */
export function whileHeld(button, begin, end) {
  button.classList.add("hold");
  button.addEventListener("pointerdown", (event) => {
    if (event.button === 0 && !button.matches(":disabled")) hold(event, begin, end);
  });
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  button.addEventListener("keydown", (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (!event.repeat) hold(event, begin, end);
  });
  return button;
}

const source = (/** @type {KeyboardEvent | PointerEvent} */ event) =>
  event instanceof KeyboardEvent ? event.code : event.pointerId;

function release() {
  const end = letGo;
  letGo = holder = null;
  end?.();
}

const releaseBy = (/** @type {KeyboardEvent | PointerEvent} */ event) => source(event) === holder && release();
addEventListener("pointerup", releaseBy, true);
addEventListener("pointercancel", releaseBy, true);
addEventListener("keyup", releaseBy, true);
addEventListener("blur", release);
