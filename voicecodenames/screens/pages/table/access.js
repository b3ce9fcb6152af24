// The three ways for spymasters to get the key: a phone, a second display, or this screen.

import { twice } from "../shared/confirm.js";
import { byId, h, redraw, wireDialog } from "../shared/dom.js";
import { command } from "../shared/link.js";
import { qrCode } from "../shared/qr.js";
import { plural } from "../shared/wording.js";
import { holdToPeek, look } from "./glimpse.js";

const dialog = wireDialog(byId("access"));
const NO_NETWORK =
  "Phones can’t join: this computer is on no network, or the game was started with --local-only.";

byId("open-access").onclick = () => dialog.showModal();
holdToPeek(byId("peek"));

export function showAccess({ seats, on_machine, table_link, game }) {
  byId("peek").hidden = !(on_machine && seats.looked) || Boolean(game.winner);
  const inviting = seats.free > 0 && Boolean(seats.link || (on_machine && !seats.looked));
  byId("invite").hidden = !inviting;
  byId("open-access").classList.toggle("wanted", inviting);
  redraw(byId("invite"), [inviting, seats], () => inviting && invitation(seats, on_machine));
  redraw(byId("ways"), [seats, Boolean(table_link)], () => [
    phones(seats, Boolean(table_link)),
    h("div.stack", {}, on_machine ? [secondDisplay(seats), thisScreen(seats)] : [], everyScreen()),
  ]);
}

function invitation(seats, onMachine) {
  return [
    h("h2", {}, seats.link ? "Spymasters, scan for the key" : "Spymasters need the key"),
    seats.link && qrCode(seats.link),
    seats.link && h("p.free", {}, `${plural(seats.free, "seat")} free`),
    onMachine &&
      h("button.button", { onclick: () => dialog.showModal() }, seats.link ? "No phones?" : "Get the key"),
  ];
}

function way(title, text, ...rest) {
  return h("section.way", {}, h("h3", {}, title), h("p.quiet", {}, text), ...rest);
}

function phones({ link, free, taken, spymasters }, networked) {
  if (!networked) return way("On phones", NO_NETWORK);
  const count = free ? `${plural(free, "seat")} free.` : `${plural(taken, "seat")} taken, and none free.`;
  const needless = spymasters === 0 && !free && "The computer gives every clue, so nobody needs the key.";
  return way(
    "On phones",
    needless || (link ? `Join the same Wi-Fi and scan. ${count}` : count),
    link && qrCode(link),
    h("button.button", { onclick: () => command("add-spymaster") }, "Add a spymaster"),
  );
}

function secondDisplay({ display }) {
  // With no opener the window has its own storage, so no other tab inherits its seat.
  const openWindow = () => {
    dialog.close();
    open(display, "_blank", "noopener,popup,width=800,height=480");
  };
  return way(
    "On a second display",
    "Drag the new window there. It stays the key screen from game to game.",
    h("button.button", { onclick: openWindow }, "Open a key window"),
  );
}

function thisScreen({ looked }) {
  const show = () => {
    dialog.close();
    look();
  };
  const peek = h("button.button", {}, "Hold to peek");
  holdToPeek(peek);
  return way(
    "On this screen",
    looked
      ? "The key has been shown once. Each peek is announced."
      : "Shown once, to photograph or print. The room is told.",
    h(
      "div.buttons",
      {},
      !looked && h("button.button", { onclick: twice(show) }, "Everyone else, look away"),
      peek,
    ),
  );
}

function everyScreen() {
  const order = (act) => twice(() => command(act) && dialog.close());
  return way(
    "Every key screen",
    "Show the key on all of them, or throw them all out.",
    h(
      "div.buttons",
      {},
      h("button.button", { onclick: order("ready") }, "Spymasters ready"),
      h("button.button", { onclick: order("reset-key-screens") }, "Reset"),
    ),
  );
}
