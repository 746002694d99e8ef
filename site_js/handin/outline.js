// A worksheet's headings and blocks in order, as the page shows them.

/** @param {Element | null} heading */
const wording = (heading) => heading?.textContent?.replace(/¶$/, "").trim() ?? "";

/** @param {import("../page.js").Page} page */
export function titleOf({ root, data }) {
  return wording(root.querySelector("h1")) || data.worksheet;
}

/**
 * Headings with no work under them are left out.
 * @param {import("../page.js").Page} page
 * @returns {{element: Element, heading: string, spec?: any}[]}
 */
export function outline({ root, data }) {
  const specs = new Map(data.blocks.map((/** @type {any} */ spec) => [`nn-${spec.id}`, spec]));
  return [...root.querySelectorAll(":scope > h2, .nn-block:not(.nn-video, .nn-hand-in)")]
    .map((element) => {
      const spec = specs.get(element.id);
      return { element, spec, heading: spec ? "" : wording(element) };
    })
    .filter((item, i, all) => item.spec || all[i + 1]?.spec);
}
