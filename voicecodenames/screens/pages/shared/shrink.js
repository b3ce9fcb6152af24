import { fontLoaded } from "./fit.js";

/**
 * Gives a function that lowers `--fit` on `element`, down to `smallest`, for as long as it is `tooBig`.
 * It also runs by itself when the element's size or the font changes.
 * @param {HTMLElement} element
 * @param {number} smallest
 * @param {(element: HTMLElement) => boolean} tooBig
 */
export function shrinker(element, smallest, tooBig) {
  return onResize(element, () => shrinkOnce(element, smallest, tooBig));
}

/**
 * @param {HTMLElement} element
 * @param {number} smallest
 * @param {(element: HTMLElement) => boolean} tooBig
 */
export function shrinkOnce(element, smallest, tooBig) {
  element.style.setProperty("--fit", "1");
  for (let percent = 95; percent >= smallest * 100 && tooBig(element); percent -= 5) {
    element.style.setProperty("--fit", String(percent / 100));
  }
}

/**
 * @param {HTMLElement} element
 * @param {() => void} fit
 */
export function onResize(element, fit) {
  // An observer may not resize what it watches, so it acts a frame late. The window's event is in time.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(element);
  addEventListener("resize", fit);
  fontLoaded.then(fit); // Safari before 26.2 fires no "loadingdone"
  return fit;
}

export const tooWide = (/** @type {HTMLElement} */ line) => line.scrollWidth > line.clientWidth;
