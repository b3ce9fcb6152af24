import "../shared/double-tap.js";
import { photograph } from "../panel/own-board.js";
import { openPanel } from "../panel/panel.js";
import { stayAwake } from "../shared/awake.js";
import { Board } from "../shared/board.js";
import { tapCard } from "../shared/card-taps.js";
import { runTimer } from "../shared/countdown.js";
import { byId, notice } from "../shared/dom.js";
import { keepFocus } from "../shared/focus.js";
import { showHeadline } from "../shared/headline.js";
import { placeIcons } from "../shared/icons.js";
import { connect, on, state } from "../shared/link.js";
import { showAccess } from "./access.js";
import { isMending, openCardForm } from "./card-form.js";
import { showFinale } from "./finale.js";
import { showFoot } from "./foot.js";
import { showGoodnight } from "./goodnight.js";
import { showGuests } from "./guests.js";
import { offerLanguage } from "./language.js";
import { showLog } from "./log.js";
import { showControls } from "./menu.js";
import { showScores } from "./scores.js";
import { showEar } from "./talk.js";

const board = new Board(byId("board"), (card, element) => {
  const { cards, no_tap } = state.scene;
  if (card.editable || isMending()) openCardForm(card, cards.indexOf(card) + 1);
  else if (card.taps.length) tapCard(card, element);
  else if (!card.turned && no_tap) notice(no_tap);
});

on("state", (/** @type {import("../shared/state.js").TableState} */ now) => {
  const { scene, game_id } = now;
  byId("loading").hidden = true;
  byId("table").hidden = false;
  document.body.dataset.team = scene.headline.team;
  document.body.dataset.mode = scene.mode;
  showScores(scene.scores);
  showHeadline(scene.headline);
  for (const show of [showControls, showAccess, showEar, showFoot, showGuests, showLog, showFinale, showGoodnight, offerLanguage]) show(now);
  board.show(game_id, scene.cards, scene.columns);
  if (location.hash !== "#photograph") return;
  history.replaceState(null, "", location.pathname);
  openPanel().then(photograph);
});

placeIcons();
stayAwake();
runTimer(byId("timer"));
keepFocus("#give-clue", "#board [tabindex='0']");
connect();
