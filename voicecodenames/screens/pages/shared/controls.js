// What can be tapped or focused on the page just now.

const CONTROLS = "button, input, select, textarea, label, summary, a[href], .overlay";

/** The dialog or overlay that covers everything else, or the page. */
export function topLayer() {
  const covering = [".overlay:not([hidden])", "dialog[open]"].flatMap((it) => [...document.querySelectorAll(it)]);
  return covering.pop() ?? document.body;
}

export const isShown = (/** @type {Element} */ element) => element.getClientRects().length > 0;

export function controlsInReach() {
  const layer = topLayer();
  return [...document.querySelectorAll(CONTROLS)].filter((it) => layer.contains(it) && isShown(it));
}

/** @param {EventTarget | null} target */
export const nearestControl = (target) => (target instanceof Element ? target.closest(CONTROLS) : null);
