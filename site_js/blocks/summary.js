// Marks and evidence at a glance, for a tutor who walks past.

import { fill, h } from "../dom.js";
import { marksByPart, showMarks, verdictOn } from "../work/progress.js";
import { pinPicture } from "./question/pins.js";

/** @type {Record<string, string>} */
const SIGNS = { right: "✓", partly: "◐", wrong: "✗" };
const MOST_PICTURES = 4;

/**
 * @param {HTMLElement} element
 * @param {any} _
 * @param {import("../page.js").Page} page
 */
export function mount(element, _, page) {
  const body = h("div", { class: "nn-ui" });
  element.classList.add("nn-card", "nn-task");
  element.append(body);

  /** @param {any} spec */
  function tile(spec) {
    const work = page.store.entry(spec.id)?.work ?? {};
    const state = verdictOn(spec, work)?.state;
    /** @type {any[]} */
    const pins = Array.isArray(work.pins) ? work.pins : [];
    const pictures = pins.flatMap((pin) =>
      (pin.rows ?? []).map((/** @type {unknown} */ _, /** @type {number} */ row) => pinPicture(pin, row)),
    );
    const answer = spec.type === "number" && typeof work.answer === "string" && work.answer.trim();
    return h(
      "a",
      { href: `#nn-${spec.id}`, "data-state": state },
      h(
        "span",
        {},
        h("b", {}, SIGNS[state] ?? "○"),
        ` ${spec.label || spec.title}`,
        answer && [": ", h("b", {}, answer)],
      ),
      h("span", {}, pictures.slice(-MOST_PICTURES)),
    );
  }

  let shown = "-";
  function update() {
    const parts = marksByPart(page);
    const saves = parts.flatMap((part) => part.specs.map((spec) => page.store.entry(spec.id)?.saved));
    if (shown === (shown = saves.join())) return;
    const total = (/** @type {"earned" | "outOf"} */ name) =>
      showMarks(parts.reduce((sum, part) => sum + part[name], 0));
    fill(
      body,
      h("p", { class: "nn-total" }, `${total("earned")} of ${total("outOf")} marks`),
      parts.map(({ name, specs, earned, outOf }) =>
        h(
          "div",
          { class: "nn-part" },
          h("span", {}, h("b", {}, name), h("br"), `${showMarks(earned)} of ${showMarks(outOf)}`),
          h("div", {}, specs.map(tile)),
        ),
      ),
    );
  }
  page.store.addEventListener("change", update);
  update();
}
