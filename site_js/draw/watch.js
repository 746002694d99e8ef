// What `watch` shows in a cell: the playground's picture and loss chart, for a student's own model.

import { fill, h, setText } from "../dom.js";
import { unpack } from "../wire.js";
import { LIGHT, onRestyle, theme } from "./canvas.js";
import { drawLossChart } from "./chart.js";
import { classKey } from "./classes.js";
import { PlaneDrawing } from "./plane.js";
import { asTables, scoresInWords, short, spread } from "./table.js";

const CHART_HEIGHT = 190;
const PICTURE_LABEL = "The model's output behind the data's points";
const CHART_LABEL = "Chart of the loss so far";
const FEW_POINTS = 40;
const TABLE_SIDE = 5;
const LOSS_ROWS = 9;

/**
 * A few points would be lost on their own colour, so they get the strong outline of test points.
 * @param {any} scene
 */
function planeOf({ axes, points, many_classes }) {
  if (!axes) return undefined;
  const triples = unpack(points);
  const [train, test] = triples.length > 3 * FEW_POINTS ? [triples, []] : [[], triples];
  return { axes, train, test, manyClasses: many_classes };
}

/**
 * @param {PlaneDrawing} drawing
 * @param {import("./plane.js").Plane} plane
 * @param {any} frame
 * @param {{width: number, colours: import("./canvas.js").Theme}} look
 */
function drawPicture(drawing, plane, { picture, winners }, look) {
  drawing.draw(plane, unpack(picture), { ...look, discrete: false, winners: winners && unpack(winners) });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {any} frame
 * @param {number} width
 * @param {import("./canvas.js").Theme} colours
 */
function drawLosses(canvas, frame, width, colours) {
  const curve = { points: lossesOf(frame), colour: colours.ink };
  drawLossChart(canvas, [curve], { width, height: CHART_HEIGHT, colours });
}

/** @param {any} frame */
function lossesOf(frame) {
  const losses = unpack(frame.losses);
  return Array.from({ length: losses.length / 2 }, (_, i) => [losses[2 * i], losses[2 * i + 1]]);
}

/** @param {any} frame */
function lossTable(frame) {
  const losses = [...new Map(/** @type {[number, number][]} */ (lossesOf(frame)))];
  const rows = spread(losses.length, LOSS_ROWS).map((i) => losses[i].map((value) => short(value)));
  return { title: "The loss", head: ["Epoch", "Loss"], rows };
}

/**
 * The label whose colour the picture has, at a few of its pixels.
 * @param {any} scene
 * @param {any} frame
 */
function pictureTable({ axes: [across, up], labels }, { picture, winners }) {
  const shades = unpack(picture);
  const side = Math.sqrt(shades.length);
  const shares = Array.from({ length: TABLE_SIDE }, (_, i) => (i + 0.5) / TABLE_SIDE);
  const place = (/** @type {any} */ { low, high }, /** @type {number} */ share) =>
    short(Number((low + share * (high - low)).toFixed(9)), 2);
  const rows = shares.map((down) => {
    const pixels = shares.map((right) => Math.floor(down * side) * side + Math.floor(right * side));
    const classes = pixels.map((pixel) => (winners ? unpack(winners)[pixel] : Number(shades[pixel] >= 0)));
    return [place(up, 1 - down), ...classes.map((index) => String(labels[index]))];
  });
  const head = [`${up.label} ↓, ${across.label} →`, ...shares.map((right) => place(across, right))];
  return { title: "The label that the output is nearest to", head, rows };
}

/**
 * A stored item as plain images and text, for a report.
 * @param {any} item
 */
export function watchStill({ watch, frame }) {
  const [plane, drawing, chart] = [planeOf(watch), new PlaneDrawing(), h("canvas")];
  if (plane) drawPicture(drawing, plane, frame, { width: 260, colours: LIGHT });
  drawLosses(chart, frame, 380, LIGHT);
  const style = `background: ${LIGHT.paper}; vertical-align: middle`;
  return h(
    "div",
    {},
    plane && h("img", { src: drawing.canvas.toDataURL(), width: 260, alt: PICTURE_LABEL, style }),
    h("img", { src: chart.toDataURL(), width: 380, alt: CHART_LABEL, style }),
    h("p", { class: "nn-aside" }, `${scoresInWords(frame)} ${watch.note}`),
  );
}

/**
 * Fills `element`, and returns the function that shows a frame.
 * @param {HTMLElement} element
 * @param {any} scene
 * @param {AbortSignal} signal Says that the element is no longer wanted.
 */
export function watchView(element, scene, signal) {
  const { labels, note } = scene;
  const plane = planeOf(scene);
  const drawing = new PlaneDrawing();
  Object.assign(drawing.canvas, { role: "img", ariaLabel: PICTURE_LABEL });
  const chart = h("canvas", { role: "img", "aria-label": CHART_LABEL });
  chart.style.height = `${CHART_HEIGHT}px`;
  const scores = h("dl");
  const problem = h("p", { class: "nn-problem" });
  const legend = h("div", { class: "nn-legend" });
  const picture = plane && h("div", { class: "nn-watched" }, drawing.canvas, legend);
  const side = h("div", {}, scores, chart, problem, note && h("p", { class: "nn-aside" }, String(note)));
  element.classList.add("nn-watch");
  /** @type {any} */
  let frame;
  const tables = asTables(() => [...(plane ? [pictureTable(scene, frame)] : []), lossTable(frame)]);
  fill(element, picture, side, tables.element);

  function draw() {
    if (!frame) return;
    const colours = theme();
    fill(
      scores,
      Object.entries(frame.scores).map(([name, value]) =>
        h("div", {}, h("dt", {}, name), h("dd", {}, String(value))),
      ),
    );
    setText(problem, String(frame.problem));
    tables.update();
    if (!side.clientWidth) return; // hidden, and it is drawn again when it shows
    if (plane && picture) {
      drawPicture(drawing, plane, frame, { width: picture.clientWidth, colours });
      const keys = Array.from(labels, (label, i) => h("span", {}, classKey(i, colours), String(label)));
      fill(legend, plane.manyClasses ? keys : [keys[0], h("i"), keys[1]]);
    }
    drawLosses(chart, frame, side.clientWidth, colours);
  }

  onRestyle(element, draw, signal);
  return (/** @type {any} */ next) => {
    frame = next;
    draw();
  };
}
