// How classes are told apart: by shape as well as by colours that colour-blind readers can separate.

import { ORANGE, blank } from "./canvas.js";

/** After Okabe and Ito's palette. */
const MORE_COLOURS = ["#009e73", "#cc79a7", "#8a7b00", "#56b4e9", "#d55e00", "#7f7f7f"];

/** Corners, the first one's angle in turns, and a size that evens out their areas. Class 1 is a disc. */
const SHAPES = [
  [4, 0, 1.25],
  [0, 0, 1],
  [3, 0, 1.45],
  [4, 1 / 8, 1.25],
  [3, 1 / 2, 1.45],
  [5, 0, 1.2],
  [3, 1 / 4, 1.45],
];

/**
 * @param {number} index
 * @param {import("./canvas.js").Theme} colours
 */
export function classColour(index, colours) {
  const all = [ORANGE, colours.blue, ...MORE_COLOURS];
  return all[index % all.length];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {number} index
 */
export function traceClass(context, x, y, radius, index) {
  const [corners, turn, size] = SHAPES[index % SHAPES.length];
  context.beginPath();
  if (!corners) context.arc(x, y, radius, 0, 2 * Math.PI);
  for (let corner = 0; corner < corners; corner++) {
    const angle = 2 * Math.PI * (turn + corner / corners);
    context.lineTo(x + size * radius * Math.sin(angle), y - size * radius * Math.cos(angle));
  }
  context.closePath();
}

/**
 * A class's mark, for a legend.
 * @param {number} index
 * @param {import("./canvas.js").Theme} colours
 */
export function classKey(index, colours) {
  const canvas = Object.assign(document.createElement("canvas"), { className: "nn-key" });
  const context = blank(canvas, 14, 14);
  traceClass(context, 7, 7, 4.5, index);
  Object.assign(context, { fillStyle: classColour(index, colours) }).fill();
  return canvas;
}
