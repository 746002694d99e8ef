// Below the large picture: what its colours mean, which columns it shows, and the brushes for painting.

import { button, fill, h, labelled } from "../../dom.js";
import { theme } from "../../draw/canvas.js";
import { classKey } from "../../draw/classes.js";

/** @param {import("../playground.js").Parts} parts */
export function legend({ driver, fields, controls, redraw }) {
  const keys = h("div", { class: "nn-legend" });
  const slice = () =>
    driver.send({ action: "slice_through", args: { names: axes.map((axis) => axis.value) }, key: "slice" });
  const axes = [0, 1].map(() => h("select", { onchange: slice }));
  const slicer = h(
    "div",
    { class: "nn-slicer" },
    ["Across", "Up"].map((name, i) => labelled(name, axes[i])),
  );
  const caption = h("p", { class: "nn-aside" });

  const brushes = [...controls.painted_classes.keys(), "erase", undefined].map((brush) => {
    const element = button("", () => {
      panel.brush = brush;
      arrange();
      redraw();
    });
    return { brush, element };
  });
  const clear = button(
    "Clear",
    () =>
      confirm("Remove all the painted points?") &&
      driver.send({ action: "paint", args: { places: [], brush: "clear" } }),
  );
  const palette = h(
    "div",
    { class: "nn-row nn-brushes", role: "group", "aria-label": "Brush" },
    brushes.map(({ element }) => element),
    clear,
  );
  const element = h("div", {}, keys, slicer, caption, fields.governed(["own_data"], h("div", {}, palette)));

  function arrange() {
    const { legend: names, sizes, is_table, input_names, data } = driver.scene;
    const colours = theme();
    const entries = names.map((/** @type {string} */ name, /** @type {number} */ i) =>
      h("span", {}, classKey(i, colours), name),
    );
    fill(keys, sizes.at(-1) > 1 ? entries : [entries[0], h("i"), entries[1]]);

    slicer.hidden = !is_table || input_names.length < 3;
    axes.forEach((select, i) => {
      fill(
        select,
        !slicer.hidden && input_names.map((/** @type {string} */ name) => h("option", { value: name }, name)),
      );
      select.value = driver.scene.axes[i].label;
    });
    caption.textContent = driver.scene.caption;

    palette.hidden = data.use !== "painted";
    for (const { brush, element } of brushes) {
      const isClass = typeof brush === "number";
      fill(
        element,
        isClass ? [classKey(brush, colours), controls.painted_classes[brush]] : brush ? "Erase" : "Probe",
      );
      element.ariaPressed = String(brush === panel.brush);
    }
  }

  const panel = { element, arrange, brush: /** @type {number | string | undefined} */ (0) };
  return panel;
}
