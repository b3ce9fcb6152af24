// "Who is playing?": the number of people, and then the ways that so many can play.

import { h, redraw } from "../shared/dom.js";
import { say } from "../shared/say.js";
import { key, source, toggled } from "./controls.js";
import { draft } from "./draft.js";

/** @typedef {import("./types.js").Lineup} Lineup */
/** @typedef {import("./choices.js").Choices} Choices */

const placeOf = (/** @type {Lineup} */ { people, games }) => `${people} ${games}`;
const remember = (/** @type {Lineup} */ lineup) => (draft.lineups[placeOf(lineup)] = lineup.label);

/** @type {(choices: Choices, count: number) => Lineup[]} */
const waysFor = (choices, count) =>
  choices.form.lineups.filter(({ people, games }) => people === count && games.includes(String(choices.get("game"))));

/** @type {(choices: Choices, count?: number) => Lineup} */
function wayFor(choices, count = Number(choices.get("people"))) {
  const ways = waysFor(choices, count);
  return ways.find((lineup) => draft.lineups[placeOf(lineup)] === lineup.label) ?? ways[0];
}

export const seatsWait = (/** @type {Choices} */ choices) => Boolean(wayFor(choices).waits);

/** @param {Choices} choices */
export function hasComputerSpymaster(choices) {
  const { any_seats, computer } = wayFor(choices);
  return (any_seats ? choices.list("computer") : computer).some((seat) => seat.endsWith("spymaster"));
}

/** @param {Choices} choices */
export function whoIsPlaying(choices) {
  const { lineups, lineup: saved, seats, values } = choices.form;
  const counts = [...new Set(lineups.map(({ people }) => people))].sort();
  if (!("people" in draft.changes)) {
    remember(lineups[saved]);
    if (lineups[saved].any_seats) draft.seats = /** @type {string[]} */ (values.computer);
  }

  const picked = () => wayFor(choices);
  let shown = picked();

  /** @param {Lineup} lineup */
  function pick(lineup) {
    const { people, players, computer, any_seats } = (shown = lineup);
    remember(lineup);
    choices.set({ people, players, computer: any_seats ? (draft.seats ?? []) : computer });
  }

  /** @param {number} count */
  function countKey(count) {
    const checked = count === picked().people;
    const label = say(count === counts[counts.length - 1] ? "panel.or-more" : "panel.people", { n: count });
    return key({ type: "radio", name: "people", checked, onchange: () => pick(wayFor(choices, count)) }, label);
  }

  /** @param {Lineup} lineup */
  function way(lineup) {
    const input = { type: "radio", name: "lineup", checked: lineup === picked() };
    const text = h("span", {}, lineup.label, " ", h("small", {}, lineup.about));
    return h("label.flag", {}, h("input", { ...input, onchange: () => pick(lineup) }), text);
  }

  /** @param {[string, string]} seat With its name. */
  function seatKey([seat, label]) {
    const onchange = (/** @type {Event} */ event) => {
      draft.seats = toggled(draft.seats ?? [], seat, source(event).checked);
      pick(picked());
    };
    const input = { type: "checkbox", name: "computer", checked: draft.seats?.includes(seat), onchange };
    return key(input, label);
  }

  const ways = h("div.ways", { role: "radiogroup", "aria-label": say("panel.how") });
  const computer = h(
    "div.field",
    { role: "group", "aria-label": say("setting.computer") },
    say("panel.short"),
    h("div.choices", {}, seats.map(seatKey)),
  );
  const waits = h("p.note.waits", { role: "status" });
  choices.watch(() => {
    const lineup = picked();
    if (lineup !== shown) return pick(lineup); // another game has other seats
    redraw(ways, placeOf(lineup), () => waysFor(choices, lineup.people).map(way));
    computer.hidden = !lineup.any_seats;
    waits.textContent = lineup.waits;
  });
  const people = h("div.choices", { role: "radiogroup", "aria-label": say("setting.people") }, counts.map(countKey));
  return h("div.parts", {}, people, ways, waits, computer);
}
