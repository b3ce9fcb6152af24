// Who is here: the teams beside the board, and the dialog that changes them.

import { twice } from "../shared/confirm.js";
import { byId, h, redraw, setText, wireDialog } from "../shared/dom.js";
import { ask, command, send } from "../shared/link.js";
import { qrCode } from "../shared/qr.js";
import { say } from "../shared/say.js";

/** @typedef {import("../shared/state.js").Lineup} Lineup */

const dialog = wireDialog(byId("guests"));
const names = /** @type {HTMLTextAreaElement} */ (byId("guest-names"));

export function openGuests() {
  setText(byId("guests-fault"), "");
  document.body.append(dialog); // the last open dialog is taken for the top one, and the panel may be open
  dialog.showModal();
}

/** @param {import("../shared/state.js").TableState} state */
export function showGuests({ scene, last_guests, table_link, on_machine }) {
  const { lineups } = scene;
  byId("lineups").hidden = !lineups.length;
  redraw(byId("lineups"), lineups, () => lineups.map(inBrief));
  redraw(byId("guest-teams"), lineups, () => lineups.map((lineup) => column(lineup, lineups.length > 1)));
  byId("guest-orders").hidden = !lineups.length;
  redraw(byId("last-guests"), [last_guests, lineups.length], () => last_guests.length > 0 && offer(last_guests, !lineups.length));
  byId("guest-link").hidden = !(on_machine && table_link);
  redraw(byId("guest-link"), table_link, () => table_link && [h("p.quiet", {}, say("guests.scan")), qrCode(table_link)]);
}

/** @param {Lineup} lineup */
function inBrief({ team, names, spymaster }) {
  const each = names.map((name) => h(name === spymaster ? "strong" : "span", {}, h("bdi", {}, name)));
  return h("span.lineup", { "data-role": team }, each);
}

/** @type {(lineup: Lineup, mayMove: boolean) => Element} */
function column({ team, title, names, spymaster }, mayMove) {
  /** @type {(act: string, word: string) => Record<string, unknown>} */
  const doing = (act, word) => ({ onclick: () => command(act, { word }), "aria-label": say(`guests.${act}`, { name: word }) });
  const rows = names.map((name) =>
    h(
      "li",
      {},
      h("button.button.guest", { ...doing("move-guest", name), disabled: !mayMove }, h("bdi", {}, name)),
      h("button.button", { ...doing("name-spymaster", name), "aria-pressed": String(name === spymaster) }, "★"),
      h("button.button", doing("guest-left", name), "×"),
    ),
  );
  return h("section", { "data-role": team, "aria-label": title }, h("h3", {}, title), h("ul", {}, rows));
}

/** @type {(last: string[], mayInvite: boolean) => (Element | false)[]} */
function offer(last, mayInvite) {
  return [
    h("p.quiet", {}, say("guests.last-time", { names: last.join(", ") })),
    mayInvite && h("button.button", { onclick: () => add(last.join("\n")) }, say("guests.again")),
    h("button.button", { onclick: twice(() => send({ type: "forget-guests" })) }, say("guests.forget")),
  ];
}

/** @param {string} word */
async function add(word) {
  const refusal = await ask({ type: "command", act: "guest-joined", word });
  setText(byId("guests-fault"), refusal ?? "");
  return !refusal;
}

byId("add-guests").onsubmit = async (event) => {
  event.preventDefault();
  if (await add(names.value)) names.value = "";
};
names.onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  names.form?.requestSubmit();
};
byId("lineups").onclick = openGuests;
byId("mix-teams").onclick = () => command("mix-teams");
