// Clears a student's work on the whole course, in every tab, once they have confirmed it.

import { button, h } from "../dom.js";
import { downloadCopy } from "./copy.js";
import { discard, shelved } from "./shelf.js";

/** @param {import("../page.js").Page} page */
export function startAgainDialog(page) {
  const { store, signal } = page;
  // Other tabs still show the work, and would save it again.
  const tabs = new BroadcastChannel(`${store.coursePrefix}cleared`);
  signal.addEventListener("abort", () => tabs.close());
  async function clear() {
    store.clearCourse();
    await discard(await shelved(store.coursePrefix));
    location.reload();
  }
  tabs.onmessage = clear;
  const clearEverywhere = () => {
    tabs.postMessage("");
    clear();
  };
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: "nn-card nn-dialog", "aria-label": "Start again" },
    h("b", {}, "Start again?"),
    h(
      "p",
      {},
      "This clears your work on every worksheet of this course from this browser, as you should on a shared computer. It cannot be undone, so take a copy first.",
    ),
    h(
      "div",
      { class: "nn-row" },
      button("Download a copy", () => downloadCopy(page), { class: "nn-button nn-primary" }),
      button("Clear my work", clearEverywhere),
      button("Cancel", () => dialog.close()),
    ),
  );
  return dialog;
}
