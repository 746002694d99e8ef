// A model with no hidden layer, written out with its live weights.

import { fill, h } from "../../dom.js";

/** @param {import("../playground.js").Parts} parts */
export function formulaPanel({ driver, spec }) {
  const element = h("div", { class: "nn-formula", hidden: true });
  let drawn = "";

  function draw() {
    const formula = spec.formula && driver.frame.formula;
    element.hidden = !formula;
    if (!formula || drawn === formula.sum) return;
    drawn = formula.sum;
    const { activation, weights, inputs, bias, sum } = formula;
    const vector = (/** @type {string[]} */ items, direction = "row") =>
      h(
        "span",
        { class: "nn-vector", style: `flex-direction: ${direction}` },
        items.map((item) => h("span", {}, item)),
      );
    fill(
      element,
      h("span", {}, `ŷ = ${activation}(`, vector(inputs), vector(weights, "column"), `${bias})`),
      h("span", {}, `= ${activation}(${sum})`),
    );
  }

  return { element, draw };
}
