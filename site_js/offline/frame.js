// Puts Save offline on a page.

import { h } from "../dom.js";
import { Outcome } from "../work/outcome.js";
import { savedFile } from "./file.js";
import { explainLinks } from "./links.js";
import { saveButton } from "./save.js";

/** @param {import("../page.js").Page} page */
export function offerSaving(page) {
  const { root } = page;
  const outcome = new Outcome();
  const row =
    root.querySelector("[aria-label='Your work'] > .nn-row") ??
    root.querySelector(".nn-playground .nn-footer") ??
    root.appendChild(h("div", { class: "nn-work nn-ui" })).appendChild(h("div", { class: "nn-row" }));
  row.append(saveButton(page, outcome));
  row.after(h("div", { class: "nn-saved" }, outcome.element));
  if (savedFile) explainLinks(page);
}
