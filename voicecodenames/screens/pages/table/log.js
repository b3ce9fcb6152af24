// Each clue and what was guessed for it: newest first during the game, and in order at its end.

import { byId, h, redraw } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { ROLE_NAMES, clueWord, numeral } from "../shared/wording.js";
import { shrinker } from "./shrink.js";

// Nobody can scroll a television, so the recap shrinks to fit.
const recapScrolls = (log) => document.body.dataset.phase === "over" && log.scrollHeight > log.clientHeight;
const shrink = shrinker(byId("log"), 0.6, recapScrolls);

export function showLog({ game, status }) {
  const facts = [game.clues, game.winner, Boolean(game.key)];
  redraw(byId("menu-log"), facts, () => game.clues.length > 0 && draw(game, status));
  if (redraw(byId("log"), facts, () => draw(game, status))) shrink();
}

function draw(game, status) {
  const entries = game.clues.map((clue, at) => entry(clue, game, status.breaches[at]));
  return [
    h("h2", {}, game.winner ? "How it went" : "Clues"),
    entries.length
      ? h("ol.clues", {}, game.winner ? entries : entries.reverse())
      : h("p.quiet", {}, "None yet."),
  ];
}

function entry(clue, game, breach) {
  const chip = (word) => {
    const role = game.revealed.get(word) ?? game.key.get(word);
    return h(
      "span.chip",
      { "data-role": role },
      icon(role),
      word,
      h("span.for-reader", {}, `, ${ROLE_NAMES[role]}.`),
    );
  };
  return h(
    "li",
    { "data-team": clue.team },
    h(
      "p.given",
      {},
      icon(clue.team),
      h("span.for-reader", {}, `${clue.team}: `),
      h(clue.word.length > 11 ? "span.long" : "span", {}, `${clueWord(clue)} ${numeral(clue.number)}`),
    ),
    clue.guesses.length > 0 && h("p.chips", {}, clue.guesses.map(chip)),
    clue.meant.length > 0 && h("p.meant", {}, `Meant: ${clue.meant.join(", ")}`),
    breach && h("p.breach", {}, breach),
  );
}
