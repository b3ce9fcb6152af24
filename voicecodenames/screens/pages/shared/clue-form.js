// The dialog in which a clue is typed or mended.

import { h, notice, wireDialog } from "./dom.js";
import { icon } from "./icons.js";
import { command, on, state } from "./link.js";
import { capital, currentClue, mayMend, numeral } from "./wording.js";

const NUMBERS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, "unlimited"];
const LETTERS = ["qwertyuiop", "asdfghjkl-", "zxcvbnm"];

let openedAt; // the board that the form was opened for

const word = h("input", {
  id: "clue-word",
  required: true,
  maxlength: 40,
  autocomplete: "off",
  autocapitalize: "off",
  "aria-label": "Clue word",
  placeholder: "One word",
});
const numbers = NUMBERS.map((number) =>
  h("input", { type: "radio", name: "number", value: number, "aria-label": String(number) }),
);
const title = h("h2", { id: "clue-title" });
const submit = h("button.button.primary", { type: "submit" });
const withdraw = h("button.button", { type: "button", onclick: () => command("wrong-clue") }, "Take back");
const letters = h("div.letters", {}, LETTERS.map(letterRow));
const dialog = wireDialog(
  h(
    "dialog.clue-form",
    { "aria-labelledby": "clue-title" },
    h(
      "form",
      { onsubmit: give },
      h(
        "header",
        {},
        title,
        h("button.button", { type: "button", "data-close": true, "aria-label": "Close" }, icon("close")),
      ),
      h("div.entry", {}, word, withdraw, submit),
      h(
        "div.numbers",
        { role: "radiogroup", "aria-label": "Number" },
        numbers.map((input, index) => h("label.choice", {}, input, h("span", {}, numeral(NUMBERS[index])))),
      ),
      letters,
    ),
  ),
);
document.body.append(dialog);

// Once the clue has arrived, from here or by voice, the form has nothing left to do.
on("state", ({ board_stamp }) => board_stamp === openedAt || dialog.close());

/** `withLetters` adds keys, for a panel that may have no keyboard of any kind. */
export function openClueForm(withLetters) {
  const clue = mayMend(state.game) ? currentClue(state.game) : null;
  openedAt = state.board_stamp;
  title.textContent = clue ? "Mend the clue" : `${capital(state.game.team)}’s clue`;
  submit.textContent = clue ? "Mend" : "Give clue";
  withdraw.hidden = !clue;
  letters.hidden = !withLetters;
  word.value = clue?.word ?? "";
  numbers.forEach((input, index) => (input.checked = NUMBERS[index] === clue?.number));
  dialog.showModal();
  word.select();
  word.focus();
}

function give(event) {
  event.preventDefault();
  const picked = NUMBERS[numbers.findIndex((input) => input.checked)];
  // "ocean 2" in the box will do, so that a keyboard needs no second step.
  const typed = picked === undefined && word.value.match(/^(.+?)[\s,]+(\d|unlimited)\s*$/i);
  const clue = typed
    ? { word: typed[1], number: NUMBERS[typed[2]] ?? "unlimited" }
    : { word: word.value, number: picked };
  if (clue.number === undefined) notice("Pick the clue’s number too.");
  else if (command(mayMend(state.game) ? "mend" : "clue", clue)) dialog.close();
}

function letterRow(row, index) {
  const key = (label, edit, name) =>
    h(
      "button.button",
      { type: "button", tabindex: -1, "aria-label": name, onclick: () => (word.value = edit(word.value)) },
      label,
    );
  const extras = [key("space", (text) => `${text} `), key("←", (text) => text.slice(0, -1), "Delete")];
  const keys = [...row].map((letter) => key(letter, (text) => text + letter));
  return h("div", {}, keys, index === LETTERS.length - 1 ? extras : []);
}
