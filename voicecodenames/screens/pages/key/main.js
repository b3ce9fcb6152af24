import "../shared/double-tap.js";
import { stayAwake } from "../shared/awake.js";
import { Board } from "../shared/board.js";
import { tapCard } from "../shared/card-taps.js";
import { openClueForm } from "../shared/clue-form.js";
import { offerButtons, twice } from "../shared/confirm.js";
import { runTimer } from "../shared/countdown.js";
import { byId, h, redraw, setText } from "../shared/dom.js";
import { keepFocus } from "../shared/focus.js";
import { showHeadline } from "../shared/headline.js";
import { icon, placeIcons } from "../shared/icons.js";
import { ask, command, connect, on, send, state } from "../shared/link.js";
import { say } from "../shared/say.js";
import { showHiddenKey, showSeatOffer } from "./curtain.js";
import { showKeyCard } from "./key-card.js";
import { kind, recall, remember, screenName } from "./memory.js";

/** @typedef {import("../shared/state.js").SeatedState} SeatedState */
/** @typedef {import("../shared/state.js").KeyScene} KeyScene */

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
on("refused", () => render({ seated: false, thrown_out: true, free: 0, sides: [] }));

byId("hide").onclick = () => choose(false);
byId("clue").onclick = () => openClueForm(kind !== "seat");
byId("penalty").onclick = twice(() => command("penalty"));
byId("pass").onclick = twice(() => command("pass"));
byId("view").onclick = () => {
  remember("list", !recall("list"));
  render(state);
};

placeIcons();
stayAwake();
runTimer(byId("timer"));
keepFocus("#hide", "#curtain button");
connect(`?name=${screenName()}`);

/**
 * Hiding needs no network. The choice holds until the server's next cue: a deal, "ready" or a reset.
 * A screen that the sides share has no key until one of them asks for its own.
 * @param {boolean} shown
 * @param {string} [side]
 */
function choose(shown, side) {
  remember("choice", { cue: state.cue, shown });
  if (side) send({ type: "look", side });
  else if (state.looks.length) ask({ type: "look-done" });
  render(state);
}

/** @param {SeatedState | import("../shared/state.js").UnseatedState} now */
function render(now) {
  const choice = recall("choice");
  const wanted = now.seated && (choice?.cue === now.cue ? choice.shown : now.ready);
  const shown = wanted && now.scene.cards.length > 0;
  byId("head").hidden = byId("foot").hidden = !now.seated;
  byId("board").hidden = !shown;
  byId("curtain").hidden = shown;
  if (shown) showKey(now);
  else board.clear();
  showKeyCard(shown ? now : null);
  if (now.seated) {
    document.body.dataset.team = now.scene.border;
    showHead(now.scene);
    showFoot(now, shown);
    if (!shown) showHiddenKey(now, now.key_is_coming, (side) => choose(true, side));
  } else {
    delete document.body.dataset.team;
    showSeatOffer(now, (side) => (justSat = send({ type: "sit", side })));
  }
}

/** @param {SeatedState} state */
function showKey({ game_id, scene }) {
  const asList = Boolean(recall("list")) && scene.groups.length > 0;
  byId("board").classList.toggle("list", asList);
  if (!asList) return board.show(game_id, scene.cards, scene.columns);
  const named = new Map(scene.cards.map((card) => [card.name, card]));
  const cards = scene.groups.flatMap((names, column) =>
    names.map((name, row) => ({ ...named.get(name), cell: [row + 1, column + 1] })),
  );
  board.show(game_id, /** @type {KeyScene["cards"]} */ (cards), scene.groups.length);
}

/** @param {KeyScene} scene */
function showHead({ headline, scores, title }) {
  byId("turn").dataset.team = headline.team;
  redraw(byId("counts"), [scores, title], () => [
    h("small", {}, title),
    ...scores.map(({ colour, symbol, left, title, unit }) =>
      h("span", { "data-role": colour }, icon(symbol), left, h("span.for-reader", {}, ` ${title} ${unit}.`)),
    ),
  ]);
  showHeadline(headline);
}

/**
 * The first sentences, as many as the foot has room for.
 * @param {string} said
 */
function gist(said) {
  return said.length > SAID_LENGTH ? (said.slice(0, SAID_LENGTH).match(/^.*[.!?](?= )/)?.[0] ?? said) : said;
}

/** @type {(state: SeatedState, shown: boolean) => void} */
function showFoot({ scene, status }, shown) {
  const { answers, allowed, clue_form, groups } = scene;
  const asking = answers.length > 0;
  setText(byId("said"), status.question ?? gist(status.said));
  byId("foot").classList.toggle("asking", asking);
  redraw(byId("answers"), answers, () => offerButtons(answers));
  byId("clue").hidden = asking || !clue_form;
  setText(byId("clue"), say(clue_form?.act === "mend" ? "key.mend" : "menu.clue"));
  for (const act of ["penalty", "pass"]) byId(act).hidden = asking || !allowed.includes(act);
  byId("view").hidden = !(shown && groups.length);
  byId("hide").hidden = !shown;
  setText(byId("view"), say(recall("list") ? "key.grid" : "key.list"));
}
