// A sweep's results as they come in: for each variant its share, its epochs and its boundaries, then all curves.

import { fill, h, setText } from "../../dom.js";
import { blank, theme } from "../../draw/canvas.js";
import { drawLossChart } from "../../draw/chart.js";
import { classColour, classKey } from "../../draw/classes.js";
import { pictureCanvas } from "../../draw/heatmap.js";
import { unpack } from "../../wire.js";

const CHART_HEIGHT = 190;
const STRIP_HEIGHT = 18;
const SIGNS = { reached: "✓", "not reached": "✗", diverged: "∞" };

/**
 * @param {any} plan See `ops.plan`.
 * @param {(row: any) => void} open
 */
export function sweepResults(plan, open) {
  const variants = plan.labels.map((/** @type {string} */ label) => {
    const [key, reached, note, epochs, range] = [
      h("span"),
      h("b"),
      h("span", { class: "nn-aside" }),
      h("b"),
      h("span", { class: "nn-aside" }),
    ];
    const share = h("div", { class: "nn-share" }, h("i"));
    const strip = h("canvas", { style: `height: ${STRIP_HEIGHT}px`, "aria-hidden": "true" });
    const runs = Array.from({ length: plan.pictured }, () =>
      h("button", { type: "button", disabled: true, "aria-label": "Unfinished run" }),
    );
    const element = h(
      "div",
      { class: "nn-variant", role: "group", "aria-label": label },
      h("b", {}, key, label),
      h("div", {}, reached, " reached the goal ", note, share),
      h("div", {}, "Median epochs ", epochs, " ", range, strip),
      h("div", { class: "nn-runs" }, runs),
    );
    return { element, key, reached, note, epochs, range, share, strip, runs };
  });
  const chart = h("canvas", {
    role: "img",
    "aria-label": "Test loss of each run, against epochs on a log scale",
    style: `height: ${CHART_HEIGHT}px`,
  });
  const element = h(
    "div",
    { class: "nn-results" },
    h("p", { class: "nn-aside" }, `${plan.shared}. Click a picture to replay its run.`),
    variants.map((/** @type {any} */ variant) => variant.element),
    chart,
  );
  /** @type {import("../../draw/canvas.js").Theme | undefined} */
  let drawnIn;

  /**
   * @param {any[]} rows
   * @param {any} summary
   */
  function draw(rows, summary) {
    const colours = theme();
    const restyled = drawnIn !== (drawnIn = colours);
    for (const row of rows) {
      const run = variants[row.variant].runs[row.run];
      if (run && (run.disabled || restyled)) drawRun(run, row, colours, open);
    }
    variants.forEach((/** @type {any} */ variant, /** @type {number} */ index) => {
      if (restyled) fill(variant.key, classKey(index, colours));
      const numbers = summary?.variants[index];
      if (!numbers) return;
      for (const name of ["reached", "epochs"]) setText(variant[name], numbers[name]);
      for (const name of ["note", "range"]) setText(variant[name], numbers[name] && `(${numbers[name]})`);
      const [low, high] = numbers.interval ?? [0, 0];
      variant.share.style.cssText = `--share: ${100 * numbers.share}%; --low: ${100 * low}%; --high: ${100 * high}%`;
      variant.share.firstChild.hidden = !numbers.interval;
    });

    const width = chart.clientWidth;
    const stripWidth = variants[0].strip.clientWidth;
    const across = (/** @type {number} */ epoch) =>
      5 + ((stripWidth - 10) * Math.log(epoch)) / Math.log(Math.max(2, plan.request.max_epochs));
    const strips = variants.map((/** @type {any} */ { strip }, /** @type {number} */ index) => {
      const context = blank(strip, stripWidth, STRIP_HEIGHT);
      Object.assign(context, { fillStyle: colours.line }).fillRect(0, 8, stripWidth, 2);
      return Object.assign(context, { fillStyle: classColour(index, colours), globalAlpha: 0.6 });
    });
    for (const row of rows)
      if (row.ending === "reached") strips[row.variant].fillRect(across(row.epoch) - 1, 2, 2, 14);

    const curves = rows
      .filter((row) => row.curve)
      .map((row) => {
        const values = unpack(row.curve);
        const points = Array.from({ length: values.length / 2 }, (_, i) => [
          values[2 * i],
          values[2 * i + 1],
        ]);
        return { points, colour: classColour(row.variant, colours), faint: true, mark: row.variant };
      });
    drawLossChart(chart, curves, {
      width,
      height: CHART_HEIGHT,
      colours,
      goal: plan.request.until,
      ceiling: 2,
      logUpTo: plan.request.max_epochs,
    });
  }

  return { element, draw };
}

/**
 * @param {HTMLButtonElement} run
 * @param {any} row
 * @param {import("../../draw/canvas.js").Theme} colours
 * @param {(row: any) => void} open
 */
function drawRun(run, row, colours, open) {
  const loss = row.test_loss === null ? "" : `, test loss ${row.test_loss.toFixed(3)}`;
  const title = `Run ${row.run + 1}: ${row.ending} at epoch ${row.epoch}${loss}`;
  Object.assign(run, { disabled: false, title, ariaLabel: title, onclick: () => open(row) });
  run.dataset.ending = row.ending;
  const sign = SIGNS[/** @type {keyof typeof SIGNS} */ (row.ending)];
  const picture = row.picture ? pictureCanvas(row, colours) : h("canvas");
  fill(run, picture, row.ending === "reached" ? `${sign}${row.epoch}` : sign);
}
