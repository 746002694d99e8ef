// What `watch` shows in a cell: the playground's picture and loss chart, for a student's own model.

import { fill, h, setText } from "../dom.js";
import { unpack } from "../wire.js";
import { LIGHT, onRestyle, theme } from "./canvas.js";
import { drawLossChart } from "./chart.js";
import { classKey } from "./classes.js";
import { PlaneDrawing } from "./plane.js";

const CHART_HEIGHT = 190;
const PICTURE_LABEL = "The model's output behind the data's points";
const CHART_LABEL = "Chart of the loss so far";
const FEW_POINTS = 40;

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
  const losses = unpack(frame.losses);
  const points = Array.from({ length: losses.length / 2 }, (_, i) => [losses[2 * i], losses[2 * i + 1]]);
  drawLossChart(canvas, [{ points, colour: colours.ink }], { width, height: CHART_HEIGHT, colours });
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
  const scores = Object.entries(frame.scores).map(([name, value]) => `${name}: ${value}.`);
  return h(
    "div",
    {},
    plane && h("img", { src: drawing.canvas.toDataURL(), width: 260, alt: PICTURE_LABEL, style }),
    h("img", { src: chart.toDataURL(), width: 380, alt: CHART_LABEL, style }),
    h("p", { class: "nn-aside" }, [...scores, frame.problem, watch.note].join(" ")),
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
  fill(element, picture, side);

  /** @type {any} */
  let frame;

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
