// The right column: the losses, and the large picture.

import { h, setText, uniqueId } from "../../dom.js";
import { theme } from "../../draw/canvas.js";
import { PlaneDrawing } from "../../draw/plane.js";
import { unpack } from "../../wire.js";
import { neuronName } from "./neuron.js";

const SCORES = {
  train_loss: "Training loss",
  train_accuracy: "Training accuracy",
  test_loss: "Test loss",
  test_accuracy: "Test accuracy",
};

/**
 * What `PlaneDrawing` needs of a scene.
 * @param {any} scene
 */
export function planeOf({ axes, points, view }) {
  return { axes, train: unpack(points.train), test: view.show_test_data ? unpack(points.test) : [] };
}

/**
 * @param {import("../playground.js").Parts} parts
 * @param {{place: number[] | undefined, choose: (place: number[]) => void}} probe
 * @param {() => any} previewed The feature that the reader is pointing at.
 */
export function outputPanel({ driver, fields }, probe, previewed) {
  const scores = Object.entries(SCORES).map(([name, label]) => {
    const output = h("output", { id: uniqueId(), "aria-live": "off" });
    return {
      name,
      output,
      element: h("div", { "data-name": name }, h("label", { for: output.id }, label), output),
    };
  });
  const drawing = new PlaneDrawing();
  const picture = h(
    "button",
    {
      type: "button",
      class: "nn-picture",
      "aria-label": "Work through one point of the output picture",
      // A click from the keyboard has no place, so it starts in the middle.
      onclick: (/** @type {MouseEvent} */ event) =>
        probe.choose(
          event.detail
            ? drawing.placeOf(plane.axes, event)
            : plane.axes.map(({ low, high }) => (low + high) / 2),
        ),
    },
    drawing.canvas,
  );
  const showing = h("span", { class: "nn-aside" });
  const element = h(
    "div",
    { class: "nn-output" },
    h("div", { class: "nn-heading" }, h("b", {}, "Output"), showing),
    h(
      "div",
      { class: "nn-scores" },
      scores.map((score) => score.element),
    ),
    picture,
    h(
      "div",
      { class: "nn-legend" },
      h("span", { class: "nn-negative" }, "−1"),
      h("i"),
      h("span", { class: "nn-positive" }, "+1"),
    ),
    h("div", { class: "nn-row" }, fields.checkbox("show_test_data"), fields.checkbox("discretize")),
  );

  /** @type {import("../../draw/plane.js").Plane} */
  let plane = planeOf(driver.scene);
  let width = 0;

  function arrange() {
    plane = planeOf(driver.scene);
    width = picture.clientWidth;
  }

  function draw() {
    const { frame, scene } = driver;
    for (const { name, output, element } of scores) {
      setText(output, frame.scores[name]);
      element.hidden = !frame.scores[name];
    }
    const feature = previewed();
    const neuron = frame.focus && neuronName(scene.sizes, frame.focus[0], frame.focus[1]);
    setText(showing, feature ? `Feature ${feature.label}` : (neuron ?? "click a point to see its sums"));
    const look = { width, colours: theme(), discrete: scene.view.discretize, marker: probe.place };
    drawing.draw(plane, unpack(feature?.picture ?? frame.picture), look);
  }

  return { element, arrange, draw };
}
