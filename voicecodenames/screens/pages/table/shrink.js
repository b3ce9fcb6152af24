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
  // An observer may not resize what it watches, so it acts a frame late. The window's event is in time.
  new ResizeObserver(() => requestAnimationFrame(shrink)).observe(element);
  addEventListener("resize", shrink);
  document.fonts.addEventListener("loadingdone", shrink);
  return shrink;
}
