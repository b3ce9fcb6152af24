// What was typed or chosen and isn't saved yet. It outlasts a reload, since a phone may drop the page while
// the host copies a list from another app.

const KEY = "start-panel";

const blank = () => ({
  /** @type {Record<string, import("./types.js").Value>} */
  changes: {},
  /** The way to play that was last picked for each kind of game and number of people, by its label. */
  lineups: /** @type {Record<string, string>} */ ({}),
  /** The computer's seats, kept while a line-up with seats of its own is picked. */
  seats: /** @type {string[] | null} */ (null),
  /** @type {import("./types.js").Typed | null} A board that the party hasn't taken yet. */
  board: null,
  /** @type {import("./types.js").ListDraft[]} */
  lists: [],
});

/** @type {ReturnType<typeof blank>} */
export const draft = blank();

try {
  Object.assign(draft, JSON.parse(sessionStorage.getItem(KEY) ?? "{}"));
} catch {
  // Storage is switched off.
}

export function keepDraft() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(draft));
  } catch {
    // Storage is switched off, or full. The draft still lasts as long as the page.
  }
}
