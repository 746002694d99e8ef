// How to read the pictures, and what each control on screen does.

import { disclosure, fill, h } from "../../dom.js";

const PICTURES = [
  [
    "A small square",
    "What one neuron gives at every place on the plane. Select it for its weights and bias.",
  ],
  ["A link", "A weight: solid blue if positive, dashed orange if negative, and thicker if stronger."],
  ["The large picture", "The data, over what the network predicts. Select a place to see the arithmetic."],
  [
    "Loss",
    "How wrong the network is: on the points that it learns from, and on test points that it never sees.",
  ],
  ["Epoch", "One pass through all the training points. Step trains one more."],
  ["Reset", "Starts again from other random weights, on the same data."],
];

/** @param {import("../playground.js").Parts} parts */
export function helpPanel({ fields }) {
  const element = h("dl", { class: "nn-section nn-help", hidden: true });
  function arrange() {
    if (element.hidden) return;
    const entries = [...PICTURES, ...fields.explanations()];
    fill(
      element,
      entries.map(([term, meaning]) => h("div", {}, h("dt", {}, term), h("dd", {}, meaning))),
    );
  }
  return { element, opener: disclosure("Help", element, arrange), arrange };
}
