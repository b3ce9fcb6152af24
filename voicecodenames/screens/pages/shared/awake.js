// Nobody touches the screen in a spoken game, so it would dim and lock.

import { h } from "./dom.js";

const REWIND_SECONDS = 2;

export function stayAwake() {
  // Over plain HTTP, a browser has the wake lock only on the machine itself.
  const keep = navigator.wakeLock ? () => navigator.wakeLock.request("screen") : silentFilm();
  const hold = () => document.hidden || keep().catch(() => {});
  document.addEventListener("visibilitychange", hold);
  // A browser that refused may agree after a tap.
  if (!navigator.wakeLock) addEventListener("click", hold, true);
  hold();
}

/**
 * No screen sleeps while a film plays. This one is four seconds of black, with a sound track of silence.
 * Chrome counts a muted film if it fills the page. Safari counts none that is muted or has `loop`.
 */
function silentFilm() {
  const attributes = { src: "/pages/shared/awake.mp4", playsinline: true, disableremoteplayback: true, "aria-hidden": "true" };
  const film = /** @type {HTMLVideoElement} */ (h("video.awake", attributes));
  film.muted = true; // until a tap, only a muted film may play
  addEventListener("click", () => (film.muted = false), true);
  film.ontimeupdate = () => film.currentTime > REWIND_SECONDS && (film.currentTime = 0);
  document.body.append(film);
  return () => film.play();
}
