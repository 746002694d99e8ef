// The network: where its neurons go, and its links and small pictures.

import { ORANGE, blank } from "./canvas.js";

/** @typedef {{x: number, y: number, size: number}} Box A square, by its top left corner. */
/** @typedef {{columns: Box[][], inputs: Box[], height: number}} Layout Column 0 is the inputs in use. */
/** @typedef {{index: number, layer: number, from: number, to: number}} Link `index` is its parameter's. */

export const LABEL_WIDTH = 46;
const MOST_LINKS = 64; // more than this between two layers are a blur
const STRONGEST = 32;
const FINGERTIP = 25; // WCAG asks for at least 24 px from one target to the next

/**
 * @param {boolean[]} inputsOn
 * @param {number[]} sizes
 * @param {{width: number, tallest: number, left: number, right: number}} room Only a crowd is any taller.
 * @returns {Layout}
 */
export function layOut(inputsOn, sizes, { width, tallest, left, right }) {
  const counts = [inputsOn.length, ...sizes.slice(1)];
  const most = Math.max(...counts);
  const height = Math.max(Math.min(Math.max(most * 48, width / 2), tallest), most * FINGERTIP);
  const largest = Math.min(38, (0.55 * (width - left - right)) / counts.length);
  const boxes = counts.map((count, column) => {
    const pitch = Math.min(most < 5 ? 84 : 48, height / count);
    const size = Math.round(Math.min(largest, pitch - Math.max(3, pitch / 6)));
    const centre = left + largest / 2 + ((width - left - right - largest) * column) / (counts.length - 1);
    const top = (height - pitch * count + pitch - size) / 2;
    return Array.from({ length: count }, (_, i) => ({
      x: Math.round(centre - size / 2),
      y: Math.round(top + i * pitch),
      size,
    }));
  });
  return { inputs: boxes[0], columns: [boxes[0].filter((_, i) => inputsOn[i]), ...boxes.slice(1)], height };
}

/**
 * Each layer's links, in the order of `Network.parameters`, where its biases follow them.
 * @param {number[]} sizes
 * @param {number} inputsDrawn A table may have more inputs than there is room for.
 */
export function linksOf(sizes, inputsDrawn = sizes[0]) {
  let start = 0;
  return sizes.slice(1).map((outputs, layer) => {
    const links = Array.from({ length: (layer ? sizes[layer] : inputsDrawn) * outputs }, (_, i) => ({
      index: start + i,
      layer,
      from: Math.floor(i / outputs),
      to: i % outputs,
    }));
    start += (sizes[layer] + 1) * outputs;
    return { links, firstBias: start - outputs };
  });
}

/**
 * @param {Layout} layout
 * @param {Link} link
 */
export function curveOf({ columns }, { layer, from, to }) {
  const [a, b] = [columns[layer][from], columns[layer + 1][to]];
  const [x1, y1, x2, y2] = [a.x + a.size, a.y + a.size / 2, b.x, b.y + b.size / 2];
  const path = new Path2D();
  path.moveTo(x1, y1);
  path.bezierCurveTo((x1 + x2) / 2, y1, (x1 + x2) / 2, y2, x2, y2);
  return path;
}

/**
 * The links worth drawing: the strongest of each layer, and all of the neuron in focus.
 * @param {{links: Link[]}[]} layers
 * @param {ArrayLike<number>} parameters
 * @param {number[] | null} focus
 */
export function visibleLinks(layers, parameters, focus) {
  return layers.flatMap(({ links }) => {
    if (links.length <= MOST_LINKS) return links;
    const strengths = new Float64Array(links.length);
    for (let i = 0; i < links.length; i++) strengths[i] = Math.abs(parameters[links[i].index]);
    strengths.sort();
    const weakest = strengths[links.length - STRONGEST - 1];
    return links.filter((link) => Math.abs(parameters[link.index]) > weakest || touches(link, focus));
  });
}

/** @param {{links: Link[]}[]} layers */
export function hasHiddenLinks(layers) {
  return layers.some(({ links }) => links.length > MOST_LINKS);
}

/**
 * @param {Link} link
 * @param {number[] | null} neuron
 */
function touches({ layer, from, to }, neuron) {
  return (
    !!neuron && ((layer === neuron[0] && to === neuron[1]) || (layer === neuron[0] + 1 && from === neuron[1]))
  );
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Layout} layout
 * @param {{links: Link[], parameters: ArrayLike<number>, thumbnails: HTMLCanvasElement, focus: number[] | null}} network
 * @param {{width: number, colours: import("./canvas.js").Theme}} look
 */
export function drawNetwork(canvas, layout, { links, parameters, thumbnails, focus }, { width, colours }) {
  const context = blank(canvas, width, layout.height);
  const crowded = links.length > 150;
  for (const link of links) {
    const weight = parameters[link.index];
    const strength = Math.min(Math.abs(weight), 5);
    if (weight === 0 && crowded) continue;
    const dimmed = focus && !touches(link, focus);
    context.strokeStyle = weight === 0 ? colours.line : weight < 0 ? ORANGE : colours.blue;
    context.globalAlpha =
      weight === 0 ? 0.6 : Math.min(0.95, 0.3 + strength) * (dimmed ? 0.2 : crowded && !focus ? 0.7 : 1);
    // Hairlines are several times quicker to draw, and kinder to a crowded picture.
    context.lineWidth = crowded
      ? Math.min(2, Math.max(1 / devicePixelRatio, strength / 2))
      : 1 + 1.5 * strength;
    context.setLineDash(weight < 0 ? [7, 2.5] : []);
    context.stroke(curveOf(layout, link));
  }
  context.globalAlpha = 1;
  const side = thumbnails.width;
  layout.columns
    .slice(1)
    .flat()
    .forEach(({ x, y, size }, neuron) => {
      context.drawImage(thumbnails, 0, neuron * side, side, side, x, y, size, size);
    });
}
