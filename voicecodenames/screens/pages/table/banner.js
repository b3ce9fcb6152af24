// The top of the screen: both teams' scores, whose turn it is, and the clue.

import { byId, h, redraw } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import * as say from "../shared/wording.js";
import { shrinker } from "./shrink.js";

const tooWide = (line) => line.scrollWidth > line.clientWidth;
const [shrinkOver, shrinkMain] = ["over", "main"].map((id) => shrinker(byId(id), 0.2, tooWide));

export function showBanner({ game, wins, status, computers_move }) {
  for (const team of ["red", "blue"]) showTeam(team, game, wins[team] ?? 0);
  const { over, main, number } = headline(game, status, computers_move);
  const team = say.actingTeam(game);
  const isClue = number !== undefined;
  byId("main").classList.toggle("clue", isClue);
  if (redraw(byId("over"), [team, over], () => [icon(team), h("span", {}, over)])) shrinkOver();
  const drawMain = () => [h("span", {}, main), " ", isClue && h("span.number", {}, say.numeral(number))];
  if (redraw(byId("main"), [main, number], drawMain)) shrinkMain();
}

function showTeam(team, game, wins) {
  const left = game.agents_left[team];
  const found = [...game.revealed.values()].filter((role) => role === team).length;
  redraw(byId(team), [left, found, wins], () => [
    h("strong.left", {}, left),
    h(
      "div",
      {},
      h(
        "p.name",
        {},
        icon(team),
        h("span", {}, team),
        h("span.wide", {}, left === 1 ? " agent left" : " agents left"),
      ),
      h(
        "p.pips",
        {},
        Array.from({ length: left + found }, (_, at) => h(at < left ? "span" : "span.found", {}, icon(team))),
      ),
      h("p.wins", {}, say.plural(wins, "win"), h("span.wide", {}, " tonight")),
    ),
  ]);
}

function headline(game, status, computersMove) {
  const team = say.capital(say.actingTeam(game));
  const who = (job) => `${team} ${computersMove ? "computer" : job}`;
  if (status.dictated) return { over: "Your own board", main: "Read out each row" };
  if (status.lesson) return { over: "Lesson", main: "Just for practice" };
  if (game.winner) {
    const assassin = [...game.revealed.values()].includes("assassin");
    return {
      over: assassin ? `${say.capital(say.other(game.winner))} met the assassin` : "Every agent is found",
      main: say.outcome(game),
    };
  }
  if (game.phase === "cover") return { over: who("spymaster"), main: `Cover a ${game.team} agent` };
  if (game.phase === "clue") {
    const over = who("spymaster") + (game.may_cover ? " · may cover one agent first" : "");
    return { over, main: computersMove ? "Thinking…" : "Give a clue" };
  }
  const clue = say.currentClue(game);
  return { over: `${who("team")} · ${say.guessesLeft(game)}`, main: say.clueWord(clue), number: clue.number };
}
