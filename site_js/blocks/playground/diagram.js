// The middle: the network's picture, with a real button over each feature and neuron.

import { fill, h, iconButton, setText } from "../../dom.js";
import { pointerOn, theme } from "../../draw/canvas.js";
import { paintShades } from "../../draw/heatmap.js";
import {
  LABEL_WIDTH,
  curveOf,
  drawNetwork,
  hasHiddenLinks,
  layOut,
  linksOf,
  visibleLinks,
} from "../../draw/network.js";
import { unpack } from "../../wire.js";
import { layerSteppers } from "./layers.js";
import { neuronEditor, showWeight } from "./neuron.js";

/** @typedef {import("../../draw/network.js").Box} Box */

const NARROWEST_COLUMN = 26;

/** @param {import("../playground.js").Parts} parts */
export function diagram(parts) {
  const { driver, fields, spec, preview } = parts;
  const canvas = h("canvas", { "aria-hidden": "true" });
  const thumbnails = h("canvas");
  const features = h("div", { role: "group", "aria-label": "Features", onkeydown: moveFocus });
  const neurons = h("div", { role: "group", "aria-label": "Neurons", onkeydown: moveFocus });
  const tip = h("div", { class: "nn-tip", hidden: true });
  const editor = neuronEditor(parts, (focus) => focus === enlarged || look((enlarged = focus)));
  const stage = h("div", { class: "nn-stage" }, canvas, features, neurons, tip);
  const steppers = layerSteppers(parts);
  const depth = h("span", { class: "nn-aside" });
  const addLayers = (/** @type {number} */ count) => () =>
    driver.send({ action: "add_layers", args: { count } });
  const layers = () => driver.scene.settings.hidden.length;
  const crowdNote = h(
    "p",
    { class: "nn-aside" },
    "Only the strongest links are drawn. Select a neuron to read all of its weights.",
  );
  const element = h(
    "div",
    { class: "nn-network" },
    h(
      "div",
      { class: "nn-heading" },
      h("b", {}, "Network"),
      depth,
      fields.governed(
        ["layers"],
        iconButton("minus", "Remove a hidden layer", addLayers(-1)),
        () => layers() === 0,
      ),
      fields.governed(
        ["layers"],
        iconButton("plus", "Add a hidden layer", addLayers(1)),
        () => layers() === parts.controls.hidden.most_layers,
      ),
    ),
    h("div", { class: "nn-scroller" }, steppers.element, stage),
    crowdNote,
    editor.element,
  );

  let width = 0;
  /** @type {import("../../draw/network.js").Layout} */
  let layout = { columns: [], inputs: [], height: 0 };
  let wiring = linksOf([0, 1]);
  /** @type {import("../../draw/network.js").Link[]} */
  let links = [];
  /** @type {(() => string) | undefined} */
  let tipText;
  /** @type {number[] | null} The neuron that stays in the large picture when none is pointed at. */
  let enlarged = null;
  let laidOutFor = "";

  const parameters = () => unpack(driver.frame.run.parameters);
  const look = (/** @type {number[] | null} */ focus) =>
    driver.send({ action: "look", args: { focus, fine: false }, key: "look" });

  /**
   * @param {(() => string) | undefined} text
   * @param {number} x
   * @param {number} y
   */
  function showTip(text, x = 0, y = 0) {
    tipText = text;
    tip.hidden = !text;
    tip.textContent = text?.() ?? "";
    tip.style.cssText = `left: ${Math.min(Math.max(x, 50), width - 50)}px; top: ${y < 30 ? y + 70 : y}px`;
  }

  /** @param {MouseEvent} event */
  function linkAt(event) {
    const [x, y] = pointerOn(canvas, canvas.width, event);
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.setLineDash([]);
    for (const reach of [3, 12]) {
      context.lineWidth = reach;
      const under = links.findLast((link) => context.isPointInStroke(curveOf(layout, link), x, y));
      if (under) return under;
    }
  }
  canvas.onpointermove = (event) => {
    const link = linkAt(event);
    const [x, y] = pointerOn(canvas, width, event);
    canvas.style.cursor = link ? "pointer" : "";
    showTip(link && (() => `weight ${showWeight(parameters()[link.index])}`), x, y - 6);
  };
  canvas.onpointerleave = () => showTip(undefined);
  canvas.onclick = (event) => {
    const link = linkAt(event);
    if (link) editor.open(link.layer, link.to, link.from, layout.columns[link.layer + 1][link.to]);
  };

  /**
   * @param {Box} box
   * @param {Record<string, unknown>} properties
   * @param {() => void} enter
   * @param {() => void} leave
   */
  function node({ x, y, size }, properties, enter, leave) {
    const style = `left: ${x}px; top: ${y}px; width: ${size}px; height: ${size}px`;
    const onfocus = () => made.matches(":focus-visible") && enter();
    const made = h("button", {
      type: "button",
      class: "nn-node",
      style,
      onpointerenter: enter,
      onfocus,
      onpointerleave: leave,
      onblur: leave,
      ...properties,
    });
    return made;
  }

  /**
   * @param {any} input
   * @param {Box} box
   */
  function featureButton(input, box) {
    const fixed =
      !input.name ||
      [...driver.scene.hidden, ...spec.locked].some((name) => name === "features" || name === input.name);
    const toggle = () => fixed || driver.send({ action: "toggle_feature", args: { name: input.name } });
    const properties = {
      "aria-label": `Feature ${input.label}`,
      title: input.label,
      "aria-pressed": String(input.on),
      "aria-disabled": fixed && "true",
      onclick: toggle,
    };
    const made = node(
      box,
      properties,
      () => preview(input),
      () => preview(undefined),
    );
    fill(
      made,
      paintShades(h("canvas"), unpack(input.picture), theme(), driver.scene.view.discretize),
      h("span", {}, input.label),
    );
    return made;
  }

  /**
   * @param {Box} box
   * @param {number} layer
   * @param {number} neuron
   */
  function neuronButton(box, layer, neuron) {
    const enter = () => {
      look([layer, neuron]);
      showTip(
        () => `bias ${showWeight(parameters()[wiring[layer].firstBias + neuron])}`,
        box.x + box.size / 2,
        box.y,
      );
    };
    const leave = () => {
      if (tipText) look(enlarged);
      showTip(undefined);
    };
    const properties = {
      "aria-label": driver.scene.neuron_names[layer][neuron],
      tabindex: neuron > 0 && -1,
      onclick: () => editor.open(layer, neuron, 0, box),
    };
    const made = node(box, properties, enter, leave);
    const { sizes, legend } = driver.scene;
    if (layer === sizes.length - 2 && sizes.at(-1) > 1)
      made.append(h("span", { class: "nn-class" }, legend[neuron]));
    return made;
  }

  /**
   * A layer is one stop for Tab, and the arrow keys move within it.
   * @param {KeyboardEvent} event
   */
  function moveFocus(event) {
    const from = /** @type {HTMLElement} */ (event.target);
    const to = { ArrowDown: from.nextElementSibling, ArrowUp: from.previousElementSibling }[event.key];
    if (!(to instanceof HTMLElement)) return;
    event.preventDefault();
    to.focus();
  }

  function arrange() {
    const { sizes, hidden } = driver.scene;
    const inputs = driver.scene.inputs.filter(
      (/** @type {any} */ input) => input.on || !(hidden.includes("features") || hidden.includes(input.name)),
    );
    const room = element.clientWidth;
    const margins = {
      left: driver.scene.is_table ? Math.min(130, room / 4) : LABEL_WIDTH,
      right: sizes.at(-1) > 1 ? Math.min(80, room / 6) : 8,
    };
    width = Math.max(room, margins.left + margins.right - 8 + sizes.length * NARROWEST_COLUMN);
    const tallest = parseFloat(getComputedStyle(element).getPropertyValue("--tallest"));
    const inputsOn = inputs.map((/** @type {any} */ input) => input.on);
    // A large network has hundreds of buttons, and most changes leave them as they are.
    const shape = JSON.stringify([
      inputsOn,
      sizes,
      width,
      margins,
      tallest,
      driver.scene.neuron_names.at(-1),
    ]);
    if (shape !== laidOutFor) {
      laidOutFor = shape;
      layout = layOut(inputsOn, sizes, { width, tallest, ...margins });
      wiring = linksOf(sizes, layout.columns[0].length);
      const labels = `--left: ${margins.left - 6}px; --right: ${margins.right - 6}px`;
      stage.style.cssText = `width: ${width}px; height: ${layout.height}px; ${labels}`;
      const columns = layout.columns.slice(1);
      refill(
        neurons,
        columns.flatMap((column, layer) => column.map((box, neuron) => neuronButton(box, layer, neuron))),
      );
    }
    refill(
      features,
      inputs.map((/** @type {any} */ input, /** @type {number} */ i) =>
        featureButton(input, layout.inputs[i]),
      ),
    );
    depth.textContent = `${layers() || "no"} hidden layer${layers() === 1 ? "" : "s"}`;
    crowdNote.hidden = !hasHiddenLinks(wiring);
    steppers.arrange(layout, width);
    editor.arrange(wiring);
  }

  function draw() {
    const { frame, scene } = driver;
    const colours = theme();
    const count = layout.columns.slice(1).flat().length;
    links = visibleLinks(wiring, parameters(), frame.focus);
    paintShades(thumbnails, unpack(frame.thumbnails), colours, scene.view.discretize, count);
    drawNetwork(
      canvas,
      layout,
      { links, parameters: parameters(), thumbnails, focus: frame.focus },
      { width, colours },
    );
    if (tipText) setText(tip, tipText());
    editor.draw();
  }

  return { element, arrange, draw };
}

/**
 * The focus stays with the button in the same place.
 * @param {HTMLElement} group
 * @param {HTMLElement[]} buttons
 */
function refill(group, buttons) {
  const focused = [...group.children].findIndex((child) => child === document.activeElement);
  fill(group, buttons);
  buttons[focused]?.focus({ preventScroll: true });
}
