// SVG elements and text. Users' text only ever goes through textContent and setAttribute.

/** @import { Font, Stroke } from "./types.js" */

/** CSS pixels in a point. */
export const POINT = 4 / 3;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
export function element(name, attributes = {}) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  return node;
}

/** @param {Font} font */
const fontPixels = (font) => Math.round(font.size * 1.25);

/** @param {Font} font */
export const lineHeight = (font) => Math.round(fontPixels(font) * 1.3);

/** Observable Plot's options for a font. @param {Font} font */
export const fontOptions = (font) => ({
  fontSize: fontPixels(font),
  fontWeight: font.weight,
  fill: font.color,
});

/** Observable Plot's options for a line's style. @param {Stroke} style */
export const strokeOptions = (style) => ({
  stroke: style.color,
  strokeOpacity: 1,
  strokeWidth: style.linestyle === "none" ? 0 : style.linewidth * POINT,
  strokeDasharray: style.dashes.map((length) => length * POINT).join(" ") || "none",
  strokeLinecap: "butt",
});

/**
 * The width of the widest line.
 * @param {string[]} texts
 * @param {Font} font
 */
export function widest(texts, font) {
  ruler.font = `${font.weight} ${fontPixels(font)}px system-ui, sans-serif`;
  const lines = texts.flatMap((text) => text.split("\n"));
  return Math.ceil(Math.max(0, ...lines.map((line) => ruler.measureText(line).width)));
}

/**
 * Breaks text into lines that fit.
 * @param {string} text
 * @param {Font} font
 * @param {number} width
 */
export function wrap(text, font, width) {
  return (text ? text.split("\n") : []).flatMap((paragraph) => {
    const [first, ...words] = paragraph.split(" ");
    const lines = [first];
    for (const word of words) {
      const longer = `${lines.at(-1)} ${word}`;
      if (widest([longer], font) <= width) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  });
}

/**
 * Lines of text that hang from (x, y), turned about that point.
 * @param {string[]} lines
 * @param {Font} font
 * @param {number} x
 * @param {number} y
 */
export function label(lines, font, x, y, turn = 0) {
  const group = element("g", {
    transform: `translate(${x},${y}) rotate(${turn})`,
    "font-size": fontPixels(font),
    "font-weight": font.weight,
    fill: font.color,
  });
  for (const [i, line] of lines.entries()) {
    group.appendChild(element("text", { y: i * lineHeight(font) + fontPixels(font) })).textContent = line;
  }
  return group;
}
