/**
 * Gives a function that lowers `--fit` on `element`, down to `smallest`, for as long as it is `tooBig`.
 * It also runs by itself when the element's size or the font changes.
 */
export function shrinker(element, smallest, tooBig) {
  const shrink = () => {
    element.style.setProperty("--fit", 1);
    for (let percent = 95; percent >= smallest * 100 && tooBig(element); percent -= 5) {
      element.style.setProperty("--fit", percent / 100);
    }
  };
  new ResizeObserver(() => requestAnimationFrame(shrink)).observe(element);
  document.fonts.addEventListener("loadingdone", shrink);
  return shrink;
}
