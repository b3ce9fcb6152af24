// The host's own photos for Pictures. Any screen may add some; only the game's own computer sees and removes them.

import { confirmTap } from "../shared/confirm.js";
import { h } from "../shared/dom.js";
import { state } from "../shared/link.js";
import { say } from "../shared/say.js";
import { source } from "./controls.js";
import { ask, sentence } from "./requests.js";

/** @param {import("./choices.js").Choices} choices */
export function addedPhotos(choices) {
  const { form } = choices;
  const count = h("p.note", { role: "status" });
  const skipped = h("div.parts", { role: "alert" });
  const thumbnails = h("div.photos");
  const input = h("input", { type: "file", multiple: true, accept: "image/*,.heic,.heif,.avif", onchange: add });

  async function show() {
    const have = form.photo_count;
    const counted = say(have < form.photos_needed ? "photos.too-few" : "photos.count", { n: have, needed: form.photos_needed });
    count.textContent = have ? `${counted} ${say(state.on_machine ? "photos.remove-how" : "photos.remove-there")}` : counted;
    try {
      if (state.on_machine) thumbnails.replaceChildren(...(have ? (await ask("list-photos")).photos : []).map(thumbnail));
    } catch (error) {
      skipped.replaceChildren(h("p.note.waits", {}, sentence(error)));
    }
  }

  /**
   * @param {string} id
   * @param {number} index
   */
  function thumbnail(id, index) {
    const image = h("img", { src: `${location.pathname}/panel/photo/${id}`, alt: "", loading: "lazy" });
    const onclick = () => confirmTap(button, () => change("remove-photo", { id }, "").then(() => input.focus()));
    const button = h("button.button", { "aria-label": say("photos.remove", { n: index + 1 }), onclick }, image);
    return button;
  }

  /** @param {Event} event */
  async function add(event) {
    const files = [...(source(event).files ?? [])];
    source(event).value = "";
    skipped.replaceChildren();
    for (const [index, file] of files.entries()) {
      count.textContent = say("photos.adding", { n: index + 1, total: files.length });
      await change("add-photo", file, `${file.name}: `);
    }
  }

  /**
   * @param {string} action
   * @param {object} body
   * @param {string} subject
   */
  async function change(action, body, subject) {
    try {
      form.photo_count = (await ask(action, body)).count;
      choices.changed();
    } catch (error) {
      skipped.append(h("p.note.waits", {}, subject + sentence(error)));
    }
    await show();
  }

  show();
  const adder = h("label.button.file", {}, say("photos.add"), input);
  const part = h("div.parts", {}, adder, count, skipped, thumbnails);
  choices.watch(() => (part.hidden = choices.get("photos") !== "added"));
  return part;
}
