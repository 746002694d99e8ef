// Where a reader brings data: a file, a pasted table, or points to paint.

import { button, fill, h, iconButton, messageOf } from "../../dom.js";
import { isWork } from "../../work/drops.js";
import { tablePreview } from "./table-preview.js";

/**
 * @param {import("../playground.js").Parts} parts
 * @param {HTMLElement} dropZone
 */
export function ownDataPanel({ driver, fields, spec, page: { files, python } }, dropZone) {
  const status = h("p", { role: "status" });
  const preview = h("div", { class: "nn-preview" });
  const known = h("span", { class: "nn-row" });
  const picker = h("input", { type: "file", hidden: true, onchange: () => add(picker.files?.[0]) });
  const paste = (/** @type {string} */ text) => text.trim() && add(new File([text], "pasted.txt"));
  const pasted = h("textarea", {
    rows: 1,
    "aria-label": "Paste a table",
    placeholder: "or paste a table here",
    onchange: () => paste(pasted.value),
    onpaste: (/** @type {ClipboardEvent} */ event) => {
      event.preventDefault();
      paste(event.clipboardData?.getData("text/plain") ?? "");
    },
  });
  const paint = () => {
    driver.send({ action: "paint", args: { places: [], brush: 0 } });
    toggle(false);
  };
  const element = h(
    "div",
    { class: "nn-section nn-own", hidden: true },
    h(
      "div",
      { class: "nn-heading" },
      h("b", {}, "Own data"),
      h("span", { class: "nn-aside" }, "CSV, TSV or .xlsx, up to 25 MB. It stays in your browser."),
      iconButton("close", "Close", () => toggle(false)),
    ),
    h(
      "div",
      { class: "nn-row" },
      button("Choose a file", () => picker.click()),
      pasted,
      button("Paint points", paint),
      known,
    ),
    status,
    preview,
    picker,
  );
  const opener = fields.governed(
    ["own_data"],
    button("Own data", () => toggle(!!element.hidden), { "aria-expanded": "false" }),
  );

  /** @type {(open: boolean) => void} */
  function toggle(open) {
    const hadFocus = element.contains(document.activeElement);
    element.hidden = !open;
    opener.ariaExpanded = String(open);
    if (!open && hadFocus) opener.focus();
    if (!open) return;
    element.scrollIntoView({ block: "nearest" });
    if (!status.textContent)
      python
        .install("text")
        .then(() => python.call("playground.warm_up_tables", {}))
        .catch(() => {});
    if (driver.scene.data.use === "table" && !preview.hasChildNodes() && !status.textContent)
      request("preview_table", {});
  }

  /** @param {File | undefined} file */
  async function add(file) {
    if (!file) return;
    say(`Reading ${file.name}…`);
    toggle(true);
    try {
      const warning = await files.add(file);
      await choose(file.name);
      if (warning) say(warning, true);
    } catch (error) {
      say(messageOf(error), true);
    }
    picker.value = pasted.value = "";
  }

  /** @param {string} file */
  const choose = (file) => use({ file, reading: {}, roles: {} });
  /** @param {object} table */
  const use = (table) => request("use_table", { table });

  /**
   * @param {string} action
   * @param {object} args
   */
  async function request(action, args) {
    say("Reading the table…");
    try {
      const reply = (await driver.ask(action, args, { tables: true })).preview;
      say(reply.problem ?? "", !!reply.problem);
      const focused = document.activeElement?.ariaLabel;
      fill(preview, tablePreview(reply, use));
      /** @type {HTMLElement | undefined} */ (
        [...preview.querySelectorAll("[aria-label]")].find((control) => control.ariaLabel === focused)
      )?.focus();
    } catch (error) {
      say(messageOf(error), true);
    }
  }

  /** @param {string} text */
  function say(text, isProblem = false) {
    Object.assign(status, { textContent: text, className: isProblem ? "nn-problem" : "" });
  }

  const listFiles = () =>
    fill(
      known,
      Object.keys(files.all()).map((name) =>
        button(name, () => choose(name), { class: "nn-button nn-quiet" }),
      ),
    );
  files.addEventListener("change", listFiles);
  listFiles();

  dropZone.ondragover = (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault();
  dropZone.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || isWork(file)) return;
    event.preventDefault();
    event.stopPropagation();
    if (![...driver.scene.hidden, ...spec.locked].includes("own_data")) add(file);
  };

  return { element, opener };
}
