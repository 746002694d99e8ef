// Turns recorded marks into Observable Plot's, placed in pixels.
import { area, image, line, rect, text } from "../../vendor/plot.js";
import { markerDots, nth } from "./markers.js";
import { fontOptions, POINT, strokeOptions } from "./svg.js";

/** @import { Markish } from "@observablehq/plot" */
/** @import { Mark, Stroke, Values, View } from "./types.js" */

const ANCHORS = /** @type {const} */ ({ left: "start", center: "middle", right: "end" });
const LINE_ANCHORS = /** @type {const} */ ({
  top: "top",
  center: "middle",
  baseline: "bottom",
  bottom: "bottom",
});

/**
 * @param {Mark} mark
 * @param {View} view
 * @param {boolean} withMarkers False when they are painted separately.
 * @returns {Markish[]}
 */
export function drawMark(mark, view, withMarkers) {
  const [x, y] = [mark.x.map(view.toX), mark.y.map(view.toY)];
  const dots = mark.marker && withMarkers ? markerDots(mark.marker, x, y) : null;
  switch (mark.kind) {
    case "line":
      return [drawLine(mark, x, y), dots];
    case "scatter":
      return [dots];
    case "hline":
      return [drawLine(mark, [view.x, view.x + view.width], [y[0], y[0]])];
    case "vline":
      return [drawLine(mark, [x[0], x[0]], [view.y, view.y + view.height])];
    case "contour":
      return mark.lines.map((level) => drawLine(level, level.x.map(view.toX), level.y.map(view.toY)));
    case "area":
      return [area(x, { x1: x, y1: y, y2: mark.y2.map(view.toY), fill: mark.fill })];
    case "bar":
    case "hist": {
      /** @type {(from: Values, step: Values, times: number) => Values} */
      const moved = (from, step, times) =>
        from.map((value, i) => (value === null || step[i] === null ? null : value + step[i] * times));
      // On a log scale zero is infinitely far down, so the bar rises from the frame.
      const foot = (/** @type {number} */ pixel) => (Number.isNaN(pixel) ? view.y + view.height : pixel);
      const bars = rect(x, {
        x1: moved(mark.x, mark.width, -0.5).map(view.toX),
        x2: moved(mark.x, mark.width, 0.5).map(view.toX),
        y1: mark.bottom.map(view.toY).map(foot),
        y2: moved(mark.bottom, mark.y, 1).map(view.toY),
        fill: { value: x.map((_, i) => nth(mark.fill, i)), scale: null },
        stroke: mark.edge,
        strokeWidth: mark.edgewidth * POINT,
        shapeRendering: "crispEdges",
      });
      return [bars];
    }
    case "image":
    case "contourf": {
      const [x1, x2, y1, y2] = [x[0], x[x.length - 1], y[0], y[y.length - 1]];
      const [width, height] = [Math.abs(x2 - x1), Math.abs(y2 - y1)];
      const enlarged = mark.shape && (mark.shape[1] < width || mark.shape[0] < height);
      const place = { x: [(x1 + x2) / 2], y: [(y1 + y2) / 2], width, height, preserveAspectRatio: "none" };
      // A figure may come from a file, and must not make the page fetch anything.
      if (!String(mark.url).startsWith("data:")) return [];
      return [
        image([0], { ...place, src: [String(mark.url)], imageRendering: enlarged ? "pixelated" : "auto" }),
      ];
    }
    case "text": {
      const alignment = { textAnchor: ANCHORS[mark.ha], lineAnchor: LINE_ANCHORS[mark.va] };
      const look = { ...fontOptions(mark.font), rotate: -(mark.font.rotation ?? 0), clip: false };
      return [text([mark.text], { x, y, ...alignment, ...look })];
    }
  }
}

/**
 * @param {Stroke} style
 * @param {number[]} x
 * @param {number[]} y
 */
export function drawLine(style, x, y) {
  if (style.linestyle === "none") return null;
  const kept = x.length > 2000 ? visibleCorners(x, y) : [...x.keys()];
  return line(kept, { x: (i) => x[i], y: (i) => y[i], ...strokeOptions(style) });
}

/**
 * Of each run of points within one pixel's column, only the ends and the extremes can be seen.
 * @param {number[]} x
 * @param {number[]} y
 */
function visibleCorners(x, y) {
  const kept = [];
  for (let first = 0, next = 1; first < x.length; first = next++) {
    let [lowest, highest] = [first, first];
    const isGap = Number.isNaN(y[first]);
    while (Math.floor(x[next]) === Math.floor(x[first]) && Number.isNaN(y[next]) === isGap) {
      if (y[next] < y[lowest]) lowest = next;
      if (y[next] > y[highest]) highest = next;
      next++;
    }
    kept.push(...new Set([first, Math.min(lowest, highest), Math.max(lowest, highest), next - 1]));
  }
  return kept;
}
