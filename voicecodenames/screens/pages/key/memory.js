// What a key screen remembers through a reload or a sleep.

/** "seat" is a phone, "display" a window on the machine, and "key" the machine's own screen. */
export const kind = location.pathname.split("/")[1];

// A phone's seat outlives its tab. A window on the machine shares a browser with the table, so its seat must not.
const store = () => (kind === "seat" ? localStorage : sessionStorage);
/** @type {Record<string, any>} */
const values = {};

/** @param {string} name */
export function recall(name) {
  try {
    values[name] ??= JSON.parse(store().getItem(name) ?? "null");
  } catch {
    // With storage blocked, things last as long as the page.
  }
  return values[name];
}

/**
 * @template T
 * @param {string} name
 * @param {T} value
 */
export function remember(name, value) {
  values[name] = value;
  try {
    store().setItem(name, JSON.stringify(value));
  } catch {
    // As in `recall`.
  }
  return value;
}

/** The secret by which the server knows this screen's seat. */
export function screenName() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return recall("name") ?? remember("name", bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
}
