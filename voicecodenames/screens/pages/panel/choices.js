import { draft, keepDraft } from "./draft.js";

/** @typedef {import("./types.js").Value} Value */

/** The settings as the panel shows them: the saved ones, with the draft's changes over them. */
export class Choices {
  /**
   * @param {import("./types.js").Form} form
   * @param {(form: import("./types.js").Form, list?: string) => void} renew Draws the panel afresh.
   */
  constructor(form, renew) {
    this.form = form;
    this.renew = renew;
    /** @type {(() => void)[]} */
    this.watchers = [];
  }

  /** @param {string} name */
  get(name) {
    return draft.changes[name] ?? this.form.values[name];
  }

  /** @param {string} name */
  list(name) {
    return /** @type {string[]} */ (this.get(name));
  }

  /** @param {Record<string, Value>} values They go together: all are sent, or none if none is new. */
  set(values) {
    const saved = this.form.values;
    const same = Object.keys(values).every((name) => String(values[name]) === String(saved[name]));
    Object.assign(draft.changes, values);
    if (same) for (const name of Object.keys(values)) delete draft.changes[name];
    this.changed();
  }

  /** Sends a value though it is the saved one, so that the game in play takes it too. @param {string} name */
  insist(name) {
    draft.changes[name] = this.get(name);
    this.changed();
  }

  changed() {
    keepDraft();
    for (const watcher of this.watchers) watcher();
  }

  /** Calls `watcher` now, and after each change. @param {() => void} watcher */
  watch(watcher) {
    this.watchers.push(watcher);
    watcher();
  }
}
