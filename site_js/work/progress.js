// Marks so far, by part.

import { fill, h } from "../dom.js";

/** @param {number} marks */
export function showMarks(marks) {
  return String(Number(marks.toFixed(2)));
}

/**
 * The stored verdict on a block, unless its check has changed since.
 * @param {any} spec
 * @param {any} work
 */
export function verdictOn(spec, work) {
  return work?.verdict?.version === spec.version ? work.verdict : undefined;
}

/**
 * @param {import("../page.js").Page} page
 * @returns {{name: string, specs: any[], earned: number, outOf: number}[]}
 */
export function marksByPart({ data, store }) {
  const marked = data.blocks.filter((/** @type {any} */ spec) => spec.automatic && spec.marks);
  return [...new Set(marked.map((/** @type {any} */ spec) => spec.part))].map((name) => {
    const specs = marked.filter((/** @type {any} */ spec) => spec.part === name);
    let [earned, outOf] = [0, 0];
    for (const spec of specs) {
      earned += Number(verdictOn(spec, store.entry(spec.id)?.work)?.marks) || 0;
      outOf += spec.marks;
    }
    return { name: name || "Start", specs, earned, outOf };
  });
}

/** @param {ReturnType<typeof marksByPart>} parts */
export function showTotal(parts) {
  const sum = (/** @type {"earned" | "outOf"} */ name) =>
    showMarks(parts.reduce((all, part) => all + part[name], 0));
  return `${sum("earned")} of ${sum("outOf")} mark${sum("outOf") === "1" ? "" : "s"}`;
}

/** @param {import("../page.js").Page} page */
export function progressBar(page) {
  const segments = h("nav", { class: "nn-progress", "aria-label": "Marks by part" });
  const total = h("output", { "aria-label": "Marks", "aria-live": "off" });
  let shown = "";

  function update() {
    const parts = marksByPart(page);
    if (shown === (shown = parts.map((part) => part.earned).join())) return;
    total.value = showTotal(parts);
    const links = parts.map(({ name, specs, earned, outOf }) => {
      const title = `${name}: ${showMarks(earned)} of ${showMarks(outOf)}`;
      const style = `flex-grow: ${100 * outOf}; --earned: ${(100 * earned) / outOf}%`;
      return h("a", { href: `#nn-${specs[0].id}`, title, "aria-label": title, style }, h("span", {}, name));
    });
    fill(segments, links);
  }
  page.store.addEventListener("change", update);
  update();
  return [segments, total];
}
