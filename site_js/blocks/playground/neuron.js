// A small form with one neuron's weights and bias, to read or to set by hand.

import { fill, h, iconButton } from "../../dom.js";
import { unpack } from "../../wire.js";
import { textField } from "./fields.js";

/** @param {number} value */
export function showWeight(value) {
  return String(Number(value.toPrecision(4))).replace("-", "−");
}

/**
 * @param {any} scene
 * @param {number} layer
 * @param {number} neuron
 */
export function neuronName({ sizes, legend }, layer, neuron) {
  if (layer < sizes.length - 2) return `Neuron ${neuron + 1} of layer ${layer + 1}`;
  return sizes.at(-1) === 1 ? "Output neuron" : `Output for ${legend[neuron]}`;
}

/** @param {import("../playground.js").Parts} parts */
export function neuronEditor({ driver, spec, signal }) {
  const element = h("div", {
    class: "nn-neuron",
    role: "dialog",
    hidden: true,
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close(),
  });
  /** @type {ReturnType<typeof import("../../draw/network.js").linksOf>} */
  let wiring = [];
  let shape = "";
  /** @type {({index: number} & ReturnType<typeof textField>)[]} */
  let rows = [];

  function close() {
    element.hidden = true;
    const neurons = [...(element.parentElement?.querySelectorAll("button") ?? [])];
    neurons.find((neuron) => neuron.ariaLabel === element.ariaLabel)?.focus({ preventScroll: true });
  }
  const closeIfOutside = (/** @type {Event} */ event) =>
    (element.hidden ||= !event.composedPath().includes(element));
  document.addEventListener("click", closeIfOutside, { signal, capture: true });

  /**
   * @param {number} layer
   * @param {number} neuron
   * @param {number} from The input whose weight gets the cursor.
   * @param {number} x
   */
  function open(layer, neuron, from, x) {
    const { input_names: names, hidden } = driver.scene;
    const weights = wiring[layer].links.filter((link) => link.to === neuron);
    const labels = [
      ...weights.map((link) => `Weight from ${layer ? `neuron ${link.from + 1}` : names[link.from]}`),
      "Bias",
    ];
    rows = [...weights.map((link) => link.index), wiring[layer].firstBias + neuron].map((index) => {
      const readonly = hidden.includes("weights") || spec.locked.includes("weights");
      const commit = (/** @type {string} */ text) =>
        driver.send({ action: "set_parameter", args: { index, text }, key: `parameter ${index}` });
      return { index, ...textField({ readonly }, commit) };
    });
    element.ariaLabel = neuronName(driver.scene, layer, neuron);
    fill(
      element,
      h("div", { class: "nn-heading" }, h("b", {}, element.ariaLabel), iconButton("close", "Close", close)),
      h(
        "div",
        {},
        rows.map(({ input }, i) => h("label", {}, labels[i], input)),
      ),
    );
    element.style.setProperty("--x", `${x}px`);
    element.hidden = false;
    draw();
    rows[from].input.focus();
    rows[from].input.select();
  }

  /** @param {typeof wiring} next */
  function arrange(next) {
    wiring = next;
    const { sizes, input_names } = driver.scene;
    const before = shape;
    shape = String([sizes, input_names]);
    element.hidden ||= shape !== before;
  }

  function draw() {
    if (element.hidden) return;
    const parameters = unpack(driver.frame.run.parameters);
    for (const { index, show } of rows) show(showWeight(parameters[index]));
  }

  return { element, open, arrange, draw };
}
