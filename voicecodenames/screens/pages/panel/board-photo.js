// Reads the board from a photo, which is picked here or taken on a phone.

import { h } from "../shared/dom.js";
import { state } from "../shared/link.js";
import { qrCode } from "../shared/qr.js";
import { say } from "../shared/say.js";
import { source } from "./controls.js";
import { ask } from "./requests.js";
import { Sheet } from "./sheet.js";

const sheet = new Sheet("board-photo", say("photo.title"));
const progress = h("p.note", { role: "status" });

/** @param {(read: import("./types.js").Typed) => Promise<void>} onRead */
export function photographBoard(onRead) {
  const onchange = (/** @type {Event} */ event) => {
    const [photo] = source(event).files ?? [];
    if (!photo) return;
    sheet.attempt(async () => {
      progress.textContent = say("photo.reading");
      const { text, doubtful } = await ask("scan-board", photo).finally(() => {
        progress.textContent = source(event).value = "";
      });
      sheet.close();
      await onRead({ text, doubtful, answers: {}, warning: "" });
    });
  };
  /** @type {(kind: string, label: string, capture: string | null) => HTMLElement} */
  const picker = (kind, label, capture) => h(kind, {}, label, h("input", { type: "file", accept: "image/*,.heic", capture, onchange }));
  const link = state.on_machine && state.photo_link;
  const parts = [
    h("p.note", {}, say("photo.how")),
    h("div.choices", {}, !state.on_machine && picker("label.button.file.primary", say("photo.take"), "environment"), picker("label.button.file", say("photo.pick"), null)),
    progress,
    link && h("p.note", {}, say("photo.by-phone")),
    link && qrCode(link),
  ];
  sheet.body.replaceChildren(h("div.parts", {}, parts));
  sheet.open();
}
