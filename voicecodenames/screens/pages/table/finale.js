// The assassin and the win, as events.

import { byId, h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";

const SHOWN_MS = 4600;
const CONFETTI = 36;
// Each note is [hertz, start, seconds].
/** @type {Record<string, { wave: OscillatorType, notes: number[][] }>} */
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

/** @type {string | null} */
let inPlay = null; // the game that this page last saw unfinished
let timer = 0;

/** @param {import("../shared/state.js").TableState} state */
export function showFinale({ scene: { finale }, game_id, chimes }) {
  if (!finale) hide();
  else if (inPlay === game_id) begin(finale, chimes);
  inPlay = finale ? null : game_id;
}

/** @type {(finale: NonNullable<import("../shared/state.js").TableScene["finale"]>, chimes: boolean) => void} */
function begin({ role, symbol, headline, text, happy }, chimes) {
  const finale = byId("finale");
  finale.dataset.role = role;
  finale.replaceChildren(
    ...Array.from({ length: happy ? CONFETTI : 0 }, () => confetto(role)),
    h("div.emblem", {}, icon(symbol)),
    h("p.headline", {}, headline),
    h("p", {}, text),
  );
  finale.hidden = false;
  timer = setTimeout(hide, SHOWN_MS);
  if (!chimes) sound(TUNES[happy ? "win" : "assassin"]);
}

function hide() {
  clearTimeout(timer);
  byId("finale").hidden = true;
}

/** @param {string} role */
function confetto(role) {
  const piece = h("span.confetto", {}, icon(role));
  for (const name of ["--across", "--delay", "--size"]) piece.style.setProperty(name, String(Math.random()));
  return piece;
}

/**
 * A browser stays silent until someone has touched the page.
 * @param {(typeof TUNES)[string]} tune
 */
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
