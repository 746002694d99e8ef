// One chart: its frame, ticks, labels and colour bar, around its marks.
import { plot, rect, ruleX, ruleY, scale, text } from "../../vendor/plot.js";
import { drawLegend } from "./legend.js";
import { markerImage } from "./markers.js";
import { drawMark } from "./marks.js";
import { element, fontOptions, label, lineHeight, strokeOptions, widest, wrap } from "./svg.js";

/** @import { Markish } from "@observablehq/plot" */
/** @import { Axes, Axis, Box, Margins, Project, View } from "./types.js" */

const TICK = 4;
const GAP = 4;
const COLOUR_BAR = { gap: 12, width: 12 };
const GRID_ZORDER = 1.5;
const INK = "#333";
/** Renderers misplace coordinates much larger than this. */
const FAR = 1e6;

const labelsOf = (/** @type {Axis} */ axis) => axis.ticks.map(([, name]) => name);
const tickRoom = (/** @type {Axis} */ axis) => TICK + 2 * GAP + widest(labelsOf(axis), axis.font);

/**
 * Titles broken into lines, and how the labels under the chart are turned.
 * @param {Axes} axes
 * @param {Box} box
 */
function captions({ title, xlabel, ylabel, fonts, frame, xaxis, yaxis, colorbar, aspect }, box) {
  const side = frame ? wrap(ylabel, fonts.ylabel, box.height - 40) : [];
  const left = frame ? side.length * lineHeight(fonts.ylabel) + tickRoom(yaxis) : 0;
  const width = box.width - left - (colorbar ? 60 : 12);
  // Names are turned sooner than dropped. A fifth of the width is allowed for the margins beside the data.
  const needed = (widest(labelsOf(xaxis), xaxis.font) + GAP) * xaxis.ticks.length;
  const crowded = xaxis.named && needed > 0.8 * Math.min(width, aspect ? box.height : width);
  return {
    left,
    title: wrap(title, fonts.title, width),
    xlabel: frame ? wrap(xlabel, fonts.xlabel, width) : [],
    ylabel: side,
    turn: xaxis.font.rotation || (crowded ? 45 : 0),
  };
}

/**
 * The room that a chart's text needs around its frame.
 * @param {Axes} axes
 * @param {Box} box
 * @returns {Margins}
 */
export function marginsFor(axes, box) {
  const { fonts, xaxis, colorbar, frame } = axes;
  const { left, title, xlabel, turn } = captions(axes, box);
  const names = frame ? labelsOf(xaxis) : [];
  const [long, radians] = [widest(names, xaxis.font), (Math.abs(turn) * Math.PI) / 180];
  const rows = Math.max(0, ...names.map((name) => name.split("\n").length));
  const ticks = Math.sin(radians) * long + Math.cos(radians) * rows * lineHeight(xaxis.font) + TICK;
  const overhang =
    widest(names.slice(0, 1), xaxis.font) * Math.cos(radians) - box.width / (2 * names.length + 2);
  const barLabel = colorbar?.label ? lineHeight(colorbar.axis.font) : 0;
  const bar = colorbar ? COLOUR_BAR.gap + COLOUR_BAR.width + tickRoom(colorbar.axis) + barLabel : 0;
  return {
    left: Math.ceil(Math.max(left, turn > 0 ? overhang : 0, GAP)),
    right: Math.ceil(Math.max(bar, GAP + (turn ? 0 : widest(names.slice(-1), xaxis.font) / 2))),
    top: title.length * lineHeight(fonts.title) + 2 * GAP,
    bottom: Math.ceil(frame ? ticks + xlabel.length * lineHeight(fonts.xlabel) + 2 * GAP : GAP),
  };
}

/**
 * @param {Axes} axes
 * @param {Box} box
 * @param {Margins} margins
 * @param {boolean} crowded Whether to paint the markers into an image.
 * @returns {{node: SVGElement, bottom: number}} The chart with its corner at (0, 0), and where it ends.
 */
