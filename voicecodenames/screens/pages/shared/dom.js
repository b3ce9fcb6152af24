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
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (present(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter(present));
  return element;
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const drawnFrom = new WeakMap();

/** Rebuilds only when `facts` change, so that focus, scrolling and a screen reader's place survive. */
export function redraw(element, facts, build) {
  const summary = JSON.stringify(facts);
  if (drawnFrom.get(element) === summary) return false;
  drawnFrom.set(element, summary);
  element.replaceChildren(...[build()].flat().filter(present));
  return true;
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A dialog closes by any of its `data-close` buttons. */
export function wireDialog(dialog) {
  dialog.addEventListener("click", (event) => event.target.closest("[data-close]") && dialog.close());
  return dialog;
}

let noticeTimer;

/** A passing message for this screen alone. */
export function notice(text) {
  const element = byId("notice");
  // A modal dialog covers everything outside it.
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(element);
  element.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (element.textContent = ""), 5000);
}

function present(value) {
  return value !== null && value !== undefined && value !== false;
}
