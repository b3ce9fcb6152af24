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
 */

/**
 * @typedef {object} Lineup
 * @property {number} people
 * @property {string} label
 * @property {number} players
 * @property {string[]} computer
 * @property {boolean} any_seats
 * @property {string | null} waits Why it can't apply to the game in play.
 */

/**
 * @typedef {object} Form
 * @property {Field[]} fields
 * @property {Record<string, Value>} values
 * @property {Lineup[]} lineups
 * @property {number} lineup
 * @property {string[]} seats
 * @property {string[]} lists
 */

export {};
