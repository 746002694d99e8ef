// For data of one's own: the baseline to beat, and which classes are taken for which.

import { fill, h, scrollable } from "../../dom.js";

const REFRESH_MS = 400;

/** @param {import("../playground.js").Parts} parts */
export function confusionPanel({ driver }) {
  const baseline = h("p");
  const table = h("table", { class: "nn-table nn-confusion" });
  const scroller = scrollable({ "aria-label": "Confusion matrix" }, table);
  const element = h("div", { class: "nn-section" }, baseline, scroller);
  const stale = driver.whenChanged(REFRESH_MS);

  function arrange() {
    baseline.textContent = driver.scene.baseline;
    element.hidden = !driver.scene.baseline;
  }

  function draw() {
    /** @type {number[][] | null} */
    const counts = driver.frame.confusion;
    scroller.hidden = !counts;
    if (!counts || !stale()) return;
    /** @type {string[]} */
    const names = driver.scene.legend;
    const rows = counts.map((row, actual) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, names[actual]),
        row.map((count, predicted) =>
          h("td", { class: count > 0 && (actual === predicted ? "nn-hit" : "nn-miss") }, String(count)),
        ),
      ),
    );
    const head = h(
      "tr",
      {},
      h("th", {}, "Test rows: actual ↓, predicted →"),
      names.map((name) => h("th", { scope: "col" }, name)),
    );
    fill(table, h("thead", {}, head), h("tbody", {}, rows));
  }

  return { element, arrange, draw };
}
