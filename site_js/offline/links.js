// A saved file holds one page. A link to any other says so, and where that page is.

import { button, h } from "../dom.js";
import { onSite } from "./file.js";

/** @param {import("../page.js").Page} page */
export function explainLinks({ root, data }) {
  /** @param {MouseEvent} event */
  function explain(event) {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    // The build marks the page's own links. Those that a block has made are still relative.
    const address = link && (link.getAttribute("data-nn-elsewhere") ?? link.getAttribute("href"));
    if (!address || /^(#|\/\/|[a-z][\w+.-]*:)/i.test(address)) return;
    event.preventDefault();
    event.stopPropagation();
    const href = onSite(address, data);
    const title = "That is not in this file";
    /** @type {HTMLDialogElement} */
    const dialog = h(
      "dialog",
      { class: "nn-card nn-dialog nn-ui", "aria-label": title, onclose: () => dialog.remove() },
      h("b", {}, title),
      h(
        "p",
        {},
        "This saved file holds one page. The rest is on the course's site",
        href.startsWith("http") ? [", at ", h("a", { href, target: "_blank" }, href), "."] : ".",
      ),
      h(
        "div",
        { class: "nn-row" },
        button("Close", () => dialog.close()),
      ),
    );
    root.appendChild(dialog).showModal();
  }
  for (const type of /** @type {const} */ (["click", "auxclick"])) addEventListener(type, explain, true);
}
