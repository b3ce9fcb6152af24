// The assassin and the win, as events.

import { byId, h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { capital, other, outcome } from "../shared/wording.js";

const SHOWN_MS = 4600;
const CONFETTI = 36;
// Each note is [hertz, start, seconds].
const TUNES = {
  win: {
    wave: "triangle",
    notes: [
      [523, 0, 0.2],
      [659, 0.15, 0.2],
      [784, 0.3, 0.2],
      [1047, 0.45, 1],
      [784, 0.45, 1],
    ],
  },
  assassin: {
    wave: "sawtooth",
    notes: [
      [147, 0, 0.4],
      [139, 0.35, 0.4],
      [98, 0.7, 1.5],
      [104, 0.7, 1.5],
    ],
  },
};

let inPlay = null; // the game that this page last saw unfinished
let timer;

export function showFinale({ game, game_id, chimes }) {
  if (!game.winner) hide();
  else if (inPlay === game_id) begin(game, chimes);
  inPlay = game.winner ? null : game_id;
}

function begin(game, chimes) {
  const killer = [...game.revealed].find(([, role]) => role === "assassin")?.[0];
  const boardWon = game.rules.players === 2 && game.winner !== game.first;
  const finale = byId("finale");
  finale.dataset.role = killer ? "assassin" : game.winner;
  finale.replaceChildren(
    ...(killer || boardWon ? [] : Array.from({ length: CONFETTI }, () => confetto(game.winner))),
    h("div.emblem", {}, icon(killer ? "assassin" : "agent")),
    h("p.headline", {}, killer ? "The assassin" : outcome(game)),
    h(
      "p",
      {},
      killer
        ? `${capital(other(game.winner))} picked ${killer.toUpperCase()}. ${outcome(game)}.`
        : "Every agent is found.",
    ),
  );
  finale.hidden = false;
  timer = setTimeout(hide, SHOWN_MS);
  if (!chimes) sound(TUNES[killer || boardWon ? "assassin" : "win"]);
}

function hide() {
  clearTimeout(timer);
  byId("finale").hidden = true;
}

function confetto(team) {
  const piece = h("span.confetto", {}, icon(team));
  for (const name of ["--across", "--delay", "--size"]) piece.style.setProperty(name, Math.random());
  return piece;
}

/** A browser stays silent until someone has touched the page. */
function sound({ wave, notes }) {
  const audio = new AudioContext();
  for (const [frequency, start, seconds] of notes) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: wave, frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + seconds);
    tone.connect(fade).connect(audio.destination);
    tone.start(at);
    tone.stop(at + seconds);
  }
  setTimeout(() => audio.close(), SHOWN_MS);
}

byId("finale").onclick = hide;
addEventListener("keydown", hide);
