import { svg } from "./dom.js";

/** @type {(x: number, y: number, r: number) => string} */
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** @type {Record<string, string>} */
const SOLID = {
  red: "M12 .5 23.5 12 12 23.5 .5 12z",
  turn: "M5 2h14v4l-5 6 5 6v4H5v-4l5-6-5-6z",
  neutral: "M4 4h16v16H4z",
  blue: disc(12, 12, 10),
  bystander: `${disc(12, 7, 4.8)}M3 22c0-6 4-8.6 9-8.6s9 2.6 9 8.6z`,
  assassin:
    "M12 1C6.2 1 2 4.9 2 10.2c0 3.3 1.5 5.6 4 7V22h3v-3h1.5v3h3v-3H15v3h3v-4.8c2.5-1.4 4-3.7 4-7C22 4.9 17.8 1 12 1z" +
    `${disc(7.9, 10.6, 2.6)}${disc(16.1, 10.6, 2.6)}M12 13.4l1.4 2.8h-2.8z`,
  agent:
    "M7.2 7.2 8.3 2.3c.2-.8.8-1.1 1.5-.9L12 2l2.2-.6c.7-.2 1.3.1 1.5.9l1.1 4.9z" +
    "M2.5 9.2C4 8.4 5.5 8 7 7.9h10c1.5.1 3 .5 4.5 1.3-2.5.9-6 1.2-9.5 1.2s-7-.3-9.5-1.2z" +
    "M6.8 11.2h10.4v1.2c0 1.2-.9 1.9-2.2 1.9s-2.1-.8-2.4-2.1h-1.2c-.3 1.3-1.1 2.1-2.4 2.1s-2.2-.7-2.2-1.9z" +
    "M5.5 14.2 11.6 19v5H0c.2-3 1.8-4.6 5.2-5.4L3.6 17zM18.5 14.2 12.4 19v5H24c-.2-3-1.8-4.6-5.2-5.4l1.6-1.6z",
};

const MICROPHONE = "M9 5a3 3 0 0 1 6 0v6a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v4";
const EYE = `M2 12s3.5-7 10-7 10 7 10 7-3.5 7-10 7S2 12 2 12z${disc(12, 12, 3)}`;

/** @type {Record<string, string>} */
const OUTLINE = {
  listening: MICROPHONE,
  addressed: MICROPHONE,
  "no-microphone": `${MICROPHONE}M3 3l18 18`,
  speaking: "M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 0 1 0 6M19 5.5a9 9 0 0 1 0 13",
  paused: "M8 5v14M16 5v14",
  eye: EYE,
  hidden: `${EYE}M3 3l18 18`,
  key: `${disc(7, 12, 4.5)}M11.5 12H22v4M17.5 12v3`,
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M5 5l14 14M19 5 5 19",
  timer: `${disc(12, 13.5, 8)}M12 9v4.5l3 2M9.5 2h5`,
  warning: "M12 3 2 21h20zM12 10v5M12 18v.1",
};

/** @param {string} name */
export function icon(name) {
  const style = name in SOLID ? "solid" : "outline";
  const attributes = {
    viewBox: "0 0 24 24",
    class: `icon ${style}`,
    "aria-hidden": "true",
    "data-symbol": name,
  };
  return svg("svg", attributes, svg("path", { d: SOLID[name] ?? OUTLINE[name] }));
}

/** Draws the icons that a page's HTML asks for with `data-icon`. */
export function placeIcons() {
  for (const element of document.querySelectorAll("[data-icon]")) {
    element.prepend(icon(element.getAttribute("data-icon") ?? ""));
  }
}
