// The microphone's state and level. It is also the button to hold, to be heard in a loud room.

import { byId, isWithin, redraw, setText } from "../shared/dom.js";
import { hold, whileHeld } from "../shared/hold.js";
import { icon } from "../shared/icons.js";
import { ask, on, send } from "../shared/link.js";
import { say } from "../shared/say.js";

const button = /** @type {HTMLButtonElement} */ (byId("hold-to-talk"));
const press = () => send({ type: "talk", held: true });
const release = () => ask({ type: "talk", held: false });

/** @param {import("../shared/state.js").TableState} state */
export function showEar({ ear, has_microphone }) {
  button.dataset.state = ear;
  button.disabled = !has_microphone;
  redraw(byId("ear-icon"), ear, () => icon(ear));
  setText(byId("ear-name"), say(`ear.${ear}`));
}

whileHeld(button, press, release);
addEventListener("keydown", (event) => {
  const plain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
  const typing = isWithin(event, "input, textarea, select");
  if (event.key.toLowerCase() === "t" && plain && !typing && !button.disabled) hold(event, press, release);
});
on("level", ({ value }) => (byId("level").style.transform = `scaleX(${value})`));
