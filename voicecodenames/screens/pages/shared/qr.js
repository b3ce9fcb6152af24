import { h, svg } from "./dom.js";

const QUIET_ZONE = 3;

/** `link` is the server's { address, qr }. The address is written out too, for a device with no camera. */
export function qrCode({ address, qr }) {
  const size = qr.length + 2 * QUIET_ZONE;
  const squares = qr.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`),
  );
  const frame = {
    viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`,
    role: "img",
    "aria-label": "QR code",
  };
  const [, server, path] = address.match(/^http:\/\/([^/]+)(.*)$/);
  return h(
    "figure.qr",
    {},
    svg("svg", frame, svg("path", { d: squares.join("") })),
    h("figcaption", {}, server, h("wbr"), path),
  );
}
