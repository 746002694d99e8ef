// A legend inside a chart's frame.
import { rect, text } from "../../vendor/plot.js";
import { markerDots, nth } from "./markers.js";
import { drawLine } from "./marks.js";
import { fontOptions, lineHeight, widest } from "./svg.js";

/** @import { Markish } from "@observablehq/plot" */
/** @import { Box, Legend, Mark } from "./types.js" */

const GAP = 6;
const SYMBOL = 24;

/**
 * @param {Legend} legend
 * @param {Mark[]} marks
 * @param {Box} frame
 * @returns {Markish[]}
 */
export function drawLegend({ entries, place, title, font, frame: boxed }, marks, frame) {
  const step = lineHeight(font) + 1;
  const heading = title ? 1 : 0;
  const room = Math.max(Math.floor((frame.height - 3 * GAP) / step) - heading, 2);
  const shown = entries.length > room ? entries.slice(0, room - 1) : entries;
  const labels = shown.map(({ label }) => label.replaceAll("\n", " "));
  if (shown !== entries) labels.push(`and ${entries.length - shown.length} more`);

  const width = Math.max(SYMBOL + GAP + widest(labels, font), widest([title], font)) + 2 * GAP;
  const height = (labels.length + heading) * step + GAP;
  const left = Math.round(frame.x + GAP + place[0] * Math.max(frame.width - 2 * GAP - width, 0));
  const top = Math.round(frame.y + GAP + (1 - place[1]) * (frame.height - 2 * GAP - height));
  const middle = (/** @type {number} */ row) => top + GAP / 2 + (row + heading + 0.5) * step;
  const corners = { x1: [left], x2: [left + width], y1: [top], y2: [top + height] };
  const start = { x: () => left + 2 * GAP + SYMBOL, textAnchor: /** @type {const} */ ("start") };
  return [
    boxed ? rect([0], { ...corners, fill: "white", fillOpacity: 0.85, stroke: "#ccc", rx: 3 }) : null,
    title ? text([title], { x: [left + width / 2], y: [middle(-1)], ...fontOptions(font) }) : null,
    text(labels, { ...start, y: (_, row) => middle(row), ...fontOptions(font) }),
    ...shown.flatMap((entry, row) => symbol(marks[entry.mark], left + GAP, middle(row))),
  ];
}

/**
 * @param {Mark} mark
 * @param {number} x
 * @param {number} y
 * @returns {Markish[]}
 */
function symbol(mark, x, y) {
  if ("fill" in mark) {
    return [rect([0], { x1: [x], x2: [x + SYMBOL], y1: [y - 5], y2: [y + 5], fill: nth(mark.fill, 0) })];
  }
  const marker = mark.marker && { ...mark.marker, size: Math.min(nth(mark.marker.size, 0) ?? 6, 10) };
  return [
    "linestyle" in mark ? drawLine(mark, [x, x + SYMBOL], [y, y]) : null,
    marker && markerDots(marker, [x + SYMBOL / 2], [y]),
  ];
}
