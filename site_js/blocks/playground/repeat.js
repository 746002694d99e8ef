// "Repeat this": a sweep of what is on screen, below the playground.

import { disclosure, h } from "../../dom.js";

/** @param {import("../playground.js").Parts} parts */
export function repeatPanel({ fields, spec, page }) {
  const purpose = h("p", { class: "nn-aside" }, "Train these settings many times, to see how much is luck.");
  const element = h("div", { class: "nn-section", hidden: true }, purpose);
  async function fillIn() {
    const { sweepPanel } = await import("../sweep/panel.js");
    if (purpose.nextSibling) return;
    const panel = sweepPanel(page, () => page.blocks.get(spec.id), {});
    panel.form.write(page.data.sweep_form.defaults);
    element.append(panel.element);
  }
  const opener = fields.governed(["repeat"], disclosure("Repeat this", element, fillIn));
  return { element, opener };
}
