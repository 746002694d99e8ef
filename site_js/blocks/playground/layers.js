// The buttons above each hidden layer that change its size.

import { h, iconButton } from "../../dom.js";
import { textField } from "./fields.js";

const ROOM_FOR_A_ROW = 84;

/** @param {import("../playground.js").Parts} parts */
export function layerSteppers({ driver, fields, controls }) {
  const steppers = Array.from({ length: controls.hidden.most_layers }, (_, layer) => {
    const resize = (/** @type {object} */ how) =>
      driver.send({ action: "resize_layer", args: { layer, ...how } });
    const size = () => driver.scene.settings.hidden[layer];
    const count = textField({ inputmode: "numeric", "aria-label": `Neurons in layer ${layer + 1}` }, (to) =>
      resize({ to }),
    );
    const element = h(
      "div",
      {},
      fields.governed(
        ["hidden"],
        iconButton("minus", `Remove a neuron from layer ${layer + 1}`, () => resize({ by: -1 })),
        () => size() === 1,
      ),
      fields.governed(["hidden"], count.input),
      fields.governed(
        ["hidden"],
        iconButton("plus", `Add a neuron to layer ${layer + 1}`, () => resize({ by: 1 })),
        () => size() === controls.hidden.most_neurons,
      ),
    );
    return { element, count, size };
  });
  const element = h(
    "div",
    { class: "nn-steppers" },
    steppers.map((stepper) => stepper.element),
  );

  /**
   * @param {import("../../draw/network.js").Layout} layout
   * @param {number} width
   */
  const arrange = ({ columns }, width) => {
    element.hidden = columns.length === 2 || driver.scene.hidden.includes("hidden");
    element.classList.toggle("nn-stacked", (width - 80) / (columns.length - 1) < ROOM_FOR_A_ROW);
    steppers.forEach(({ element, count, size }, layer) => {
      element.hidden = !size();
      if (!size()) return;
      const [first] = columns[layer + 1];
      element.style.left = `${first.x + first.size / 2}px`;
      count.show(size());
    });
  };
  return { element, arrange };
}