export function drawPanel(axes, box, margins, crowded) {
  const view = viewFor(axes, box, margins);
  const { x, y, width, height } = view;
  const [right, foot, bottom] = [x + width, y + height, y + height + margins.bottom];
  const { title, xlabel, ylabel, turn } = captions(axes, box);
  const { fonts, xaxis, yaxis, colorbar } = axes;

  const layers = axes.marks.map((mark) => ({ z: mark.zorder, marks: drawMark(mark, view, !crowded) }));
  const dotted = axes.marks.filter((mark) => mark.marker).sort((a, b) => a.zorder - b.zorder);
  if (crowded && dotted.length) layers.push({ z: dotted[0].zorder, marks: [markerImage(dotted, view)] });
  if (axes.frame) {
    const at = (/** @type {Axis} */ axis, /** @type {Project} */ to) =>
      axis.ticks.map(([value]) => Math.round(to(value)));
    const marks = [
      xaxis.grid && ruleX(at(xaxis, view.toX), { y1: y, y2: foot, ...strokeOptions(xaxis.grid) }),
      yaxis.grid && ruleY(at(yaxis, view.toY), { x1: x, x2: right, ...strokeOptions(yaxis.grid) }),
    ];
    layers.push({ z: GRID_ZORDER, marks });
  }
  const data = layers.sort((a, b) => a.z - b.z).flatMap((layer) => layer.marks);

  const around = axes.frame
    ? [outline(view), ticksBelow(xaxis, view, turn), ticksBeside(yaxis, view, -1)]
    : [];
  const node = element("g");
  if (colorbar) {
    const bar = { ...view, x: right + COLOUR_BAR.gap, width: COLOUR_BAR.width };
    const { colors, axis } = colorbar;
    const level = (/** @type {number} */ i) => foot - (i / colors.length) * height;
    const sides = { x1: bar.x, x2: bar.x + bar.width, shapeRendering: "crispEdges" };
    const fill = { value: colors, scale: null };
    around.push(rect(colors, { ...sides, y1: (_, i) => level(i), y2: (_, i) => level(i + 1), fill }));
    around.push(outline(bar), ticksBeside(axis, { ...bar, toY: projection(axis, foot, y) }, 1));
    const labelAt = bar.x + bar.width + tickRoom(axis) - GAP;
    node.append(label(wrap(colorbar.label, axis.font, Infinity), axis.font, labelAt, y + height / 2, -90));
  }
  if (axes.legend) around.push(drawLegend(axes.legend, axes.marks, view));

  node.append(
    ...render(data, view, true),
    ...render(around, view, false),
    label(title, fonts.title, x + width / 2, y - GAP - title.length * lineHeight(fonts.title)),
    label(xlabel, fonts.xlabel, x + width / 2, bottom - GAP - xlabel.length * lineHeight(fonts.xlabel)),
    label(ylabel, fonts.ylabel, x - margins.left, y + height / 2, -90),
  );
  return { node, bottom };
}

/**
 * @param {Axes} axes
 * @param {Box} box
 * @param {Margins} margins
 * @returns {View}
 */
function viewFor({ aspect, xaxis, yaxis }, box, margins) {
  const room = Math.max(box.width - margins.left - margins.right, 20);
  let [width, height] = [room, Math.max(box.height - margins.top - margins.bottom, 50)];
  if (aspect) {
    const span = (/** @type {Axis} */ { limits: [start, end], scale }) =>
      Math.abs(scale === "log" ? Math.log10(end / start) : end - start);
    const shape = (aspect * span(yaxis)) / span(xaxis);
    [width, height] = [Math.min(width, height / shape), Math.min(height, width * shape)];
    [width, height] = [width, height].map((side) => Math.max(Math.round(side), 2));
  }
  const [x, y] = [margins.left + Math.floor((room - width) / 2), margins.top];
  return { x, y, width, height, toX: projection(xaxis, x, x + width), toY: projection(yaxis, y + height, y) };
}

/**
 * From data to pixels, with NaN for what the axis cannot show.
 * @param {Axis} axis
 * @param {number} start
 * @param {number} end
 * @returns {Project}
 */
