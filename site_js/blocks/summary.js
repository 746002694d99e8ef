// Marks and evidence at a glance, for a tutor who walks past.

import { fill, h } from "../dom.js";
import { marksByPart, showMarks, showTotal, verdictOn } from "../work/progress.js";
import { pinPicture } from "./question/pins.js";

/** @type {Record<string, string[]>} */
const SIGNS = { right: ["✓", "Right"], partly: ["◐", "Partly right"], wrong: ["✗", "Not right yet"] };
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
    const [sign, meaning] = SIGNS[state] ?? ["○", "To do"];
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
        h("b", { role: "img", "aria-label": meaning }, sign),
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
    fill(
      body,
      h("p", { class: "nn-total" }, showTotal(parts)),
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
