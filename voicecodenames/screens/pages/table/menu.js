// The moves that aren't cards: the commonest at the foot of the screen, and all of them in the menu.

import { openPanel } from "../panel/panel.js";
import { openClueForm } from "../shared/clue-form.js";
import { twice } from "../shared/confirm.js";
import { byId, h, redraw, wireDialog } from "../shared/dom.js";
import { command, send, state } from "../shared/link.js";
import { currentClue, mayMend, mayPenalise } from "../shared/wording.js";

const menu = wireDialog(byId("menu"));

// A phone or tablet brings its own keyboard. A touch screen on the machine itself may have none.
const typeClue = () => openClueForm(state.on_machine && matchMedia("(any-pointer: coarse)").matches);

export function showControls({ game, status, computers_move }) {
  const over = game.phase === "over";
  byId("give-clue").hidden = game.phase !== "clue" || computers_move;
  byId("pass").hidden = game.phase !== "guess" || computers_move;
  byId("pass").disabled = !currentClue(game)?.guesses.length;
  byId("show-key").hidden = !over || Boolean(game.key);
  byId("next-game").hidden = !over;
  byId("set-up").hidden = game.begun;

  const order = (act) => () => command(act);
  const items = [
    { label: "Set up the game", run: openPanel, primary: true },
    { label: "New game", run: order("new-game"), confirm: true },
    { label: "Undo", run: order("undo"), confirm: true, off: !game.begun || Boolean(game.key) },
    mayMend(game)
      ? { label: "Mend the clue", run: typeClue }
      : { label: "Type a clue", run: typeClue, off: byId("give-clue").hidden },
    { label: "Penalty", run: order("penalty"), confirm: true, off: !mayPenalise(game) },
    status.timer
      ? { label: "Stop the timer", run: order("stop-timer") }
      : { label: "Start the timer", run: order("start-timer"), off: over },
    status.paused ? { label: "Resume", run: order("resume") } : { label: "Pause", run: order("pause") },
    { label: "Repeat", run: order("repeat") },
    { label: "Read the board", run: order("read-board") },
    { label: "Teach us", run: order("lesson"), off: game.phase !== "clue" },
    { label: "Help", run: order("help") },
    { label: "Full screen", run: toggleFullScreen, off: !document.fullscreenEnabled },
  ];
  redraw(byId("menu-items"), items, () => items.map(menuButton));
}

function menuButton({ label, run, confirm, off, primary }) {
  const act = () => {
    menu.close();
    run();
  };
  return h(
    primary ? "button.button.primary" : "button.button",
    { disabled: off, onclick: confirm ? twice(act) : act },
    label,
  );
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

byId("open-menu").onclick = () => menu.showModal();
byId("set-up").onclick = openPanel;
byId("give-clue").onclick = typeClue;
byId("pass").onclick = twice(() => command("pass"));
byId("show-key").onclick = twice(() => command("show-key"));
byId("next-game").onclick = twice(() => command("new-game"));

byId("typed").onsubmit = (event) => {
  event.preventDefault();
  if (!send({ type: "typed", text: byId("typed-line").value, seen: state.board_stamp })) return;
  byId("typed").reset();
  menu.close();
};

addEventListener("keydown", (event) => {
  if (event.key !== "/" || !state || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  menu.showModal();
  byId("typed-line").focus();
});
