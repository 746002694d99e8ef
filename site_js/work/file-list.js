// The files that a worksheet's cells can open, and how a student adds one.

import { button, download, fill, h } from "../dom.js";
import { filePicker } from "./drops.js";
import { Outcome } from "./outcome.js";

const TOAST_MS = 5000;

/** @param {import("../page.js").Page} page */
export function fileList({ files }) {
  const list = h("div", { class: "nn-row" });
  const outcome = new Outcome();
  const picker = filePicker(add, { multiple: true });
  const addButton = button("Add a file", () => picker.click());

  /** @param {File[]} added */
  function add(added) {
    return outcome.of(async () => {
      let warning = "";
      for (const file of added) warning = (await files.add(file)) || warning;
      if (warning) throw new Error(warning);
      return `Added. A cell can now use open("${added[0].name}").`;
    });
  }

  /**
   * The list may be far from where they were dropped.
   * @param {File[]} dropped
   */
  async function addDropped(dropped) {
    await add(dropped);
    const toast = h("div", { class: "nn-status nn-ui", "aria-hidden": "true" }, outcome.element.textContent);
    document.body.append(toast);
    setTimeout(() => toast.remove(), TOAST_MS);
  }

  /** @param {string} name */
  function remove(name) {
    addButton.focus();
    outcome.of(() => files.remove(name).then(() => `Removed ${name}.`));
  }

  function update() {
    const items = Object.keys(files.all()).map((name) => [
      button(name, () => download(name, files.blob(name)), {
        class: "nn-button nn-quiet nn-file",
        title: "Download",
      }),
      files.own.has(name) && button("Remove", () => remove(name), { "aria-label": `Remove ${name}` }),
    ]);
    fill(list, items.flat());
  }
  files.addEventListener("change", update);
  update();
  const element = h(
    "section",
    { class: "nn-work nn-ui", "aria-label": "Files" },
    h(
      "p",
      {},
      h("b", {}, "Files"),
      " that cells can open by name. Drop one anywhere on this page to add it.",
    ),
    h("div", { class: "nn-row nn-files" }, addButton, list),
    outcome.element,
    picker,
  );
  return { element, addDropped };
}
