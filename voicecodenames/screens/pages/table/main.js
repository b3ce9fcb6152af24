import "../shared/double-tap.js";
import { stayAwake } from "../shared/awake.js";
import { Board } from "../shared/board.js";
import { confirmTap } from "../shared/confirm.js";
import { runTimer } from "../shared/countdown.js";
import { byId, notice } from "../shared/dom.js";
import { placeIcons } from "../shared/icons.js";
import { command, connect, on, state } from "../shared/link.js";
import { actingTeam, coverIsDue, pendingCard } from "../shared/wording.js";
import { showAccess } from "./access.js";
import { showBanner } from "./banner.js";
import { showFinale } from "./finale.js";
import { showFoot } from "./foot.js";
import { showLog } from "./log.js";
import { showControls } from "./menu.js";

const board = new Board(byId("board"), tapCard);

on("state", () => {
  byId("loading").hidden = true;
  byId("table").hidden = false;
  document.body.dataset.team = actingTeam(state.game);
  document.body.dataset.phase = state.game.phase;
  for (const show of [showBanner, showControls, showAccess, showFoot, showLog, showCards, showFinale])
    show(state);
});

placeIcons();
stayAwake();
runTimer(byId("timer"));
connect();

function showCards({ game, game_id, status, unheard }) {
  if (status.dictated) {
    const words = game.words.map((_, index) => status.dictated[rowOf(index)]?.[index % game.columns] ?? "");
    board.show(
      "dictated",
      words.map((word) => ({ word })),
      game.columns,
    );
    return;
  }
  const cards = game.words.map((word, index) => {
    const turned = game.revealed.has(word);
    const place = `row ${rowOf(index) + 1}, column ${(index % game.columns) + 1}`;
    return {
      word,
      turned,
      role: game.revealed.get(word) ?? game.key?.get(word),
      active: !turned && tapAct() !== null,
      pending: pendingCard(status) === word,
      place: !turned && !game.winner && unheard.includes(word) && place,
    };
  });
  board.show(game_id, cards, game.columns);
}

function rowOf(index) {
  return Math.floor(index / state.game.columns);
}

/** What a tap on a card would do now. */
function tapAct() {
  const { game, status } = state;
  if (status.dictated) return null;
  if (status.lesson) return "guess";
  if (state.computers_move) return null;
  if (coverIsDue(game)) return "cover";
  return game.phase === "guess" ? "guess" : null;
}

function tapCard(word, element) {
  const { game, status } = state;
  if (game.revealed.has(word) || game.winner || status.dictated) return;
  const act = tapAct();
  if (!act) notice(state.computers_move ? "It is the computer’s move." : "The clue comes first.");
  // Under "speech only proposes", the proposal was the first tap.
  else if (status.pending?.needs_tap && element.classList.contains("pending")) command("yes");
  else confirmTap(element, () => command(act, { word }));
}
