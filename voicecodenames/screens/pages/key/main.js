import "../shared/double-tap.js";
import { stayAwake } from "../shared/awake.js";
import { Board, keyCards } from "../shared/board.js";
import { openClueForm } from "../shared/clue-form.js";
import { confirmTap, twice } from "../shared/confirm.js";
import { runTimer } from "../shared/countdown.js";
import { byId, h, redraw, setText } from "../shared/dom.js";
import { icon, placeIcons } from "../shared/icons.js";
import { command, connect, on, send, state } from "../shared/link.js";
import * as say from "../shared/wording.js";
import { showHiddenKey, showSeatOffer } from "./curtain.js";
import { kind, recall, remember, screenName } from "./memory.js";

const SAID_LENGTH = 64;

const board = new Board(byId("board"), tapCard);
let justSat = false;

on("state", () => {
  // Whoever has just scanned the code is still standing among the guessers.
  if (justSat && state.seated) {
    justSat = false;
    remember("choice", { cue: state.cue, shown: false });
  }
  render(state);
});
on("refused", () => render({ seated: false, thrown_out: true }));

byId("hide").onclick = () => choose(false);
byId("clue").onclick = () => openClueForm(kind !== "seat");
byId("penalty").onclick = twice(() => command("penalty"));
byId("yes").onclick = () => command("yes");
byId("no").onclick = () => command("no");
byId("view").onclick = () => {
  remember("list", !recall("list"));
  render(state);
};

placeIcons();
stayAwake();
runTimer(byId("timer"));
connect(`?name=${screenName()}`);

/** Hiding needs no network. The choice holds until the server's next cue: a deal, "ready" or a reset. */
function choose(shown) {
  remember("choice", { cue: state.cue, shown });
  render(state);
  (shown ? byId("hide") : byId("curtain").querySelector("button")).focus({ focusVisible: false });
}

function render(now) {
  const choice = recall("choice");
  const shown = now.seated && (choice?.cue === now.cue ? choice.shown : now.ready);
  byId("head").hidden = byId("foot").hidden = !now.seated;
  byId("board").hidden = !shown;
  byId("curtain").hidden = shown;
  if (now.seated) {
    document.body.dataset.team = now.game.first;
    showHead(now.game);
    showFoot(now, shown);
  } else {
    delete document.body.dataset.team;
    showSeatOffer(now, () => (justSat = send({ type: "sit" })));
  }
  if (shown) showKey(now);
  else board.clear();
  if (now.seated && !shown) showHiddenKey(now, () => choose(true));
}

function showKey({ game, game_id, key, status }) {
  const cards = keyCards(game, key).map((card) => ({
    ...card,
    active: mayCover(card.word),
    pending: say.pendingCard(status) === card.word,
  }));
  const asList = Boolean(recall("list"));
  byId("board").classList.toggle("list", asList);
  if (asList) board.show(game_id, byTeam(cards, game.first), 3);
  else board.show(game_id, cards, game.columns);
}

/** A column for each team and one for the rest, with what is still to be found at the top. */
function byTeam(cards, first) {
  return [[first], [say.other(first)], ["assassin", "bystander"]].flatMap((roles, column) =>
    roles
      .flatMap((role) => cards.filter((card) => card.role === role))
      .sort((a, b) => a.turned - b.turned)
      .map((card, row) => ({ ...card, cell: [row + 1, column + 1] })),
  );
}

function mayCover(word) {
  const { game, key, computers_move } = state;
  return say.coverIsDue(game) && !computers_move && key.get(word) === game.team && !game.revealed.has(word);
}

function tapCard(word, element) {
  if (mayCover(word)) confirmTap(element, () => command("cover", { word }));
}

function showHead(game) {
  const team = say.actingTeam(game);
  const text = headline(game);
  byId("turn").dataset.team = team;
  redraw(byId("turn"), [team, text], () => [icon(team), h("span", {}, text)]);
  const count = (side) =>
    h(
      "span",
      { "data-team": side },
      icon(side),
      game.agents_left[side],
      h("span.for-reader", {}, ` ${side} agents left.`),
    );
  redraw(byId("counts"), [game.agents_left, game.first], () => [
    h("small", {}, `${say.capital(game.first)} first`),
    count(game.first),
    count(say.other(game.first)),
  ]);
}

function headline(game) {
  const team = say.capital(game.team);
  if (game.winner) return say.outcome(game);
  if (game.phase === "cover") return `Tap a ${game.team} agent to cover it`;
  if (game.may_cover) return `${team} may tap an agent to cover it`;
  if (game.phase === "clue") return `${team}’s clue`;
  const clue = say.currentClue(game);
  const left = game.guesses_left === null ? "" : ` · ${game.guesses_left} left`;
  return `${say.clueWord(clue).toUpperCase()} ${say.numeral(clue.number)}${left}`;
}

/** The first sentences, as many as the foot has room for. */
function gist(said) {
  return said.length > SAID_LENGTH ? (said.slice(0, SAID_LENGTH).match(/^.*[.!?](?= )/)?.[0] ?? said) : said;
}

function showFoot({ game, status, computers_move }, shown) {
  const asking = Boolean(status.question || status.pending?.needs_tap);
  setText(byId("said"), status.question ?? gist(status.said));
  byId("foot").classList.toggle("asking", asking);
  byId("yes").hidden = byId("no").hidden = !asking;
  byId("clue").hidden = asking || !(say.mayMend(game) || (game.phase === "clue" && !computers_move));
  setText(byId("clue"), say.mayMend(game) ? "Mend clue" : "Type a clue");
  byId("penalty").hidden = asking || !say.mayPenalise(game);
  byId("view").hidden = byId("hide").hidden = !shown;
  setText(byId("view"), recall("list") ? "Grid" : "List");
}
