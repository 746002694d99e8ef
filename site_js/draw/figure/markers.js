// matplotlib's marker shapes, as SVG or, when there are very many, painted into one image.
import { dot, image } from "../../vendor/plot.js";
import { POINT } from "./svg.js";

/** @import { Mark, Marker, OneOrEach, View } from "./types.js" */
/** @typedef {Pick<CanvasPath, "moveTo" | "lineTo" | "closePath" | "arc">} Pen */

/** Corners around a circle, from the top. Radii alternate, for a star. */
const ring = (/** @type {number} */ corners, inner = 1) =>
  Array.from({ length: corners }, (_, i) => {
    const [angle, radius] = [(2 * Math.PI * i) / corners, i % 2 ? inner : 1];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  }).flat();

/** Each shape's paths as x, y, x, y, ... for a radius of 1. Any other marker is a circle. */
const PATHS = /** @type {Record<string, number[][]>} */ ({
  s: [[-1, -1, 1, -1, 1, 1, -1, 1]],
  "^": [[0, -1, 1, 1, -1, 1]],
  v: [[0, 1, 1, -1, -1, -1]],
  "<": [[-1, 0, 1, 1, 1, -1]],
  ">": [[1, 0, -1, 1, -1, -1]],
  D: [[0, -1.4, 1.4, 0, 0, 1.4, -1.4, 0]],
  d: [[0, -1.4, 0.85, 0, 0, 1.4, -0.85, 0]],
  p: [ring(5)],
  h: [ring(6)],
  "*": [ring(10, 0.38)],
  "+": [
    [-1, 0, 1, 0],
    [0, -1, 0, 1],
  ],
  x: [
    [-1, -1, 1, 1],
    [-1, 1, 1, -1],
  ],
  "|": [[0, -1, 0, 1]],
  _: [[-1, 0, 1, 0]],
});

/**
 * @template T
 * @param {OneOrEach<T>} values
 * @param {number} i
 */
export const nth = (values, i) => (Array.isArray(values) ? values[i] : values);

/**
 * @param {Marker} marker
 * @param {number} i
 */
const radiusOf = ({ size, shape }, i) => (nth(size, i) * POINT) / (shape === "." ? 4 : 2);

/**
 * @param {Pen} pen
 * @param {string} shape
 * @param {number} radius
 */
function trace(pen, shape, radius, x = 0, y = 0) {
  if (!PATHS[shape]) {
    pen.moveTo(x + radius, y);
    return pen.arc(x, y, radius, 0, 2 * Math.PI);
  }
  for (const path of PATHS[shape]) {
    pen.moveTo(x + path[0] * radius, y + path[1] * radius);
    for (let i = 2; i < path.length; i += 2) pen.lineTo(x + path[i] * radius, y + path[i + 1] * radius);
    if (path.length > 4) pen.closePath();
  }
}

/**
 * @param {Marker} marker
 * @param {number[]} x In pixels.
 * @param {number[]} y
 */
export function markerDots(marker, x, y) {
  /** @template T @param {(i: number) => T} get */
  const each = (get) => ({ value: x.map((_, i) => get(i)), scale: null });
  /** @type {(pen: Pen, area: number) => void} */
  const draw = (pen, area) => trace(pen, marker.shape, Math.sqrt(area / Math.PI));
  return dot(x, {
    x,
    y,
    r: each((i) => radiusOf(marker, i)),
    fill: each((i) => nth(marker.fill, i)),
    stroke: each((i) => nth(marker.edge, i)),
    strokeWidth: marker.edgewidth * POINT,
    strokeLinejoin: "round",
    symbol: { draw },
    sort: null,
  });
}

/**
 * The markers of all these marks in one image that covers the view.
 * @param {Mark[]} marks
 * @param {View} view
 */
export function markerImage(marks, view) {
  const { x: left, y: top, width, height } = view;
  const canvas = Object.assign(document.createElement("canvas"), { width: 2 * width, height: 2 * height });
  // The pixels are read once, straight away, which a canvas in main memory does best.
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  pen.setTransform(2, 0, 0, 2, -2 * left, -2 * top);
  pen.lineJoin = "round";
  for (const { marker, x, y } of marks) {
    if (!marker) continue;
    pen.lineWidth = marker.edgewidth * POINT;
    // Stroking costs several times what filling does, and a larger dot looks the same.
    const solid = !PATHS[marker.shape] && String(marker.fill) === String(marker.edge);
    for (let i = 0; i < x.length; i++) {
      const radius = radiusOf(marker, i);
      if (!radius) continue;
      const rim = solid ? (marker.edgewidth * POINT) / 2 : 0;
      pen.beginPath();
      trace(pen, marker.shape, radius + rim, view.toX(x[i]), view.toY(y[i]));
      pen.fillStyle = nth(marker.fill, i);
      pen.fill();
      if (solid || !marker.edgewidth) continue;
      pen.strokeStyle = nth(marker.edge, i);
      pen.stroke();
    }
  }
  return image([0], {
    x: [left + width / 2],
    y: [top + height / 2],
    width,
    height,
    src: [canvas.toDataURL()],
  });
}
