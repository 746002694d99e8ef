// Loss against epoch. It is redrawn every frame, so it uses a canvas.

import { blank, tickLabel, ticks } from "./canvas.js";
import { traceClass } from "./classes.js";

/** @typedef {{points: number[][], colour: string, dashed?: boolean, faint?: boolean, mark?: number}} Curve `mark` is the class whose shape ends it. */

const MARGIN = { left: 46, right: 12, top: 8, bottom: 20 };

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Curve[]} curves
 * @param {{width: number, height: number, colours: import("./canvas.js").Theme, epoch?: number, goal?: number | null, ceiling?: number, logUpTo?: number}} look
 */
export function drawLossChart(
  canvas,
  curves,
  { width, height, colours, epoch, goal, ceiling = Infinity, logUpTo },
) {
  const context = blank(canvas, width, height);
  let [last, highest] = [Math.max(10, logUpTo ?? 0), goal ? 1.5 * goal : 1e-9];
  for (const [at, loss] of curves.flatMap((curve) => curve.points)) {
    last = Math.max(last, at);
    highest = Math.max(highest, Math.min(loss, ceiling) * 1.05);
  }
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const stretch = logUpTo ? (/** @type {number} */ at) => Math.log(Math.max(1, at)) : Number;
  const x = (/** @type {number} */ at) => MARGIN.left + ((right - MARGIN.left) * stretch(at)) / stretch(last);
  const y = (/** @type {number} */ loss) => bottom - (bottom - MARGIN.top) * Math.min(1, loss / highest);
  /**
   * @param {number[][]} points
   * @param {string} strokeStyle
   * @param {number[]} [dashes]
   */
  const line = (points, strokeStyle, lineWidth = 1, dashes = []) => {
    Object.assign(context, { strokeStyle, lineWidth }).setLineDash(dashes);
    context.beginPath();
    for (const [at, loss] of points) context.lineTo(x(at), y(loss));
    context.stroke();
  };
  const level = (/** @type {number} */ loss) => [0, last].map((at) => [at, loss]);

  Object.assign(context, { fillStyle: colours.faint, textAlign: "right", textBaseline: "middle" });
  for (const loss of ticks(0, highest, height / 32)) {
    line(level(loss), colours.line);
    context.fillText(tickLabel(loss), MARGIN.left - 5, y(loss), MARGIN.left - 18);
  }
  context.fillText("epoch", width, bottom + 12);
  context.textAlign = "center";
  const powers = Array.from({ length: 1 + Math.log10(last) }, (_, power) => 10 ** power);
  for (const at of logUpTo ? powers : ticks(0, last, Math.min(10, width / 70))) {
    if (x(at) < width - 52) context.fillText(tickLabel(at), x(at), bottom + 12);
  }
  context.save();
  context.rotate(-Math.PI / 2);
  context.fillText("loss", -(MARGIN.top + bottom) / 2, 6);
  context.restore();

  for (const { points, colour, dashed, faint } of curves) {
    context.globalAlpha = faint ? 0.45 : 1;
    line(points, colour, faint ? 1 : 1.75, dashed ? [5, 3] : []);
  }
  context.globalAlpha = 1;
  for (const { points, colour, mark } of curves) {
    const end = points.at(-1);
    if (mark === undefined || !end) continue;
    traceClass(context, x(end[0]), y(end[1]), 3, mark);
    Object.assign(context, { fillStyle: colour }).fill();
  }
  if (goal && goal < highest) line(level(goal), colours.ink, 1, [2, 3]);
  if (epoch !== undefined)
    line(
      [0, highest].map((loss) => [epoch, loss]),
      colours.blue,
      1.5,
    );
}
