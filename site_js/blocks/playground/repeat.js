// "Repeat this": a sweep of what is on screen, below the playground.

import { button, h } from "../../dom.js";

/** @param {import("../playground.js").Parts} parts */
export function repeatPanel({ fields, spec, page }) {
  const element = h("div", { class: "nn-section", hidden: true });
  async function toggle() {
    const { sweepPanel } = await import("../sweep/panel.js");
    if (!element.hasChildNodes()) {
      const panel = sweepPanel(page, () => page.blocks.get(spec.id), {});
      panel.form.write(page.data.sweep_form.defaults);
      element.append(panel.element);
    }
    element.hidden = !element.hidden;
    opener.ariaExpanded = String(!element.hidden);
    element.scrollIntoView({ block: "nearest" });
  }
  const title = "Train these settings many times, to see how much is luck";
  const opener = fields.governed(
    ["repeat"],
    button("Repeat this", toggle, { title, "aria-expanded": "false" }),
  );
  return { element, opener };
}
