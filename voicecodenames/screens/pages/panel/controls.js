// The control for each kind of setting in store/schema.py.

import { h } from "../shared/dom.js";
import { say } from "../shared/say.js";
import { draft } from "./draft.js";

/** @typedef {import("./types.js").Field} Field */
/** @typedef {import("./types.js").Value} Value */
/** @typedef {import("./choices.js").Choices} Choices */

/** @param {Event} event */
export const source = (event) => /** @type {HTMLInputElement} */ (event.target);

/**
 * A radio button or checkbox that looks like a key.
 * @param {Record<string, unknown>} attributes
 * @param {(Node | string)[]} label
 */
export const key = (attributes, ...label) =>
  h("label.choice", {}, h("input", attributes), h("span", {}, ...label));

/** @type {<Item>(items: Item[], item: Item, wanted: boolean) => Item[]} */
export const toggled = (items, item, wanted) => [
  ...items.filter((other) => other !== item),
  ...(wanted ? [item] : []),
];

/** @type {Record<NonNullable<Field["type"]>, (field: Field, value: Value, set: (value: Value) => void) => HTMLElement>} */
const CONTROLS = {
  switch({ name, label }, checked, set) {
    const onchange = (/** @type {Event} */ event) => set(source(event).checked);
    return h("label.flag", {}, h("input", { type: "checkbox", name, checked, onchange }), label);
  },

  keys({ name, label, options = [] }, chosen, set) {
    const keys = options.map(([value, text]) =>
      key({ type: "radio", name, checked: value === chosen, onchange: () => set(value) }, text),
    );
    return h("div.field", { role: "radiogroup", "aria-label": label }, label, h("div.choices", {}, keys));
  },

  menu({ name, label, options = [] }, chosen, set) {
    const items = options.map(([value, text], index) =>
      h("option", { value: index, selected: value === chosen }, text),
    );
    const onchange = (/** @type {Event} */ event) => set(options[Number(source(event).value)][0]);
    return h("label.field", {}, label, h("select", { name, onchange }, items));
  },

  slider({ name, label, min, max }, value, set) {
    const percent = (/** @type {Value} */ share) => `${Math.round(Number(share) * 100)}%`;
    const reading = h("span", { "aria-hidden": "true" }, percent(value));
    const oninput = (/** @type {Event} */ event) => {
      set(source(event).valueAsNumber);
      reading.textContent = percent(source(event).value);
    };
    const input = h("input", { type: "range", name, min, max, step: 0.05, value, oninput });
    return h("label.slider", {}, h("span", {}, label), input, reading);
  },
};

/**
 * @param {Field} field
 * @param {Choices} choices
 */
export function control(field, choices) {
  const { name, type } = field;
  return type ? CONTROLS[type](field, choices.get(name), (value) => choices.set({ [name]: value })) : null;
}

/**
 * @param {Field} field
 * @param {Choices} choices
 */
export function note(field, choices) {
  const text = h("p.note");
  choices.watch(() => (text.textContent = field.notes?.[String(choices.get(field.name))] ?? field.note ?? ""));
  return text;
}

/**
 * Says that the game in play has another value, and offers to change that too.
 * @param {Field} field
 * @param {Choices} choices
 */
export function inPlayNote({ name, in_play }, choices) {
  if (in_play === null) return null;
  const text = h("span");
  const change = h("button.button", { onclick: () => choices.insist(name) }, say("panel.change-too"));
  choices.watch(() => {
    const insisted = name in draft.changes;
    text.textContent = say(insisted ? "panel.in-play-until" : "panel.in-play", { value: in_play });
    change.setAttribute("aria-disabled", String(insisted));
  });
  return h("p.note.row", {}, text, change);
}
