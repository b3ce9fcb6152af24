// The start panel: every setting that a host would otherwise need a flag for.

import { confirmTap } from "../shared/confirm.js";
import { byId, h, wireDialog } from "../shared/dom.js";
import { command, on, send, state } from "../shared/link.js";
import { qrCode } from "../shared/qr.js";
import { capital, clock } from "../shared/wording.js";
import { Fields } from "./fields.js";

const SEATS = ["red-spymaster", "red-guesser", "blue-spymaster", "blue-guesser"];
const TIMERS = [0, 60, 90, 120, 180];
const VOICES = { pyttsx3: "System voice", piper: "Piper, a natural voice" };

const dialog = wireDialog(byId("panel"));
let fields, ownWords;

export function openPanel() {
  send({ type: "panel" });
}

on("panel", (panel) => {
  fields = new Fields(panel.settings, fitSeatsToPlayers);
  byId("panel-fields").replaceChildren(
    h("div.stack", {}, words(panel), timer(panel)),
    h("div.stack", {}, players(), houseRules()),
    h("div.stack", {}, sound(panel), otherScreen()),
  );
  fitSeatsToPlayers();
  settle("");
  if (!dialog.open) dialog.showModal();
});
on("chosen", () => dialog.close());
on("refusal", ({ text }) => {
  if (!dialog.open) return;
  byId("notice").textContent = ""; // the panel has a lasting place for it
  settle(text);
});

byId("panel-save").onclick = () => {
  if (ownWords.value.trim()) settle("Your own words need a new game: choose “Save and deal”.");
  else choose(false);
};
byId("panel-deal").onclick = ({ currentTarget }) => {
  if (state.game.begun && !state.game.winner) confirmTap(currentTarget, () => choose(true));
  else choose(true);
};

function choose(deal) {
  if (!send({ type: "choose", settings: fields.changes(), deal, board: ownWords.value.trim() })) return;
  byId("panel-fault").textContent = "";
  byId("panel-save").disabled = byId("panel-deal").disabled = true;
}

function settle(fault) {
  byId("panel-fault").textContent = fault;
  byId("panel-save").disabled = byId("panel-deal").disabled = false;
}

const group = (title, ...children) => h("fieldset", {}, h("legend", {}, title), ...children);

function words({ wordlists, settings }) {
  const lists = [...new Set([...wordlists, ...settings.wordlists])];
  const label = (list) => capital(list.split(/[\\/]/).pop());
  ownWords = h("textarea", {
    rows: 3,
    maxlength: 3000,
    placeholder: "Row by row, with commas or one a line",
  });
  const dictate = () => command("dictate") && dialog.close();
  return group(
    "Words",
    fields.some(
      "wordlists",
      "Word lists",
      lists.map((list) => [list, label(list)]),
    ),
    h("label.field", {}, "Or the 25 words on your table", ownWords),
    h("button.button", { onclick: dictate }, "Read them out instead"),
  );
}

function timer({ settings }) {
  const times = [...new Set([...TIMERS, settings.turn_seconds])].sort((a, b) => a - b);
  const label = (seconds) => (seconds ? clock(seconds) : "None");
  return group(
    "Timer",
    fields.one(
      "turn_seconds",
      "Limit for each turn",
      times.map((time) => [time, label(time)]),
    ),
  );
}

function players() {
  return group(
    "Players",
    fields.one("players", "Two play as one team; three share a guesser", [
      [2, "2"],
      [3, "3"],
      [4, "4 or more"],
    ]),
    fields.some(
      "computer",
      "The computer plays",
      SEATS.map((seat) => [seat, capital(seat.replace("-", " "))]),
    ),
    fields.flag("bold", "The computer gives bold clues"),
  );
}

/** With two players there is no blue team. */
function fitSeatsToPlayers() {
  const alone = fields.values.players === 2;
  for (const input of dialog.querySelectorAll("input[name=computer][value^=blue]")) {
    if (alone && input.checked) input.click();
    input.parentElement.hidden = alone;
  }
}

function houseRules() {
  return group(
    "House rules",
    fields.flag("names", "Names of several words are clues"),
    fields.flag("acronyms", "Acronyms are clues"),
    fields.flag("hyphens", "Hyphenated words are clues"),
    fields.flag("clue_lead", "Clues must start “My clue is”"),
    fields.flag("tap_to_confirm", "Speech proposes; a tap confirms"),
  );
}

function sound({ microphones, speakers, voices }) {
  const devices = (names) => [["", "The default"], ...names.map((name) => [name, name])];
  return group(
    "Sound",
    fields.menu("microphone", "Microphone", devices(microphones)),
    fields.menu("speaker", "Speaker", devices(speakers)),
    fields.menu(
      "voice",
      "Voice",
      voices.map((voice) => [voice, VOICES[voice] ?? voice]),
    ),
    !voices.includes("piper") &&
      h(
        "p.quiet.note",
        {},
        "For a natural voice: ",
        h("code", {}, 'pip install "voicecodenames[piper]"'),
        ", or see docs/setup.md.",
      ),
    fields.slider("rate", "Speed", { min: 0.5, max: 2, step: 0.05 }, (rate) => `${rate}×`),
    fields.slider(
      "volume",
      "Volume",
      { min: 0, max: 1, step: 0.05 },
      (volume) => `${Math.round(volume * 100)}%`,
    ),
  );
}

function otherScreen() {
  const link = state.table_link;
  return link && h("details", {}, h("summary", {}, "This table on a TV or tablet"), qrCode(link));
}
