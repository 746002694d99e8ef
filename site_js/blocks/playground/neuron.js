// A small form with one neuron's weights and bias, to read or to set by hand.

import { fill, h, iconButton } from "../../dom.js";
import { unpack } from "../../wire.js";
import { textField } from "./fields.js";

/** @param {number} value */
export function showWeight(value) {
  return String(Number(value.toPrecision(4))).replace("-", "−");
}

/**
 * @param {import("../playground.js").Parts} parts
 * @param {(focus: number[] | null) => void} enlarge Keeps a neuron in the large picture.
 */
export function neuronEditor({ driver, spec, signal }, enlarge) {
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

  function hide() {
    if (element.hidden) return;
    element.hidden = true;
    enlarge(null);
  }

  function close() {
    hide();
    const neurons = [...(element.parentElement?.querySelectorAll("button") ?? [])];
    neurons.find((neuron) => neuron.ariaLabel === element.ariaLabel)?.focus({ preventScroll: true });
  }
  const closeIfOutside = (/** @type {Event} */ event) => event.composedPath().includes(element) || hide();
  document.addEventListener("click", closeIfOutside, { signal, capture: true });

  /**
   * @param {number} layer
   * @param {number} neuron
   * @param {number} from The input whose weight gets the cursor.
   * @param {import("../../draw/network.js").Box} box
   */
  function open(layer, neuron, from, { x, y }) {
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
    const box = h("input", {
      type: "checkbox",
      onchange: () => enlarge(box.checked ? [layer, neuron] : null),
    });
    element.ariaLabel = driver.scene.neuron_names[layer][neuron];
    fill(
      element,
      h("div", { class: "nn-heading" }, h("b", {}, element.ariaLabel), iconButton("close", "Close", close)),
      h(
        "div",
        { class: "nn-weights" },
        rows.map(({ input }, i) => h("label", {}, labels[i], input)),
      ),
      h("label", { class: "nn-checkbox" }, box, "Show it in the large picture"),
    );
    element.style.cssText = `--x: ${x}px; --y: ${y}px`;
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
    if (shape !== before) hide();
  }

  function draw() {
    if (element.hidden) return;
    const parameters = unpack(driver.frame.run.parameters);
    for (const { index, show } of rows) show(showWeight(parameters[index]));
  }

  return { element, open, arrange, draw };
}
