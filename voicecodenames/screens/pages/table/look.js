// The key on the table screen itself, for a house with one laptop. The server tells the room first.

import { Board } from "../shared/board.js";
import { byId, notice, setText, wireDialog } from "../shared/dom.js";
import { whileHeld } from "../shared/hold.js";
import { ask, on, state } from "../shared/link.js";
import { say } from "../shared/say.js";

const dialog = wireDialog(byId("look"));
const board = new Board(byId("look-board"));
/** @type {{ game: string, stamp: string, taken: boolean, shown: boolean } | null} */
let asked = null;

export const look = (/** @type {string} */ side) => begin("look", side);

/** @param {HTMLElement} button */
export const holdToPeek = (button) => whileHeld(button, () => begin("peek", state.seats.looks[0]?.side), end);

/**
 * @param {"look" | "peek"} manner
 * @param {string | undefined} side
 */
async function begin(manner, side) {
  if (asked) return;
  const mine = { game: state.game_id, stamp: state.board_stamp, taken: false, shown: false };
  asked = mine;
  dialog.dataset.team = "neutral";
  setText(byId("look-title"), say(`look.${manner}`));
  byId("look-buttons").hidden = manner === "peek";
  reveal(false);
  dialog.showModal();
  const refusal = await ask({ type: manner, side });
  mine.taken = !refusal;
  if (!refusal || asked !== mine) return;
  end();
  notice(refusal);
}

/** @param {boolean} shown */
function reveal(shown) {
  byId("look-away").hidden = shown;
  byId("look-board").hidden = !shown;
  byId("print").toggleAttribute("disabled", !shown);
}

function end() {
  if (!asked) return;
  asked = null;
  board.clear();
  dialog.close();
  ask({ type: "look-done" });
}

on("state", (/** @type {import("../shared/state.js").TableState} */ { game_id, board_stamp, look, look_stands, seats }) => {
  if (!asked) return;
  // A move or a restart came during the warning, so no key will follow.
  if (!asked.shown && !look_stands && (asked.taken || board_stamp !== asked.stamp)) {
    end();
    return notice(say("look.broken-off"));
  }
  // A game's only long look outlasts a dropped connection, since it can't be asked for again.
  if (game_id !== asked.game || (asked.shown && !look && !seats.looked)) return end();
  if (!look) return;
  asked.shown = true;
  dialog.dataset.team = look.border;
  setText(byId("look-title"), look.title);
  reveal(true);
  board.show(game_id, look.cards, look.columns);
});

dialog.addEventListener("close", () => dialog.open || end());
byId("print").onclick = () => print();
// No script runs once the page is laid out for paper, so the words are fitted to that size beforehand.
addEventListener("beforeprint", () => {
  board.element.classList.add("paper");
  board.fit();
});
addEventListener("afterprint", () => board.element.classList.remove("paper"));
