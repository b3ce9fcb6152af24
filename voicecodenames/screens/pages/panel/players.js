// "Who is playing?": the number of people, and then the ways that so many can play.

import { h, redraw } from "../shared/dom.js";
import { key, source, toggled } from "./controls.js";
import { draft } from "./draft.js";

/** @typedef {import("./types.js").Lineup} Lineup */

/** @param {import("./choices.js").Choices} choices */
export function whoIsPlaying(choices) {
  const { lineups, lineup: saved, seats, values } = choices.form;
  const counts = [...new Set(lineups.map(({ people }) => people))].sort();
  if (!("people" in draft.changes)) {
    draft.lineups[lineups[saved].people] = lineups[saved].label;
    if (lineups[saved].any_seats) draft.seats = /** @type {string[]} */ (values.computer);
  }

  const waysFor = (/** @type {number} */ count) => lineups.filter(({ people }) => people === count);
  const wayFor = (/** @type {number} */ count) =>
    waysFor(count).find(({ label }) => label === draft.lineups[count]) ?? waysFor(count)[0];
  const picked = () => wayFor(Number(choices.get("people")));

  /** @param {Lineup} lineup */
  function pick({ people, label, players, computer, any_seats }) {
    draft.lineups[people] = label;
    choices.set({ people, players, computer: any_seats ? (draft.seats ?? []) : computer });
  }

  /** @param {number} count */
  function countKey(count) {
    const checked = count === picked().people;
    const label = count === counts[counts.length - 1] ? `${count} or more` : String(count);
    return key({ type: "radio", name: "people", checked, onchange: () => pick(wayFor(count)) }, label);
  }

  /** @param {Lineup} lineup */
  function way(lineup) {
    const input = { type: "radio", name: "lineup", checked: lineup === picked() };
    return h("label.flag", {}, h("input", { ...input, onchange: () => pick(lineup) }), lineup.label);
  }

  /** @param {string} seat */
  function seatKey(seat) {
    const onchange = (/** @type {Event} */ event) => {
      draft.seats = toggled(draft.seats ?? [], seat, source(event).checked);
      pick(picked());
    };
    const input = { type: "checkbox", name: "computer", checked: draft.seats?.includes(seat), onchange };
    return key(input, seat[0].toUpperCase() + seat.slice(1).replace("-", " "));
  }

  const ways = h("div.ways", { role: "radiogroup", "aria-label": "How you play" });
  const computer = h(
    "div.field",
    { role: "group", "aria-label": "The computer plays" },
    "The computer plays",
    h("div.choices", {}, seats.map(seatKey)),
  );
  const waits = h("p.note.waits", { role: "status" });
  choices.watch(() => {
    const lineup = picked();
    redraw(ways, lineup.people, () => waysFor(lineup.people).map(way));
    computer.hidden = !lineup.any_seats;
    waits.textContent = lineup.waits && `From the next deal. ${lineup.waits}`;
  });
  const people = h("div.choices", { role: "radiogroup", "aria-label": "People" }, counts.map(countKey));
  return h("div.parts", {}, people, ways, waits, computer);
}
