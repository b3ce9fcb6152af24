// The moves that aren't cards: the commonest at the foot of the screen, and all of them in the menu.

import { openPanel } from "../panel/panel.js";
import { openClueForm } from "../shared/clue-form.js";
import { twice } from "../shared/confirm.js";
import { byId, h, openDialog, redraw, setText, wireDialog } from "../shared/dom.js";
import { ask, command, send, state } from "../shared/link.js";
import { say } from "../shared/say.js";
import { needsLetters, pickCardToMend } from "./card-form.js";
import { openGuests } from "./guests.js";
import { openLog } from "./log.js";

const menu = wireDialog(byId("menu"));
const line = /** @type {HTMLInputElement} */ (byId("typed-line"));

const typeClue = () => openClueForm(needsLetters());
const GRAVE = ["new-game", "undo", "penalty", "end-evening"];

// Each place in the menu offers the first of its names that may be done now, and is greyed out if none may.
const PLACES = [
  ["set-up"],
  ["guests"],
  ["new-game"],
  ["undo"],
  ["clue", "mend"],
  ["penalty", "start-side"],
  ["start-timer", "stop-timer"],
  ["pause", "resume"],
  ["repeat"],
  ["read-board"],
  ["mend-card"],
  ["lesson"],
  ["help"],
  ["log"],
  ["full-screen"],
  ["end-evening"],
];
/** @type {Record<string, () => unknown>} */
const ON_THIS_PAGE = {
  "set-up": openPanel,
  clue: typeClue,
  mend: typeClue,
  "mend-card": pickCardToMend,
  guests: openGuests,
  log: openLog,
  "full-screen": () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
};

const items = PLACES.map((_, index) => h(index ? "button.button" : "button.button.primary"));
const givingUp = h("span.giving-up");
byId("menu-items").append(...items, givingUp);

/** @param {import("../shared/state.js").TableState} state */
export function showControls({ scene, game }) {
  const offered = [...scene.allowed, "set-up", "guests", "log", document.fullscreenEnabled && "full-screen"];
  const may = (/** @type {string} */ name) => offered.includes(name);
  byId("give-clue").hidden = !may("clue") || scene.mode === "dictation";
  byId("pass").hidden = !(may("pass") || (may("guess") && scene.headline.number));
  byId("pass").toggleAttribute("disabled", !may("pass"));
  byId("show-key").hidden = !may("show-key");
  byId("next-game").hidden = scene.mode !== "over";
  byId("set-up").hidden = game.begun;

  PLACES.forEach((names, index) => {
    const name = names.find(may) ?? names[0];
    const run = () => {
      menu.close();
      if (name in ON_THIS_PAGE) ON_THIS_PAGE[name]();
      else command(name);
    };
    const renamed = scene.mode === "dictation" && ["new-game", "resume"].includes(name);
    setText(items[index], say(renamed ? `menu.dictation-${name}` : `menu.${name}`));
    items[index].toggleAttribute("disabled", !may(name));
    items[index].onclick = GRAVE.includes(name) ? twice(run) : run;
  });
  redraw(givingUp, [scene.give_up, may("give-up")], () => scene.give_up.map((offer) => giveUpButton(offer, may("give-up"))));
}

/** @type {(offer: import("../shared/state.js").Offer, allowed: boolean) => HTMLElement} */
function giveUpButton({ label, message }, allowed) {
  const run = () => {
    menu.close();
    send(message);
  };
  return h("button.button", { disabled: !allowed, onclick: twice(run) }, label);
}

function openMenu() {
  setText(byId("typed-fault"), "");
  menu.showModal();
}

byId("open-menu").onclick = openMenu;
byId("set-up").onclick = () => openPanel();
byId("give-clue").onclick = typeClue;
byId("pass").onclick = twice(() => command("pass"));
byId("show-key").onclick = twice(() => command("show-key"));
byId("next-game").onclick = twice(() => command("new-game"));

byId("typed").onsubmit = async (event) => {
  event.preventDefault();
  const refusal = await ask({ type: "typed", text: line.value });
  setText(byId("typed-fault"), refusal ?? "");
  if (refusal) return;
  line.value = "";
  menu.close();
};

addEventListener("keydown", (event) => {
  if (event.key !== "/" || !state || openDialog()) return;
  event.preventDefault();
  openMenu();
  line.focus();
  line.select();
});
