// The loss chart, the slider that goes back through the run, and when to stop.

import { h } from "../../dom.js";
import { theme } from "../../draw/canvas.js";
import { drawLossChart } from "../../draw/chart.js";
import { unpack } from "../../wire.js";

/** @param {import("../playground.js").Parts} parts */
export function historyPanel({ driver, fields }) {
  const canvas = h("canvas", {
    role: "img",
    "aria-label": "Chart of both losses so far",
  });
  const slider = h("input", {
    type: "range",
    "aria-label": "Go back through the run",
    oninput: () => {
      driver.setPlaying(false);
      driver.send({ action: "seek", args: { epoch: Number(slider.value) }, key: "seek" });
    },
  });
  const stops = h("div", { class: "nn-stops" }, fields.typed("stop_epoch"), fields.typed("stop_loss"));
  const element = h(
    "div",
    { class: "nn-history" },
    h("div", { class: "nn-chart" }, canvas, fields.governed(["history"], h("div", {}, slider))),
    fields.governed(["play"], stops),
  );
  let [width, height] = [0, 0];
  const measure = () => ([width, height] = [canvas.clientWidth, canvas.clientHeight]);
  // Its height also follows the panels beside it.
  new ResizeObserver(() => {
    measure();
    draw();
  }).observe(canvas);

  function draw() {
    if (!width) return;
    const { run, losses, kept } = driver.frame;
    const rows = unpack(run.losses);
    const [last, stride] = kept;
    const colours = theme();
    const curves = [colours.faint, colours.ink].map((colour, which) => {
      const points = Array.from({ length: rows.length / 3 }, (_, i) => [
        rows[3 * i],
        rows[3 * i + 1 + which],
      ]);
      if (run.epoch === last) points.push([last, losses[which]]);
      return { points, colour, dashed: which === 0 };
    });
    const epoch = run.epoch < last ? run.epoch : undefined;
    drawLossChart(canvas, curves, {
      width,
      height,
      colours,
      epoch,
      goal: driver.scene.view.stop_loss,
    });

    slider.ariaValueText = driver.playing ? "Training" : `Epoch ${driver.frame.epoch}`;
    if (slider.matches(":active")) return;
    const max = Math.max(10, Math.ceil(last / stride) * stride);
    Object.assign(slider, {
      max,
      step: stride,
      value: run.epoch === last ? Math.ceil(last / stride) * stride : run.epoch,
    });
  }

  function arrange() {
    element.hidden = ["play", "step"].every((name) => driver.scene.hidden.includes(name));
    measure();
  }

  return { element, arrange, draw };
}