function projection({ scale: type, limits }, start, end) {
  const { apply } = scale({ x: { type, domain: limits, range: [start, end] } });
  return (value) =>
    value === null || (type === "log" && value <= 0) ? NaN : Math.min(Math.max(apply(value), -FAR), FAR);
}

/**
 * The elements of Plot's SVG, without its style sheet.
 * @param {Markish[]} marks
 * @param {Box} frame
 * @param {boolean} clip
 */
function render(marks, { x, y, width, height }, clip) {
  const pixels = /** @type {const} */ ({ type: "identity", axis: null });
  const size = { width: x + width, height: y + height, margin: 0, marginLeft: x, marginTop: y };
  const svg = plot({ ...size, x: pixels, y: pixels, clip, marks });
  // Plot's ids count from 1 on every visit, and figures from several visits may meet in one report.
  const id = `nn-clip-${Math.random().toString(36).slice(2)}`;
  svg.querySelector("clipPath")?.setAttribute("id", id);
  for (const node of svg.querySelectorAll("[clip-path]")) node.setAttribute("clip-path", `url(#${id})`);
  return [...svg.children].filter((child) => child.localName !== "style");
}

/**
 * @param {Box} box
 * @returns {Markish}
 */
function outline({ x, y, width, height }) {
  const corners = { x1: x, x2: x + width, y1: y, y2: y + height };
  return rect([0], { ...corners, fill: "none", stroke: INK, shapeRendering: "crispEdges" });
}

/**
 * The ticks whose labels have room: all, or every second, third, ... counting from zero's.
 * @param {Axis} axis
 * @param {Project} project
 * @param {number} room The pixels that a label takes along the axis.
 */
function legible({ ticks }, project, room) {
  const placed = ticks.map(([value, name]) => ({ at: Math.round(project(value)), name, value }));
  placed.sort((a, b) => a.value - b.value);
  const zero = Math.max(
    placed.findIndex(({ value }) => value === 0),
    0,
  );
  for (let stride = 1; ; stride++) {
    const kept = placed.filter((_, i) => (i - zero) % stride === 0);
    if (kept.every(({ at }, i) => i === 0 || Math.abs(at - kept[i - 1].at) >= room)) return kept;
  }
}

/**
 * @param {Axis} axis
 * @param {View} view
 * @param {number} turn Degrees, anticlockwise.
 * @returns {Markish}
 */
function ticksBelow(axis, { y, height, toX }, turn) {
  const foot = y + height;
  const apart = widest(labelsOf(axis), axis.font) + (axis.named ? GAP : 3 * GAP);
  const ticks = legible(axis, toX, turn ? lineHeight(axis.font) : apart);
  return [
    ruleX(ticks, { x: "at", y1: foot, y2: foot + TICK, stroke: INK, shapeRendering: "crispEdges" }),
    text(ticks, {
      x: "at",
      y: () => foot + TICK + GAP,
      text: "name",
      rotate: -turn,
      textAnchor: turn === 0 ? "middle" : turn > 0 ? "end" : "start",
      lineAnchor: turn ? "middle" : "top",
      ...fontOptions(axis.font),
    }),
  ];
}

/**
 * @param {Axis} axis
 * @param {View} view
 * @param {-1 | 1} side Left or right.
 * @returns {Markish}
 */
function ticksBeside(axis, { x, width, toY }, side) {
  const edge = side < 0 ? x : x + width;
  const ticks = legible(axis, toY, lineHeight(axis.font) - 2);
  return [
    ruleY(ticks, { y: "at", x1: edge, x2: edge + side * TICK, stroke: INK, shapeRendering: "crispEdges" }),
    text(ticks, {
      x: () => edge + side * (TICK + GAP),
      y: "at",
      text: "name",
      rotate: -(axis.font.rotation ?? 0),
      textAnchor: side < 0 ? "end" : "start",
      ...fontOptions(axis.font),
    }),
  ];
}
