// The three ways to get the key: a phone, a second display, or this screen.

import { twice } from "../shared/confirm.js";
import { byId, h, redraw, wireDialog } from "../shared/dom.js";
import { command } from "../shared/link.js";
import { qrCode } from "../shared/qr.js";
import { say } from "../shared/say.js";
import { holdToPeek, look } from "./look.js";

/** @typedef {import("../shared/state.js").Seats} Seats */

const dialog = wireDialog(byId("access"));

byId("open-access").onclick = () => dialog.showModal();
holdToPeek(byId("peek"));

/** @param {import("../shared/state.js").TableState} state */
export function showAccess({ seats, on_machine, table_link, scene }) {
  const playing = scene.mode !== "over" && scene.mode !== "dictation";
  const here = on_machine && playing && seats.looks.length > 0;
  byId("peek").hidden = !(here && seats.looked) || scene.asking;
  // Sides with keys of their own look again and again, unless each has a phone.
  const often = here && seats.own_keys && seats.taken < seats.spymasters;
  // In sudden death, "Who guesses?" stays on show after its own buttons have gone.
  const atFoot = often && !scene.asking && scene.headline.team !== "assassin";
  redraw(byId("looks"), [atFoot, seats.looks], () => atFoot && lookButtons(seats));

  const inviting = playing && seats.free > 0 && Boolean(seats.link || (here && !seats.looked && !often));
  byId("invite").hidden = !inviting;
  byId("open-access").classList.toggle("wanted", inviting);
  redraw(byId("invite"), [inviting, seats], () => inviting && invitation(seats, on_machine));
  const open = scene.allowed.includes("add-spymaster");
  redraw(byId("ways"), [seats, Boolean(table_link), open, here], () => [
    phones(seats, Boolean(table_link), open),
    h("div.stack", {}, on_machine && secondDisplay(seats), here && thisScreen(seats), everyScreen(seats, open)),
  ]);
}

/** @type {(seats: Seats, onMachine: boolean) => (Element | false | null)[]} */
function invitation({ link, free, own_keys }, onMachine) {
  return [
    h("h2", {}, say(!link ? "access.need-key" : own_keys ? "access.scan-sides" : "access.scan")),
    link && qrCode(link),
    link && h("p.free", {}, say("seats.free", { n: free })),
    onMachine && h("button.button", { onclick: () => dialog.showModal() }, say(link ? "access.no-phones" : "access.get-key")),
  ];
}

/** @type {(title: string, text: string, ...rest: (Element | false | null)[]) => Element} */
function way(title, text, ...rest) {
  return h("section.way", {}, h("h3", {}, say(title)), h("p.quiet", {}, text), ...rest);
}

/** @type {(seats: Seats, networked: boolean, open: boolean) => Element} */
function phones({ link, free, taken, spymasters }, networked, open) {
  if (!networked) return way("access.phones", say("access.no-network"));
  const count = free ? say("access.join", { n: free }) : say("access.full", { n: taken });
  return way(
    "access.phones",
    spymasters || free ? count : say("access.needless"),
    link && qrCode(link),
    h("button.button", { disabled: !open, onclick: () => command("add-spymaster") }, say("access.add")),
  );
}

/** @param {Seats} seats */
function secondDisplay({ display }) {
  // With no opener the window has its own storage, so no other tab inherits its seat.
  const openWindow = () => {
    dialog.close();
    open(display ?? "", "_blank", "noopener,popup,width=800,height=480");
  };
  const button = h("button.button", { onclick: openWindow }, say("access.window"));
  return way("access.display", say("access.display-how"), button);
}

/** @param {Seats} seats */
function lookButtons({ looks, own_keys }) {
  return looks.map(({ side, label }) => {
    const show = () => {
      dialog.close();
      look(side);
    };
    if (!own_keys) return h("button.button", { onclick: twice(show) }, label);
    const attributes = { onclick: show, "data-team": side, "aria-label": label };
    const short = say("look.short", { team: say(`team.${side}`) });
    return h("button.button", attributes, h("span.long", {}, label), h("span.short", {}, short));
  });
}

/** @param {Seats} seats */
function thisScreen(seats) {
  const { looked, own_keys } = seats;
  const peek = !own_keys && holdToPeek(h("button.button", {}, say("access.peek")));
  const how = own_keys ? "access.by-turns" : looked ? "access.shown" : "access.once";
  return way("access.here", say(how), h("div.buttons", {}, looked ? [] : lookButtons(seats), peek));
}

/** @type {(seats: Seats, open: boolean) => Element} */
function everyScreen({ own_keys }, open) {
  const order = (/** @type {string} */ act, /** @type {string} */ label) =>
    h("button.button", { disabled: !open, onclick: twice(() => command(act) && dialog.close()) }, say(label));
  const ready = order("ready", own_keys ? "access.ready-sides" : "access.ready");
  return way("access.every", say("access.every-how"), h("div.buttons", {}, ready, order("reset-key-screens", "access.reset")));
}
