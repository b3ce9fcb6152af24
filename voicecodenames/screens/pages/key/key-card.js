// The box's own key card: photographed or tapped in, laid over the board's cards, and confirmed.

import { byId, h, redraw, setText, wireDialog } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { ask, state } from "../shared/link.js";
import { say } from "../shared/say.js";
import { screenName } from "./memory.js";

const dialog = wireDialog(byId("key-card"));
const picker = /** @type {HTMLInputElement} */ (byId("key-photo"));
const tell = (/** @type {string} */ text) => setText(byId("key-card-note"), text);

/** @type {{ role: string, doubtful: boolean }[]} */
let squares = [];
let openedFor = "";

/** @type {(state: import("../shared/state.js").SeatedState | null) => void} Null while the key is hidden. */
export function showKeyCard(now) {
  const form = now?.scene.key_form;
  byId("open-key-card").hidden = !form;
  if (dialog.open && (!form || openedFor !== whose())) dialog.close();
}

const whose = () => `${state.game_id} ${state.scene?.border}`;

function open() {
  openedFor = whose();
  squares = state.scene.cards.map(() => ({ role: "bystander", doubtful: false }));
  byId("key-photo-button").hidden = !state.scene.key_form.by_photo;
  tell(say("key-card.how"));
  draw();
  dialog.showModal();
}

function draw() {
  const { cards, columns, key_form } = /** @type {import("../shared/state.js").KeyScene} */ (state.scene);
  const roles = key_form?.roles ?? [];
  byId("key-squares").style.setProperty("--columns", String(columns));
  redraw(byId("key-squares"), squares, () =>
    squares.map(({ role, doubtful }, at) => {
      const onclick = () => {
        // A doubtful square is likelier right than wrong, but a tap says that it isn't.
        squares[at] = { role: roles[(roles.indexOf(role) + 1) % roles.length], doubtful: false };
        draw();
        /** @type {HTMLElement} */ (byId("key-squares").children[at]).focus();
      };
      const name = cards[at].text || cards[at].name;
      const label = say(doubtful ? "key-card.doubtful" : "key-card.square", { card: name, role: say(`role.${role}`) });
      return h(doubtful ? "button.doubtful" : "button", { "data-role": role, "aria-label": label, onclick }, icon(role), h("span", {}, name));
    }),
  );
}

/** A quarter, clockwise. A key that isn't square fits only two ways. */
function turn() {
  const side = state.scene.columns;
  const before = squares;
  const isSquare = side * side === before.length;
  squares = isSquare ? before.map((_, at) => before[(side - 1 - (at % side)) * side + Math.floor(at / side)]) : [...before].reverse();
  draw();
}

async function read() {
  const [photo] = picker.files ?? [];
  if (!photo) return;
  tell(say("key-card.reading"));
  const answer = await fetch(`${location.pathname}/key-photo?name=${screenName()}`, { method: "POST", body: photo })
    .then((response) => response.json())
    .catch(() => ({ refusal: say("link.not-sent") }));
  picker.value = "";
  if (!dialog.open) return;
  tell(answer.refusal ?? say(answer.doubtful.length ? "key-card.check" : "key-card.compare"));
  if (answer.refusal) return;
  squares = answer.cells.map((/** @type {string} */ role, /** @type {number} */ at) => ({ role, doubtful: answer.doubtful.includes(at + 1) }));
  draw();
}

async function confirm() {
  const refusal = await ask({ type: "command", act: "give-key", word: squares.map(({ role }) => role).join(" ") });
  if (refusal) tell(refusal);
  else dialog.close();
}

byId("open-key-card").onclick = open;
byId("turn-key").onclick = turn;
byId("confirm-key").onclick = confirm;
picker.onchange = read;
dialog.addEventListener("close", () => {
  squares = [];
  redraw(byId("key-squares"), squares, () => []);
});
