// The right column: the losses, and the large picture.

import { h, setText, uniqueId } from "../../dom.js";
import { theme } from "../../draw/canvas.js";
import { PlaneDrawing } from "../../draw/plane.js";
import { unpack } from "../../wire.js";
import { legend } from "./legend.js";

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
export function planeOf({ axes, points, view, sizes }) {
  const test = view.show_test_data ? unpack(points.test) : [];
  return { axes, train: unpack(points.train), test, manyClasses: sizes.at(-1) > 1 };
}

/**
 * The output as a drawing of its own, for a file or a pin.
 * @param {any} scene
 * @param {any} sent The picture.
 * @param {{width: number, colours: import("../../draw/canvas.js").Theme, scale: number}} look
 */
export function stillOf(scene, { picture, winners }, look) {
  const drawing = new PlaneDrawing();
  drawing.draw(planeOf(scene), unpack(picture), {
    ...look,
    discrete: scene.view.discretize,
    winners: winners && unpack(winners),
  });
  return drawing;
}

/**
 * @param {import("../playground.js").Parts} parts
 * @param {ReturnType<typeof import("./probe.js").probePanel>} probe
 * @param {() => any} previewed The feature that the reader is pointing at.
 */
export function outputPanel(parts, probe, previewed) {
  const { driver, fields, spec } = parts;
  const keys = legend(parts);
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
      onpointerdown: paint,
      onpointermove: paint,
      onclick: (/** @type {MouseEvent} */ event) =>
        (painting() && event.detail) ||
        probe.choose(
          event.detail
            ? drawing.placeOf(plane.axes, event)
            : plane.axes.map(({ low, high }) => (low + high) / 2),
          { from: picture, byKeyboard: !event.detail, paintAt: painting() ? paintAt : undefined },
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
    keys.element,
    h("div", { class: "nn-row" }, fields.checkbox("show_test_data"), fields.checkbox("discretize")),
  );

  /** @type {import("../../draw/plane.js").Plane} */
  let plane = planeOf(driver.scene);
  let width = 0;

  function painting() {
    const { data, hidden } = driver.scene;
    return (
      data.use === "painted" && keys.brush !== undefined && ![...hidden, ...spec.locked].includes("own_data")
    );
  }

  /** @type {number[][]} The part of a stroke that Python has yet to confirm. */
  let stroke = [];

  /** @param {PointerEvent} event */
  function paint(event) {
    if (event.buttons === 1) paintAt(drawing.placeOf(plane.axes, event));
  }

  /** @param {number[]} place */
  function paintAt(place) {
    if (!painting()) return;
    const places = (stroke = [...stroke, place]);
    const done = () => (stroke = stroke.filter((place) => !places.includes(place)));
    driver.send({ action: "paint", args: { places, brush: keys.brush }, key: "paint", done, failed: done });
  }

  function arrange() {
    keys.arrange();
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
    const neuron = frame.focus && scene.neuron_names[frame.focus[0]][frame.focus[1]];
    setText(
      showing,
      feature
        ? `Feature ${feature.label}`
        : (neuron ?? (painting() ? "drag to paint points" : "click a point to see its sums")),
    );
    picture.classList.toggle("nn-painting", painting());
    const winners = !feature && frame.winners ? unpack(frame.winners) : null;
    const look = { winners, width, colours: theme(), discrete: scene.view.discretize, marker: probe.place };
    drawing.draw(plane, unpack(feature?.picture ?? frame.picture), look);
  }

  return { element, arrange, draw };
}
