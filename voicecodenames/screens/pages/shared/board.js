// A grid of cards. The table, the key screen and the look at the key all use it.

import { h, redraw } from "./dom.js";
import { fitWords, fontLoaded } from "./fit.js";
import { icon } from "./icons.js";

/** @typedef {import("./state.js").Card} Card */

export class Board {
  /**
   * @param {HTMLElement} element
   * @param {(card: Card, element: HTMLElement) => void} onTap
   */
  constructor(element, onTap = () => {}) {
    this.element = element;
    this.onTap = onTap;
    this.columns = 1;
    /** @type {Card[]} */
    this.cards = [];
    element.addEventListener("keydown", (event) => this.step(event));
    new ResizeObserver(() => this.fit()).observe(element);
    fontLoaded.then(() => this.fit());
  }

  /**
   * A card has a `cell`, as [row, column], where it doesn't simply follow the last. A new `deal` lays out new cards.
   * @param {string} deal
   * @param {Card[]} cards
   * @param {number} columns
   */
  show(deal, cards, columns) {
    [this.cards, this.columns] = [cards, columns];
    this.element.style.setProperty("--columns", String(columns));
    this.element.classList.toggle("pictures", Boolean(cards[0]?.picture));
    const layout = cards.map(({ name, cell }) => [name, cell]);
    const fresh = redraw(this.element, [deal, layout], () => cards.map((card, index) => this.build(card, index)));
    const changed = this.buttons().map((button, index) => dress(button, cards[index], fresh));
    if (changed.includes(true)) this.fit();
  }

  clear() {
    this.cards = [];
    redraw(this.element, null, () => []);
  }

  buttons() {
    return /** @type {HTMLElement[]} */ ([...this.element.children]);
  }

  /**
   * @param {Card} card
   * @param {number} index
   */
  build({ name, picture, cell }, index) {
    const element = h(
      "button.card",
      { type: "button", tabindex: index ? -1 : 0, "data-card": name },
      h("span.marks"),
      picture ? h("span.numeral") : h("span.word"),
      picture && h("img", { src: `${location.pathname}/picture/${picture}`, alt: "", draggable: "false" }),
    );
    element.onclick = () => this.onTap(this.cards[index], element);
    element.style.setProperty("--order", String(index));
    if (cell) element.style.gridArea = cell.join(" / ");
    return element;
  }

  fit() {
    const words = /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll(".word")]);
    if (this.element.clientWidth) fitWords(words);
  }

  /**
   * The board is one stop for the Tab key, and the arrows move within it.
   * @param {KeyboardEvent} event
   */
  step(event) {
    const cards = this.buttons();
    const by = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
    const from = cards.findIndex((card) => card === event.target);
    const next = by && from >= 0 && cards[this.neighbour(from, by)];
    if (!next) return;
    event.preventDefault();
    for (const card of cards) card.tabIndex = card === next ? 0 : -1;
    next.focus();
  }

  /**
   * @param {number} index
   * @param {number[]} by Rows down, and columns across.
   */
  neighbour(index, [down, across]) {
    const from = this.cards[index].cell;
    if (!from) return index + down * this.columns + across;
    const [row, column] = [from[0] + down, from[1] + across];
    // A list's columns differ in length, so a step may land on the foot of a shorter one.
    const above = this.cards.filter(({ cell }) => cell && cell[1] === column && cell[0] <= row);
    return this.cards.indexOf(above[above.length - 1]);
  }
}

/**
 * What one side's key says of a card.
 * @param {{ side: string, role: string }} mark
 */
export function sideMark({ side, role }) {
  return h("span.mark", { "data-team": side }, icon(side), icon(role));
}

/**
 * Says whether the card's face changed.
 * @param {HTMLElement} element
 * @param {Card} card
 * @param {boolean} fresh
 */
function dress(element, { text, label, role, turned, marks, taps, pending, place, editable, readings }, fresh) {
  if (!fresh && turned !== element.classList.contains("turned")) element.classList.toggle("turning", turned);
  element.classList.toggle("turned", turned);
  element.classList.toggle("pending", pending);
  element.classList.toggle("blank", !text);
  element.classList.toggle("doubtful", Boolean(readings));
  element.classList.toggle("marked", marks.length > 0);
  element.setAttribute("aria-disabled", String(!(taps.length || editable)));
  element.setAttribute("aria-label", label);
  if (role) element.dataset.role = role;
  else delete element.dataset.role;
  const [face, name] = /** @type {HTMLElement[]} */ ([...element.children]);
  if (name.dataset.word !== text) name.textContent = name.dataset.word = text;
  return redraw(face, [text, role, turned, marks, place], () => [
    role && h("span.figure", {}, icon(role === "red" || role === "blue" ? "agent" : role)),
    role && h("span.symbol", {}, icon(role)),
    marks.length > 0 && h("span.sides", {}, marks.map(sideMark)),
    place && h("span.place", {}, place),
  ]);
}
