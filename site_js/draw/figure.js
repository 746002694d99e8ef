// Draws a figure that nn_labs.runtime.plotting recorded, as one SVG that needs no script or style sheet.
import { describe } from "./figure/describe.js";
import { drawPanel, marginsFor } from "./figure/panel.js";
import { element, label, lineHeight, wrap } from "./figure/svg.js";

export { tabulate } from "./figure/tabulate.js";

/** @import { Axes, Box, Figure } from "./figure/types.js" */

const PIXELS_PER_INCH = 96;
const PADDING = 6;
/** Charts with axes are unreadable below this width, so they move under each other instead. */
const NARROWEST = 200;
/** Past this many markers SVG elements get slow, and they are painted into an image. */
const MOST_SVG_MARKERS = 4000;

/**
 * @param {Figure} figure
 * @param {number} width The room there is, in CSS pixels. A small figure takes less.
 * @returns {HTMLElement}
 */
export function drawFigure(figure, width) {
  const natural = Math.max(figure.size[0] * PIXELS_PER_INCH, NARROWEST + 2 * PADDING);
  // A hidden container measures 0; the SVG will scale down to whatever it turns out to be.
  const outer = Math.round(Math.min(natural, width > 0 ? Math.max(width, 240) : natural));
  const title = wrap(figure.title, figure.font, outer - 2 * PADDING);
  const top = PADDING + title.length * lineHeight(figure.font);
  const boxes = arrange(figure, outer - 2 * PADDING);
  const markers = figure.axes.flatMap((axes) => axes.marks).filter((mark) => mark.marker);
  const crowded = markers.reduce((sum, mark) => sum + mark.x.length, 0) > MOST_SVG_MARKERS;

  // Charts in a column share their side margins, and charts in a row the others, so that frames line up.
  const margins = figure.axes.map((axes, i) => marginsFor(axes, boxes[i]));
  const panels = figure.axes.map((axes, i) => {
    const column = margins.filter((_, j) => boxes[j].x === boxes[i].x);
    const row = margins.filter((_, j) => boxes[j].y === boxes[i].y);
    const shared = {
      left: Math.max(...column.map((margin) => margin.left)),
      right: margins[i].right,
      top: Math.max(...row.map((margin) => margin.top)),
      bottom: Math.max(...row.map((margin) => margin.bottom)),
    };
    return drawPanel(axes, boxes[i], shared, crowded);
  });

  // Charts of a fixed aspect may not fill their row: close the gap under it.
  const placed = element("g", { "aria-hidden": "true" });
  let height = top;
  for (const y of [...new Set(boxes.map((box) => box.y))].sort((a, b) => a - b)) {
    const above = boxes.filter((box) => box.y + box.height <= y + 1);
    const ends = above.map((box) => panels[boxes.indexOf(box)].bottom);
    const start = ends.length ? Math.max(...ends) : top + y;
    for (const [i, panel] of panels.entries()) {
      if (boxes[i].y !== y) continue;
      panel.node.setAttribute("transform", `translate(${PADDING + boxes[i].x},${start})`);
      panel.bottom += start;
      height = Math.max(height, panel.bottom);
      placed.append(panel.node);
    }
  }
  height += PADDING;

  const svg = element("svg", {
    width: outer,
    height,
    viewBox: `0 0 ${outer} ${height}`,
    role: "img",
    "aria-label": describe(figure),
    "font-family": "system-ui, sans-serif",
    "text-anchor": "middle",
    direction: "ltr",
    color: "black",
    fill: "black",
    style: "max-width: 100%; height: auto",
  });
  svg.append(element("rect", { width: outer, height, rx: 4, fill: "white" }));
  svg.append(label(title, figure.font, outer / 2, PADDING), placed);
  const card = document.createElement("div");
  card.className = "nn-figure";
  card.append(svg);
  return card;
}

/**
 * Each chart's box, in whole pixels so that lines stay crisp.
 * @param {Figure} figure
 * @param {number} width
 * @returns {Box[]}
 */
function arrange({ axes, size }, width) {
  const [naturalWidth, naturalHeight] = size.map((inches) => inches * PIXELS_PER_INCH);
  const shrink = Math.min(width / naturalWidth, 1);
  const tooNarrow = (/** @type {Axes} */ chart) =>
    chart.cell[2] * width < Math.min(isBare(chart) ? 56 : NARROWEST, chart.cell[2] * naturalWidth * 0.8);
  const leastHeight = (/** @type {Axes} */ chart) => (isBare(chart) ? 70 : 150);
  // Text keeps its size as the figure narrows, so the height gives way more slowly than the width.
  const height = Math.max(
    naturalHeight * shrink ** 0.6,
    ...axes.map((chart) => leastHeight(chart) / chart.cell[3]),
  );
  if (!axes.some(tooNarrow)) {
    return axes.map(({ cell }) => ({
      x: Math.round(cell[0] * width),
      y: Math.round(cell[1] * height),
      width: Math.floor(cell[2] * width),
      height: Math.floor(cell[3] * height),
    }));
  }
  const columns = Math.max(Math.floor(width / (axes.every(isBare) ? 64 : NARROWEST)), 1);
  const box = { width: Math.floor(width / columns), height: 0 };
  box.height = Math.round(axes.every(isBare) ? box.width + 40 : Math.max(box.width * 0.72, 200));
  const readingOrder = axes.toSorted((a, b) => a.cell[1] - b.cell[1] || a.cell[0] - b.cell[0]);
  return axes.map((chart) => {
    const place = readingOrder.indexOf(chart);
    return { ...box, x: (place % columns) * box.width, y: Math.floor(place / columns) * box.height };
  });
}

/**
 * Whether a chart is only a picture, with no numbers around it.
 * @param {Axes} axes
 */
function isBare(axes) {
  return !axes.colorbar && (!axes.frame || axes.xaxis.ticks.length + axes.yaxis.ticks.length === 0);
}
