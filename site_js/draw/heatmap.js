// Colours Python's bytes: −128 is orange, 0 is the theme's neutral, 127 is blue.

import { unpack } from "../wire.js";
import { ORANGE } from "./canvas.js";
import { classColour } from "./classes.js";

/** @typedef {import("./canvas.js").Theme} Theme */

/**
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
export function mix(from, to, share) {
  const channels = [1, 3, 5].map((at) => {
    const [a, b] = [from, to].map((colour) => parseInt(colour.slice(at, at + 2), 16));
    return Math.round(a + (b - a) * share)
      .toString(16)
      .padStart(2, "0");
  });
  return `#${channels.join("")}`;
}

/**
 * @param {number} value From −1 to 1.
 * @param {Theme} colours
 */
export function signedColour(value, colours) {
  return mix(colours.zero, value < 0 ? ORANGE : colours.blue, Math.min(1, Math.abs(value)));
}

/** @type {Map<string, Uint32Array>} */
const palettes = new Map();

/**
 * A pixel for each byte.
 * @param {Theme} colours
 * @param {boolean} discrete
 * @param {string} positive
 */
function palette(colours, discrete, positive = colours.blue) {
  const key = `${colours.paper} ${discrete} ${positive}`;
  let pixels = palettes.get(key);
  if (!pixels) {
    const bytes = new Uint8Array(1024);
    for (let shade = -128; shade < 128; shade++) {
      const value = discrete ? Math.sign(shade + 0.5) : shade / 128;
      const colour = mix(colours.paper, signedColour(value, { ...colours, blue: positive }), colours.wash);
      bytes.set([...[1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)), 255], 4 * (shade & 255));
    }
    palettes.set(key, (pixels = new Uint32Array(bytes.buffer)));
  }
  return pixels;
}

/**
 * Paints `count` square pictures, one above another, at one pixel a byte.
 * @param {HTMLCanvasElement} canvas
 * @param {ArrayLike<number>} shades
 * @param {Theme} colours
 * @param {ArrayLike<number> | null} [winners] With many classes, the one whose colour each pixel takes.
 */
export function paintShades(canvas, shades, colours, discrete = false, count = 1, winners) {
  const side = Math.round(Math.sqrt(shades.length / count));
  if (canvas.width !== side || canvas.height !== side * count) {
    Object.assign(canvas, { width: side, height: side * count });
  }
  const image = new ImageData(side, side * count);
  const pixels = new Uint32Array(image.data.buffer);
  /** @type {Uint32Array[]} */
  const lookups = [];
  for (let i = 0; i < pixels.length; i++) {
    const winner = winners ? winners[i] : 1;
    pixels[i] = (lookups[winner] ??= palette(colours, discrete, classColour(winner, colours)))[
      shades[i] & 255
    ];
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/**
 * One picture as Python's `picture_of` sends it.
 * @param {{picture: import("../wire.js").Packed, winners: import("../wire.js").Packed | null}} sent
 * @param {Theme} colours
 */
export function pictureCanvas({ picture, winners }, colours) {
  return paintShades(
    document.createElement("canvas"),
    unpack(picture),
    colours,
    false,
    1,
    winners && unpack(winners),
  );
}
