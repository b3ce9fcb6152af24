// Pages are built from nodes and never from HTML strings, so players' words can only ever be text.

/** @typedef {Node | string | number | false | null | undefined} Child */

export const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * h("button.big", { onclick, "aria-label": "…" }, ...children). Null and false are left out.
 * @param {string} selector
 * @param {Record<string, unknown>} attributes
 * @param {(Child | Child[])[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (present(value)) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children.flat()));
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {Node[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds only when `facts` change, so that focus, scrolling and a screen reader's place survive.
 * @param {Element} element
 * @param {unknown} facts
 * @param {() => Child | Child[]} build
 */
export function redraw(element, facts, build) {
  const summary = JSON.stringify(facts);
  if (drawnFrom.get(element) === summary) return false;
  drawnFrom.set(element, summary);
  element.replaceChildren(...nodes([build()].flat()));
  return true;
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * A dialog closes by any of its `data-close` buttons.
 * @param {HTMLElement} element
 */
export function wireDialog(element) {
  const dialog = /** @type {HTMLDialogElement} */ (element);
  dialog.addEventListener("click", (event) => isWithin(event, "[data-close]") && dialog.close());
  return dialog;
}

/**
 * @param {Event} event
 * @param {string} selector
 */
export const isWithin = ({ target }, selector) => target instanceof Element && Boolean(target.closest(selector));

export const openDialog = () => [...document.querySelectorAll("dialog[open]")].pop();

let noticeTimer = 0;

/**
 * A passing message for this screen alone.
 * @param {string} text
 */
export function notice(text) {
  const element = byId("notice");
  // A modal dialog covers everything outside it.
  (openDialog() ?? document.body).append(element);
  element.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (element.textContent = ""), 5000);
}

/** @param {unknown} value */
function present(value) {
  return value !== null && value !== undefined && value !== false;
}

/** @param {Child[]} children */
function nodes(children) {
  return children.filter(present).map((child) => (child instanceof Node ? child : String(child)));
}
