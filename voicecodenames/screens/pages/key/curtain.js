// What a key screen shows in place of the key.

import { byId, h, redraw, wireDialog } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { qrCode } from "../shared/qr.js";
import { plural } from "../shared/wording.js";
import { kind } from "./memory.js";

const tableLink = wireDialog(byId("table-link"));

const words = (title, text) => [h("h2", {}, title), h("p.quiet", {}, text)];
const bigButton = (label, onclick) => h("button.button.primary.big", { onclick }, label);

export function showSeatOffer({ thrown_out, free }, sit) {
  redraw(byId("curtain"), ["offer", thrown_out, free], () => {
    if (thrown_out) {
      const cure =
        kind === "display"
          ? "Open a new key window from the table screen."
          : "Scan the new code on the table screen.";
      return [icon("hidden"), ...words("The key screens were reset", cure)];
    }
    if (kind === "display") {
      const text = "Move this window to where only the spymasters can see it. The room will be told.";
      return [icon("agent"), ...words("A second display", text), bigButton("Make this the key screen", sit)];
    }
    if (!free)
      return [icon("hidden"), ...words("No seat is free", "For one more, say “Referee, add a spymaster”.")];
    const text = `${plural(free, "seat")} free. The room will be told.`;
    return [icon("agent"), ...words("Are you a spymaster?", text), bigButton("Take a seat", sit)];
  });
}

export function showHiddenKey({ table_link, warnings }, reveal) {
  redraw(byId("table-code"), table_link, () => table_link && qrCode(table_link));
  const faults = kind === "key" ? warnings : [];
  redraw(byId("curtain"), ["hidden", Boolean(table_link), faults], () => [
    h(
      "button.reveal",
      { onclick: reveal },
      icon("eye"),
      h("strong", {}, "Tap to show the key"),
      h("span.quiet", {}, "or say “Referee, spymasters ready”"),
    ),
    ...faults.map((text) => h("p.warning", {}, text)),
    table_link && h("button.button", { onclick: () => tableLink.showModal() }, "Open the table on a phone"),
  ]);
}
