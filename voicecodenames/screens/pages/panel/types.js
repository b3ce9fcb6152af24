// What party/panel sends.

/** @typedef {string | number | boolean | string[]} Value */

/**
 * A setting, as store/schema.py describes it.
 * @typedef {object} Field
 * @property {string} name
 * @property {string} group
 * @property {string} label
 * @property {"now" | "next deal"} applies
 * @property {Record<string, Value[]>} only_with
 * @property {string | null} in_play What the game in play has, if that is something else.
 * @property {"switch" | "keys" | "menu" | "slider"} [type]
 * @property {[Value, string][]} [options]
 * @property {number} [min]
 * @property {number} [max]
 * @property {string} [note]
 * @property {Record<string, string>} [notes] One for each value.
 */

/**
 * @typedef {object} Lineup
 * @property {number} people
 * @property {string} label
 * @property {string} about
 * @property {number} players
 * @property {string[]} computer
 * @property {boolean} any_seats
 * @property {string[]} games
 * @property {string | null} waits Why it can't apply to the game in play.
 */

/**
 * @typedef {object} Form
 * @property {Field[]} fields
 * @property {Record<string, Value>} values
 * @property {Lineup[]} lineups
 * @property {number} lineup
 * @property {[string, string][]} seats Each with its name.
 * @property {List[]} lists
 * @property {string[][]} board The cards that wait for the next deal.
 * @property {number} photo_count Of the added ones.
 * @property {number} photos_needed
 */

/**
 * @typedef {object} List
 * @property {string} id As the setting `wordlists` names it.
 * @property {string} label
 * @property {number} count
 * @property {boolean} is_short
 * @property {string | null} own Its name, if the host saved it.
 * @property {string | null} fault
 */

/**
 * Words as they were typed, with what the host has said about them since.
 * @typedef {object} Typed
 * @property {string} text
 * @property {Record<string, string>} answers
 * @property {string} warning About the file that they came from.
 * @property {string[]} [doubtful] The words that a photo left in doubt.
 */

/**
 * A list in its editor.
 * @typedef {object} ListDraft
 * @property {string} was The saved list's name, or "" for a new one.
 * @property {string} version Of the saved list, as it was opened.
 * @property {string} opened Its text then.
 * @property {string} name
 * @property {Typed} typed
 */

/** @typedef {{ place: number, word: string, sounds_like: string }} Card */

/**
 * @typedef {object} Preview
 * @property {number} count
 * @property {number} missing From a whole board.
 * @property {Card[]} cards
 * @property {string | null} unfinished Why it can't be used yet.
 * @property {string[]} notes
 * @property {{ line: number, text: string, doubt: string, options: [string, string][], answer: string | null }[]} questions
 * @property {number} dropped_count
 * @property {{ line: number, text: string, why: string, may_keep: boolean, is_fault: boolean }[]} dropped
 * @property {number} unknown_count
 * @property {Card[]} unknown
 * @property {boolean} unknown_is_estimate
 * @property {Card[][]} alike
 */

export {};
