// The files that a worksheet's cells can open, and how a student adds one.

import { button, download, fill, h, messageOf } from "../dom.js";

const WORK = /\.(html?|json)$/i; // a hand-in or a copy, which restores work instead

/** @param {import("../page.js").Page} page */
export function fileList({ files, signal }) {
  const list = h("div", { class: "nn-row" });
  const outcome = h("p", { role: "status" });
  const picker = h("input", {
    type: "file",
    multiple: true,
    hidden: true,
    onchange: () => add([...(picker.files ?? [])]),
  });

  /** @param {File[]} added */
  async function add(added) {
    try {
      const warnings = [];
      for (const file of added) warnings.push(await files.add(file));
      const warning = warnings.find(Boolean);
      outcome.textContent = warning ?? `Added. A cell can now use open("${added[0].name}").`;
      outcome.className = warning ? "nn-problem" : "";
    } catch (error) {
      Object.assign(outcome, { textContent: messageOf(error), className: "nn-problem" });
    }
    picker.value = "";
  }

  /** @param {DragEvent} event */
  function drop(event) {
    const dropped = [...(event.dataTransfer?.files ?? [])].filter((file) => !WORK.test(file.name));
    if (!dropped.length || /** @type {Element} */ (event.target).closest(".nn-playground")) return;
    event.preventDefault();
    event.stopPropagation(); // or an editor would paste the file in
    add(dropped).then(() => {
      const toast = h("div", { class: "nn-status nn-ui", "aria-hidden": "true" }, outcome.textContent);
      document.body.append(toast);
      setTimeout(() => toast.remove(), 5000);
    });
  }
  addEventListener("drop", drop, { signal, capture: true });
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
    { signal },
  );

  function update() {
    const items = Object.keys(files.all()).map((name) => [
      button(name, () => download(name, files.blob(name)), {
        class: "nn-button nn-quiet",
        title: "Download",
      }),
      files.own.has(name) && button("Remove", () => files.remove(name), { "aria-label": `Remove ${name}` }),
    ]);
    fill(
      list,
      button("Add a file", () => picker.click()),
      items.flat(),
    );
  }
  files.addEventListener("change", update);
  update();
  const intro = h(
    "p",
    {},
    h("b", {}, "Files"),
    " that cells can open by name. Drop one anywhere on this page to add it.",
  );
  return h("section", { class: "nn-work nn-ui", "aria-label": "Files" }, intro, list, outcome, picker);
}
