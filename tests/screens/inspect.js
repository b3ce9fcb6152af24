// Run in a page: lists whatever is clipped, spills over, or is too faint for WCAG AA.
async () => {
  await document.fonts.ready;
  // One text's fitting can move another, which follows two frames later. So wait until all stand still.
  const fitted = () => [...document.querySelectorAll("[style*=fit], .word")].map((it) => it.outerHTML).join();
  for (let still = 0, before; still < 4; before = fitted()) {
    await new Promise(requestAnimationFrame);
    still = fitted() === before ? still + 1 : 0;
  }
  const faults = [];
  const style = getComputedStyle;
  const ancestry = (element) => (element ? [element, ...ancestry(element.parentElement)] : []);
  const scrolls = (element) => element.matches("#log, .scroller, #clues");
  const within = (inner, outer, anyHeight) =>
    inner.left >= outer.left - 1 &&
    inner.right <= outer.right + 1 &&
    (anyHeight || (inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1));
  const rgba = (colour) => colour.match(/[\d.]+/g).map(Number);
  const luminance = (colour) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, channel) => {
      const value = rgba(colour)[channel] / 255;
      return sum + weight * (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    }, 0);

  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");

  const top = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  for (const button of top.querySelectorAll("button")) {
    const box = button.getBoundingClientRect();
    if (box.width && !within(box, screen, ancestry(button).some(scrolls)))
      faults.push(`off screen: ${button.outerHTML}`);
  }

  // On a phone, a finger needs 44 px. The start panel has tests of its own.
  for (const control of innerWidth <= 360 && !top.closest("#panel") ? top.querySelectorAll("button, input") : []) {
    const { width, height } = control.getBoundingClientRect();
    if (width && Math.min(width, height) < 43.9) faults.push(`${width}×${height} is too small: ${control.outerHTML}`);
  }

  let texts = 0;
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode.data.trim();
    const owners = ancestry(walker.currentNode.parentElement);
    const [owner] = owners;
    if (!text || !owner.checkVisibility() || owners.some((it) => style(it).clipPath !== "none")) continue;
    texts++;
    const range = new Range();
    range.selectNode(walker.currentNode);
    const { left, right, top, bottom } = range.getBoundingClientRect();
    const size = parseFloat(style(owner).fontSize);
    // A line's box is taller than its letters.
    const ink = { left, right, top: top + size * 0.15, bottom: bottom - size * 0.15 };

    let anyHeight = false;
    for (const box of owners.filter((it) => !["inline", "contents"].includes(style(it).display))) {
      anyHeight ||= scrolls(box);
      if (!within(ink, box.getBoundingClientRect(), anyHeight))
        faults.push(`"${text}" leaves ${box.id || box.className || box.tagName}`);
      if (box.matches("dialog")) break;
    }
    if (!within(ink, screen, anyHeight)) faults.push(`"${text}" leaves the screen`);
    const isClueOnPhone = innerWidth <= 360 && owner.closest("#log");
    const smallest = isClueOnPhone ? 14 : owner.closest("#table .card[data-role], #look") ? 9 : 10.5;
    if (size < smallest) faults.push(`"${text}" is only ${size}px`);

    const ground = owners.map((it) => style(it).backgroundColor).find((colour) => rgba(colour)[3] !== 0);
    const [dark, light] = [ground, style(owner).color].map(luminance).sort((a, b) => a - b);
    const contrast = (light + 0.05) / (dark + 0.05);
    if (contrast < 4.5) faults.push(`"${text}" has a contrast of ${contrast.toFixed(2)}`);
  }
  for (const card of top.querySelectorAll(".card[data-role]")) {
    const symbols = [...card.querySelectorAll(`[data-symbol="${card.dataset.role}"]`)];
    if (!symbols.some((symbol) => symbol.checkVisibility()))
      faults.push(`${card.dataset.card} has no symbol`);
  }
  return texts ? faults : ["nothing is shown"];
}
