// The foot of the screen: the referee's words, and whatever awaits an answer.

import { offerButtons } from "../shared/confirm.js";
import { secondsLeft } from "../shared/countdown.js";
import { byId, h, isWithin, openDialog, redraw, setText } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { command, state } from "../shared/link.js";
import { say } from "../shared/say.js";
import { shrinker } from "../shared/shrink.js";

/** @typedef {import("../shared/state.js").TableState} TableState */

// A long line is set smaller first. Only then does the foot grow, since that moves the cards.
const shrinkTalk = shrinker(
  byId("talk"),
  0.7,
  (talk) => talk.offsetHeight > parseFloat(getComputedStyle(talk).minHeight) + 1,
);

/** @param {TableState} state */
export function showFoot({ scene, status, warnings }) {
  redraw(byId("warnings"), warnings, () => warnings.map((text) => h("li", {}, icon("warning"), text)));
  redraw(byId("hints"), status.hints, () => status.hints.slice(0, 4).map((hint) => h("li", {}, h("q", {}, hint))));

  const { mood, text, aside, answers } = scene.prompt;
  byId("foot").dataset.mood = mood;
  setText(byId("said"), warnings.includes(text) ? "" : text);
  redraw(byId("aside"), [aside, status.heard, status.hints[0]], () => aside ?? heardAndHint(status));
  redraw(byId("answers"), answers, () => offerButtons(answers));
  byId("countdown").hidden = !status.pending;
  drawCountdown();
  shrinkTalk();
}

/** @param {TableState["status"]} status */
function heardAndHint({ heard, hints }) {
  return [
    heard && h("span.heard", {}, say("foot.heard"), " ", h("q", {}, heard)),
    hints.length > 0 && h("span.hint", {}, say("foot.say"), " ", h("q", {}, hints[0])),
  ];
}

let frame = 0;

function drawCountdown() {
  cancelAnimationFrame(frame);
  const countdown = state.status.pending?.countdown;
  if (!countdown) return;
  byId("countdown").style.transform = `scaleX(${secondsLeft(countdown) / (countdown.seconds || 1)})`;
  frame = requestAnimationFrame(drawCountdown);
}

// The space bar confirms, and Escape cancels, wherever the focus is on the board.
let spaceWasUsed = false;
addEventListener("keydown", (event) => {
  if (!state?.scene.asking || openDialog()) return;
  const { pending, question } = state.status;
  if (event.key === "Escape") command("no");
  const confirms = pending?.needs_tap || ((pending || question) && state.game.rules.tap_to_confirm);
  if (event.key === " " && confirms && !isWithin(event, "#answers, .hold")) {
    event.preventDefault();
    spaceWasUsed = true;
    if (!event.repeat) command("yes");
  }
});
// Firefox presses the focused button when the key comes up, whatever became of its going down.
addEventListener("keyup", (event) => {
  if (event.key === " " && spaceWasUsed) event.preventDefault();
  spaceWasUsed = false;
});
