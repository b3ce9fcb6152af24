// Sets each card's word as large as its card allows: narrower letters first, then smaller, then more lines.

import { h } from "./dom.js";

/** @typedef {{ text: string, broken?: boolean }} Line */

const STRETCHES = [100, 88, 76, 64];
const PROBE_PX = 100;
const LINE_HEIGHT = 1.08;
const LEGIBLE_PX = 11; // below this, a word is better broken than shrunk
const MOST_LINES = 4;
// Consonants that can open a syllable, before a vowel. It is right more often than not.
const SYLLABLE_START = /(?:str|s[cp]|[cpst]h|[bcdfgpt]r|[bcfgp]l|[b-df-hj-np-tv-z])(?=[aeiouy])/g;

const probe = h("span.word.probe", { "aria-hidden": "true" });
/** @type {Map<string, number>} */
const widths = new Map();

/** Forgets what was measured in the stand-in font. */
export const fontLoaded = document.fonts.load("700 1em Archivo").then(
  () => widths.clear(),
  () => {},
);

/** @param {HTMLElement[]} holders Each has a `data-word`, and fills the room that its word may take. */
export function fitWords(holders) {
  document.body.append(probe);
  const rooms = holders.map((holder) => ({ width: holder.clientWidth, height: holder.clientHeight }));
  const settings = holders.map((holder, index) => bestSetting(holder.dataset.word ?? "", rooms[index]));
  probe.remove();
  holders.forEach((holder, index) => {
    const { lines, size, stretch } = settings[index];
    holder.style.fontSize = `${Math.floor(size * 4) / 4}px`;
    holder.style.fontStretch = `${stretch}%`;
    holder.replaceChildren(...lines.map((line) => h(line.broken ? "span.broken" : "span", {}, line.text)));
  });
}

/** @type {(word: string, room: { width: number, height: number }) => ReturnType<typeof setting>} */
function bestSetting(word, { width, height }) {
  // One size for all short words keeps the board calm.
  const largest = Math.min(height * 0.8, Math.max(width * 0.175, Math.min(width * 0.25, 18)));
  let best = setting([{ text: word }], width, height, largest);
  for (let count = 2; count <= Math.min(MOST_LINES, word.length); count++) {
    const ways = [
      atGaps(word, count),
      best.size < Math.max(LEGIBLE_PX, largest / 2) && anywhere(word, count),
    ];
    for (const lines of ways) {
      if (!lines) continue;
      const candidate = setting(lines, width, height, largest);
      if (candidate.size > best.size * 1.15) best = candidate;
    }
  }
  return best;
}

/**
 * @param {Line[]} lines
 * @param {number} width
 * @param {number} height
 * @param {number} largest
 */
function setting(lines, width, height, largest) {
  const tallest = Math.min(largest, height / (lines.length * LINE_HEIGHT));
  let [size, stretch] = [0, 0];
  for (stretch of STRETCHES) {
    const widest = Math.max(...lines.map((line) => measure(line.text + (line.broken ? "-" : ""), stretch)));
    size = Math.min(tallest, (width - 2) / widest);
    if (size >= tallest * 0.94) break;
  }
  return { lines, size: Math.max(size, 1), stretch };
}

/**
 * The text's width, in ems.
 * @type {(text: string, stretch: number) => number}
 */
function measure(text, stretch) {
  const name = `${stretch} ${text}`;
  if (!widths.has(name)) {
    probe.style.fontSize = `${PROBE_PX}px`;
    probe.style.fontStretch = `${stretch}%`;
    probe.textContent = text;
    widths.set(name, probe.offsetWidth / PROBE_PX);
  }
  return widths.get(name) ?? 0;
}

/** @type {(word: string, count: number) => Line[] | false} */
function atGaps(word, count) {
  const gaps = [...word.matchAll(/[ -](?=.)/g)].map((match) => match.index + 1);
  return gaps.length >= count - 1 && cut(word, count, gaps);
}

/** @type {(word: string, count: number) => Line[] | false} */
function anywhere(word, count) {
  const places = (/** @type {RegExp} */ pattern) => [...word.matchAll(pattern)].map((match) => match.index);
  const lines = cut(word, count, places(SYLLABLE_START));
  const even = lines && lines.every(({ text }) => text.length <= word.length / count + 2);
  return even ? lines : cut(word, count, places(/./gu));
}

/**
 * Cuts at those of `places` that give the most even lines.
 * @type {(word: string, count: number, places: number[]) => Line[] | false}
 */
function cut(word, count, places) {
  const lines = [];
  let start = 0;
  for (let line = 1; line <= count; line++) {
    const ideal = (word.length * line) / count;
    const nearest = places
      .filter((at) => at > start)
      .sort((a, b) => Math.abs(a - ideal) - Math.abs(b - ideal));
    const end = line === count ? word.length : nearest[0];
    if (!(end > start)) return false;
    const text = word.slice(start, end);
    lines.push({ text, broken: line < count && !/[ -]/.test(word.slice(end - 1, end + 1)) });
    start = end;
  }
  return lines;
}
