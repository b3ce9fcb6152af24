// A grid of cards. The table, the key screen and the look at the key all use it.

import { h, redraw } from "./dom.js";
import { fitWords, fontLoaded } from "./fit.js";
import { icon } from "./icons.js";
import { ROLE_NAMES } from "./wording.js";

export class Board {
  constructor(element, onTap = () => {}) {
    this.element = element;
    this.onTap = onTap;
    element.addEventListener("keydown", (event) => this.step(event));
    new ResizeObserver(() => this.fit()).observe(element);
    fontLoaded.then(() => this.fit());
  }

  /**
   * Each card is { word, role, turned, active, pending, place, cell }, and only `word` is required.
   * `cell` is its [row, column] where it doesn't simply follow the last. A new `deal` lays out new cards.
   */
  show(deal, cards, columns) {
    this.columns = columns;
    this.element.style.setProperty("--columns", columns);
    const layout = cards.map(({ word, cell }) => [word, cell]);
    const fresh = redraw(this.element, [deal, layout], () =>
      cards.map((card, index) => this.build(card, index)),
    );
    const changed = cards.map((card, index) => dress(this.element.children[index], card, fresh));
    if (changed.includes(true)) this.fit();
  }

  clear() {
    redraw(this.element, null, () => []);
  }

  build({ word, cell }, index) {
    const element = h(
      "button.card",
      {
        type: "button",
        tabindex: index ? -1 : 0,
        "data-card": word,
        onclick: () => this.onTap(word, element),
      },
      h("span.marks"),
      h("span.word", { "data-word": word }, word),
    );
    element.style.setProperty("--order", index);
    if (cell) element.style.gridArea = cell.join(" / ");
    return element;
  }

  fit() {
    if (this.element.clientWidth) fitWords([...this.element.querySelectorAll(".word")]);
  }

  /** The board is one stop for the Tab key, and the arrows move within it. */
  step(event) {
    const cards = [...this.element.children];
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.columns, ArrowDown: this.columns }[event.key];
    const next = cards[cards.indexOf(event.target) + by];
    if (!next) return;
    event.preventDefault();
    for (const card of cards) card.tabIndex = card === next ? 0 : -1;
    next.focus();
  }
}

/** The cards of a key, as they lie on the table. */
export function keyCards(game, key) {
  return game.words.map((word) => ({ word, role: key.get(word), turned: game.revealed.has(word) }));
}

/** Says whether the card's face changed. */
function dress(element, { word, role, turned = false, active, pending = false, place }, fresh) {
  if (!fresh && turned !== element.classList.contains("turned")) element.classList.toggle("turning", turned);
  element.classList.toggle("turned", turned);
  element.classList.toggle("pending", pending);
  element.setAttribute("aria-disabled", !active);
  if (role) element.dataset.role = role;
  else delete element.dataset.role;
  const label = [word, ROLE_NAMES[role], turned && "turned", place].filter(Boolean).join(", ");
  element.setAttribute("aria-label", label || "empty");
  return redraw(element.firstChild, [role, turned, place], () => [
    role && h("span.figure", {}, icon(role === "red" || role === "blue" ? "agent" : role)),
    role && h("span.symbol", {}, icon(role)),
    place && h("span.place", {}, place),
  ]);
}
