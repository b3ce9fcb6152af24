import { h, svg } from "./dom.js";
import { say } from "./say.js";

/** @typedef {import("./state.js").Link} Link */

const QUIET_ZONE = 3;
let tries = 0; // shared by every code on the page: an address that fails for one fails for all

/**
 * The address is written out too, for a device with no camera. If the computer has others, a button steps
 * through them.
 * @param {Link} link
 */
export function qrCode(link) {
  const links = [link, ...(link.others ?? [])];
  const figure = h("figure.qr", { ontry: () => draw() });
  const next = h("button.button", { type: "button", onclick: tryNext });
  const draw = () => {
    const { address, qr } = links[tries % links.length];
    const { host, pathname } = new URL(address);
    for (const old of figure.querySelectorAll("svg, figcaption")) old.remove();
    figure.prepend(squares(qr), h("figcaption", {}, host, h("wbr"), pathname));
    next.title = say("qr.which", { n: (tries % links.length) + 1, total: links.length });
  };
  next.textContent = say("qr.another");
  if (links.length > 1) figure.append(next);
  draw();
  return figure;
}

function tryNext() {
  tries++;
  for (const figure of document.querySelectorAll(".qr")) figure.dispatchEvent(new Event("try"));
}

/** @param {string[]} rows */
function squares(rows) {
  const size = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`),
  );
  const frame = { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`, role: "img", "aria-label": say("qr.name") };
  return svg("svg", frame, svg("path", { d: runs.join("") }));
}
