/**
 * Gives a function that lowers `--fit` on `element`, down to `smallest`, until its contents fit.
 * It also runs by itself when the element's width or the font changes.
 */
export function shrinker(element, smallest, wanted = () => true) {
  const overflows = () => element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight + 1;
  const shrink = () => {
    element.style.setProperty("--fit", 1);
    for (let percent = 95; percent >= smallest * 100 && wanted() && overflows(); percent -= 5) {
      element.style.setProperty("--fit", percent / 100);
    }
  };
  new ResizeObserver(() => requestAnimationFrame(shrink)).observe(element);
  document.fonts.addEventListener("loadingdone", shrink);
  return shrink;
}
