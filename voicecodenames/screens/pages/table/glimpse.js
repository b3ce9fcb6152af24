// The key on the table screen itself, for a house with one laptop. The server tells the room first.

import { Board, keyCards } from "../shared/board.js";
import { byId, wireDialog } from "../shared/dom.js";
import { on, roleMap, send, state } from "../shared/link.js";
import { capital } from "../shared/wording.js";

const dialog = wireDialog(byId("glimpse"));
const board = new Board(byId("glimpse-board"));
let asked = null; // { manner, game }, while the dialog is open

export const look = () => begin("look");

export function holdToPeek(button) {
  button.classList.add("hold");
  button.addEventListener("pointerdown", (event) => event.button === 0 && begin("peek"));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  button.addEventListener("keydown", (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (!event.repeat) begin("peek");
  });
}

function begin(manner) {
  if (asked || !send({ type: manner })) return;
  asked = { manner, game: state.game_id };
  dialog.dataset.team = state.game.first;
  byId("glimpse-title").textContent = manner === "peek" ? "Keep holding" : "Here comes the key";
  byId("glimpse-buttons").hidden = manner === "peek";
  reveal(false);
  dialog.showModal();
}

function reveal(shown) {
  byId("look-away").hidden = shown;
  byId("glimpse-board").hidden = !shown;
  byId("print").disabled = !shown;
}

function end() {
  if (!asked) return;
  asked = null;
  board.clear();
  dialog.close();
  send({ type: "look-done" });
}

on("glimpse", ({ key }) => {
  if (!asked) return;
  const { game } = state;
  byId("glimpse-title").textContent = `The key: ${capital(game.first)} starts`;
  reveal(true);
  board.show(asked.game, keyCards(game, roleMap(key)), game.columns);
});
on("refusal", end);
on("state", ({ game_id }) => game_id === asked?.game || end());

dialog.addEventListener("close", () => dialog.open || end());
byId("print").onclick = () => print();
// No script runs once the page is laid out for paper, so the words are fitted to that size beforehand.
addEventListener("beforeprint", () => {
  board.element.classList.add("paper");
  board.fit();
});
addEventListener("afterprint", () => board.element.classList.remove("paper"));
for (const release of ["pointerup", "pointercancel", "keyup", "blur"]) {
  addEventListener(release, () => asked?.manner === "peek" && end());
}
