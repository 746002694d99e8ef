// The left column: which points, how noisy, and how many are trained on.

import { button, h } from "../../dom.js";
import { blank, sharpness, theme } from "../../draw/canvas.js";
import { signedColour } from "../../draw/heatmap.js";
import { unpack } from "../../wire.js";

const SIDE = 44;

/**
 * @param {import("../playground.js").Parts} parts
 * @param {HTMLElement} ownData The button that opens that panel.
 */
export function dataPanel({ driver, fields, controls, change }, ownData) {
  const choices = Object.entries(controls.dataset.choices).map(([name, label]) => {
    const { regression, points } = controls.dataset.samples[name];
    const canvas = h("canvas");
    const title = `${label}${regression ? " (regression)" : ""}`;
    const element = h(
      "button",
      { type: "button", "aria-label": title, title, onclick: () => change("dataset", name) },
      canvas,
    );
    return { name, regression, points, canvas, element };
  });
  const chosen = h("span", { class: "nn-aside" });
  const datasets = h(
    "div",
    { class: "nn-datasets", role: "group", "aria-label": "Dataset" },
    choices.map((choice) => choice.element),
  );
  const settings = h(
    "div",
    { class: "nn-data-settings" },
    fields.slider("train_percent", "%"),
    fields.slider("noise", "", (scene) => !!scene.data.use),
    fields.slider("batch_size"),
    h(
      "div",
      { class: "nn-seed" },
      fields.typed("seed"),
      fields.governed(
        ["regenerate"],
        button("New data", () => driver.send({ action: "regenerate" })),
      ),
    ),
    fields.checkbox("init_zero"),
  );
  const element = h(
    "div",
    { class: "nn-data" },
    h("div", { class: "nn-heading" }, h("b", {}, "Data"), chosen),
    fields.governed(["dataset"], datasets),
    ownData,
    settings,
  );

  let drawnAs = "";
  const arrange = () => {
    const {
      settings: { dataset },
      hidden,
      regression,
      data_name,
    } = driver.scene;
    chosen.textContent = chosen.title = data_name || controls.dataset.choices[dataset];
    for (const choice of choices) {
      choice.element.ariaPressed = String(choice.name === dataset && !data_name);
      choice.element.hidden =
        (hidden.includes("problem") && choice.regression !== regression) ||
        (hidden.includes("regression_datasets") && choice.regression);
    }
    const look = `${theme().paper} ${sharpness(element)}`;
    if (drawnAs !== look) choices.forEach(({ canvas, points }) => drawSample(canvas, unpack(points)));
    drawnAs = look;
    const controlsShown = element.querySelectorAll(
      ":is(.nn-datasets, .nn-field, .nn-checkbox, .nn-button):not([hidden])",
    );
    element.hidden = !controlsShown.length;
  };
  return { element, arrange };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {ArrayLike<number>} points
 */
function drawSample(canvas, points) {
  const context = blank(canvas, SIDE, SIDE);
  const colours = theme();
  for (let i = 0; i < points.length; i += 3) {
    context.fillStyle = signedColour(points[i + 2] / 127, colours);
    context.fillRect(SIDE * (0.5 + points[i] / 254) - 1, SIDE * (0.5 - points[i + 1] / 254) - 1, 2.2, 2.2);
  }
}
