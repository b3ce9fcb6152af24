// The page's own sentences. The server puts them in the page, from the language's screens.toml.

import { byId } from "./dom.js";

/** @type {Record<string, Record<string, string | Record<string, string>>>} */
const tables = JSON.parse(byId("sentences").textContent ?? "");

/**
 * say("seats.free", { n: 2 }). Where a line has several forms, `n` picks one.
 * @param {string} key
 * @param {Record<string, string | number>} slots
 */
export function say(key, slots = {}) {
  const [table, name] = key.split(".");
  const entry = tables[table][name];
  const line = typeof entry === "string" ? entry : (entry[slots.n] ?? entry.other);
  return line.replace(/\{(\w+)\}/g, (_, slot) => String(slots[slot]));
}
