// What a figure draws, as tables.

import { short, spread } from "../table.js";

/** @import { Axes, Axis, Figure } from "./types.js" */

const MOST_ROWS = 21;
const MOST_TABLES = 24;
/** @type {Record<string, string>} */
const KINDS = {
  line: "Line",
  scatter: "Scatter",
  bar: "Bars",
  hist: "Histogram",
  area: "Area",
  image: "Image",
  contour: "Contours",
  contourf: "Contours",
};

/** @param {Figure} figure */
export function tabulate(figure) {
  return figure.axes.flatMap(tabulateAxes).slice(0, MOST_TABLES);
}

/**
 * @param {Axes} axes
 * @returns {import("../table.js").Table[]}
 */
function tabulateAxes({ title, xlabel, ylabel, xaxis, yaxis, marks, legend }) {
  const [across, up] = [xlabel || "x", ylabel || "y"];
  return marks.flatMap((mark, i) => {
    const { kind, label, x, y, sample } = mark;
    if (!KINDS[kind] || !x.length) return [];
    const name = legend?.entries.find(({ mark }) => mark === i)?.label || label || `${KINDS[kind]} ${i + 1}`;
    if (sample) {
      return {
        title: [title, name].filter(Boolean).join(": "),
        head: [`${up} ↓, ${across} →`, ...sample.x.map((place) => valueOn(xaxis, place))],
        rows: sample.rows.map((row, i) => [valueOn(yaxis, sample.y[i]), ...row.map((value) => short(value))]),
      };
    }
    if (["image", "contour", "contourf"].includes(kind)) return []; // stored without one
    const heights = kind === "area" ? [y, mark.y2] : [y];
    const part = x.length > MOST_ROWS && `${MOST_ROWS} of its ${x.length.toLocaleString("en")} points`;
    return {
      title: [title, name, part].filter(Boolean).join(": "),
      head: [across, ...(kind === "area" ? [`${up} from`, "to"] : [up])],
      rows: spread(x.length, MOST_ROWS).map((row) => [
        valueOn(xaxis, x[row]),
        ...heights.map((each) => valueOn(yaxis, each[row])),
      ]),
    };
  });
}

/**
 * @param {Axis} axis
 * @param {number | null} value
 */
function valueOn({ named, ticks, scale, limits }, value) {
  // What `arange` gives in place of 0.
  if (scale === "linear" && value && Math.abs(value / (limits[1] - limits[0])) < 1e-12) value = 0;
  return (named && ticks.find(([place]) => place === value)?.[1]) || short(value, 4);
}
