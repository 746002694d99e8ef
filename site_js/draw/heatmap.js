// Colours Python's bytes: −128 is orange, 0 is the theme's neutral, 127 is blue.

import { unpack } from "../wire.js";
import { ORANGE } from "./canvas.js";
import { classColour } from "./classes.js";

/** @typedef {import("./canvas.js").Theme} Theme */

/** @param {string} colour As #rrggbb. */
function channelsOf(colour) {
  const packed = parseInt(colour.slice(1), 16);
  return [packed >> 16, (packed >> 8) & 255, packed & 255];
}

/**
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
function mix(from, to, share) {
  const ends = channelsOf(to);
  const [red, green, blue] = channelsOf(from).map((start, i) =>
    Math.round(start + (ends[i] - start) * share),
  );
  return `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0")}`;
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
      bytes.set([...channelsOf(colour), 255], 4 * (shade & 255));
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
  if (winners) {
    /** @type {Uint32Array[]} */
    const lookups = [];
    for (let i = 0; i < pixels.length; i++) {
      lookups[winners[i]] ??= palette(colours, discrete, classColour(winners[i], colours));
      pixels[i] = lookups[winners[i]][shades[i] & 255];
    }
  } else {
    const lookup = palette(colours, discrete);
    for (let i = 0; i < pixels.length; i++) pixels[i] = lookup[shades[i] & 255];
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
