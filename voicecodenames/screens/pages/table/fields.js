// Form controls, each tied to one setting. `options` are pairs of a value and its label.

import { h } from "../shared/dom.js";

export class Fields {
  constructor(settings, onChange) {
    this.before = settings;
    this.values = { ...settings };
    this.onChange = onChange;
  }

  /** Only these are sent, so that a flag given for one evening isn't remembered by accident. */
  changes() {
    const changed = ([name, value]) => JSON.stringify(value) !== JSON.stringify(this.before[name]);
    return Object.fromEntries(Object.entries(this.values).filter(changed));
  }

  set(name, value) {
    this.values[name] = value;
    this.onChange();
  }

  flag(name, label) {
    const onchange = ({ target }) => this.set(name, target.checked);
    return h(
      "label.flag",
      {},
      h("input", { type: "checkbox", name, checked: this.values[name], onchange }),
      label,
    );
  }

  one(name, label, options) {
    return choices(label, "radiogroup", options, (value) => ({
      type: "radio",
      name,
      checked: this.values[name] === value,
      onchange: () => this.set(name, value),
    }));
  }

  some(name, label, options) {
    const without = (value) => this.values[name].filter((kept) => kept !== value);
    return choices(label, "group", options, (value) => ({
      type: "checkbox",
      name,
      checked: this.values[name].includes(value),
      onchange: ({ target }) => this.set(name, target.checked ? [...without(value), value] : without(value)),
    }));
  }

  menu(name, label, options) {
    const now = this.values[name];
    // The setting may be part of a name, or a device that is unplugged.
    const all = options.some(([value]) => value === now) ? options : [...options, [now, now]];
    const items = all.map(([value, text]) => h("option", { value, selected: value === now }, text));
    const onchange = ({ target }) => this.set(name, target.value);
    return h("label.field", {}, label, h("select", { name, onchange }, items));
  }

  slider(name, label, range, describe) {
    const reading = h("span", { "aria-hidden": "true" }, describe(this.values[name]));
    const oninput = ({ target }) => {
      this.set(name, target.valueAsNumber);
      reading.textContent = describe(target.valueAsNumber);
    };
    const input = h("input", { type: "range", name, ...range, value: this.values[name], oninput });
    return h("label.slider", {}, h("span", {}, label), input, reading);
  }
}

function choices(label, role, options, attributes) {
  const key = ([value, text]) =>
    h("label.choice", {}, h("input", { value, ...attributes(value) }), h("span", {}, text));
  return h("div.field", { role, "aria-label": label }, label, h("div.choices", {}, options.map(key)));
}
