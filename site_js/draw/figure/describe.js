// Says in words what a figure shows, for screen readers.

import { short } from "../table.js";

/** @import { Axes, Axis, Figure, Mark } from "./types.js" */

const MOST_MARKS = 8;

/** @param {Figure} figure */
export function describe({ title, axes }) {
  const heading = axes.length > 1 ? `Figure of ${axes.length} charts` : "Figure";
  return [title ? `${heading}: ${title}` : heading, ...axes.flatMap(describeAxes)].join(". ") + ".";
}

/** @param {Axes} axes */
function describeAxes({ title, xlabel, ylabel, xaxis, yaxis, marks, frame, legend }) {
  const more = marks.length - MOST_MARKS;
  const nameOf = (/** @type {number} */ i) => legend?.entries.find(({ mark }) => mark === i)?.label;
  return [
    title && `Chart: ${title}`,
    frame && describeAxis("Horizontal", xlabel, xaxis),
    frame && describeAxis("Vertical", ylabel, yaxis),
    ...marks.slice(0, MOST_MARKS).map((mark, i) => describeMark(mark, nameOf(i) ?? mark.label)),
    more > 0 && `And ${more} more`,
  ].filter(Boolean);
}

/**
 * @param {string} direction
 * @param {string} name
 * @param {Axis} axis
 */
function describeAxis(direction, name, { limits, scale, named, ticks }) {
  const span = named
    ? few(ticks.map(([, text]) => text))
    : `from ${limits.map((limit) => short(limit)).join(" to ")}`;
  return [`${direction} axis`, name, scale === "log" && "logarithmic", span].filter(Boolean).join(", ");
}

/**
 * @param {Mark} mark
 * @param {string} label
 */
function describeMark(mark, label) {
  const name = label ? ` “${label}”` : "";
  const at = (/** @type {number} */ i) => `(${short(mark.x.at(i))}, ${short(mark.y.at(i))})`;
  switch (mark.kind) {
    case "line":
      return `Line${name} of ${mark.x.length} points${mark.x.length ? ` from ${at(0)} to ${at(-1)}` : ""}`;
    case "scatter":
      return `Scatter${name} of ${mark.x.length} points`;
    case "bar":
    case "hist":
      return `${mark.kind === "bar" ? "Bars" : "Histogram"}${name} with heights ${few(mark.y.map((height) => short(height)))}`;
    case "hline":
      return `Horizontal line${name} at ${short(mark.y[0])}`;
    case "vline":
      return `Vertical line${name} at ${short(mark.x[0])}`;
    case "area":
      return `Shaded area${name}`;
    case "image":
      return `Image of ${mark.shape?.join(" by ")} cells`;
    case "text":
      return `Text “${mark.text}” at ${at(0)}`;
    default:
      return mark.kind === "contour" ? "Contour lines" : "Filled contours";
  }
}

/** @param {string[]} items */
const few = (items) => items.slice(0, 12).join(", ") + (items.length > 12 ? " and more" : "");
