// The foot of the screen: the ear, the referee's words, and whatever awaits an answer.

import { twice } from "../shared/confirm.js";
import { secondsLeft } from "../shared/countdown.js";
import { byId, h, redraw, setText } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { command, on, send, state } from "../shared/link.js";
import { capital, numeral } from "../shared/wording.js";
import { shrinker } from "./shrink.js";

const EAR_NAMES = {
  listening: "Listening",
  speaking: "Speaking",
  paused: "Paused",
  "no-microphone": "No microphone",
};
const ACT_NAMES = { pass: "End the turn", mend: "Mend the clue", dictate: "Take down a new board" };

const ANSWERS = {
  Cancel: () => command("no"),
  Confirm: () => command("yes"),
  No: () => command("no"),
  Yes: () => command("yes"),
  Resume: () => command("resume"),
  "End the lesson": () => command("resume"),
  Stop: () => command("resume"),
  "No thanks": () => send({ type: "dismiss-offer" }),
  "Teach us": () => command("lesson"),
  "Carry on": () => send({ type: "dismiss-offer" }),
  "New game": twice(() => command("new-game")),
};

// A long line is set smaller first. Only then does the foot grow, since that moves the cards.
const grew = (talk) => talk.offsetHeight > parseFloat(getComputedStyle(talk).minHeight) + 1;
const shrinkTalk = shrinker(byId("talk"), 0.7, grew);

export function showFoot({ ear, status, warnings, offer }) {
  byId("ear").dataset.state = ear;
  redraw(byId("ear-icon"), ear, () => icon(ear));
  setText(byId("ear-name"), EAR_NAMES[ear]);
  redraw(byId("warnings"), warnings, () => warnings.map((text) => h("li", {}, icon("warning"), text)));
  redraw(byId("hints"), status.hints, () => status.hints.slice(0, 4).map((hint) => h("li", {}, hint)));

  const { mood, text, aside, answers } = prompt(status, offer);
  byId("foot").dataset.mood = mood;
  setText(byId("said"), warnings.includes(text) ? "" : text);
  redraw(byId("aside"), [aside, status.heard, status.hints[0]], () => aside ?? heardAndHint(status));
  redraw(byId("answers"), answers, () =>
    answers.map((name, index) =>
      h(
        index === answers.length - 1 ? "button.button.primary" : "button.button",
        { onclick: ANSWERS[name] },
        name,
      ),
    ),
  );
  byId("countdown").hidden = !status.pending;
  drawCountdown();
  shrinkTalk();
}

function prompt({ pending, question, paused, lesson, dictated, said }, offer) {
  if (pending) {
    const text = describe(pending.command);
    return pending.needs_tap
      ? { mood: "urgent", text, aside: "Tap Confirm, or press the space bar", answers: ["Cancel", "Confirm"] }
      : { mood: "urgent", text, aside: "Say “No” or “Wait” to stop it", answers: ["Cancel"] };
  }
  if (question) return { mood: "urgent", text: question, aside: "Say “Yes” or “No”", answers: ["No", "Yes"] };
  if (paused)
    return { mood: "held", text: said, aside: "Only “Referee, resume” is heard now.", answers: ["Resume"] };
  if (lesson) return { mood: "held", text: said, answers: ["End the lesson"] };
  if (dictated) return { mood: "held", text: said, answers: ["Stop"] };
  // An offer goes under the referee's words, since it must not hide an announcement.
  if (offer === "lesson") {
    return {
      mood: "offer",
      text: said,
      aside: "The lesson takes one minute.",
      answers: ["No thanks", "Teach us"],
    };
  }
  if (offer === "old-game") {
    return {
      mood: "offer",
      text: said,
      aside: "This game is from another day.",
      answers: ["New game", "Carry on"],
    };
  }
  return { mood: "calm", text: said, answers: [] };
}

function describe({ act, word, number }) {
  const name = ACT_NAMES[act] ?? capital(act.replace("-", " "));
  const details = [word?.toUpperCase(), number === null ? "" : numeral(number)].filter(Boolean);
  return details.length ? `${name}: ${details.join(", ")}` : name;
}

function heardAndHint({ heard, hints }) {
  return [
    heard && h("span.heard", {}, "Heard: ", h("q", {}, heard)),
    hints.length > 0 && h("span.hint", {}, "Say: ", h("q", {}, hints[0])),
  ];
}

let frame;

function drawCountdown() {
  cancelAnimationFrame(frame);
  const countdown = state.status.pending?.countdown;
  if (!countdown) return;
  byId("countdown").style.transform = `scaleX(${secondsLeft(countdown) / (countdown.seconds || 1)})`;
  frame = requestAnimationFrame(drawCountdown);
}

on("level", ({ value }) => (byId("level").style.transform = `scaleX(${value})`));

// The space bar confirms, and Escape cancels, wherever the focus is on the board.
let spaceWasUsed = false;
addEventListener("keydown", (event) => {
  const { pending, question } = state?.status ?? {};
  if (!(pending || question) || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") command("no");
  if (
    event.key === " " &&
    (pending?.needs_tap || state.game.rules.tap_to_confirm) &&
    !event.target.closest("#answers")
  ) {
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
