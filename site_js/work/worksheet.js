// What a worksheet has around its blocks: the bar at the top, and "Your work" at the foot.

import { button, fill, h } from "../dom.js";
import { downloadCopy, openCopy } from "./copy.js";
import { filePicker, isWork, onDroppedFiles } from "./drops.js";
import { earlierWork } from "./earlier.js";
import { fileList } from "./file-list.js";
import { Outcome } from "./outcome.js";
import { progressBar } from "./progress.js";
import { startAgainDialog } from "./start-again.js";

export { Runner } from "../blocks/cell/runner.js";
export { Store } from "./store.js";

/** @param {import("../page.js").Page} page */
export function frameWorksheet(page) {
  const hasCells = page.data.blocks.some((/** @type {any} */ spec) => spec.kind === "cell");
  const [list, work] = [hasCells ? fileList(page) : undefined, yourWork(page)];
  page.root.querySelector(".nn-bar")?.append(...topBar(page, hasCells));
  page.root.append(list?.element ?? "", work.element);

  onDroppedFiles((transfer, event) => {
    const files = [...transfer.files];
    // A PDF is no data. It is most likely a printed hand-in, and opening it says which file to use instead.
    const data = files.filter((file) => !isWork(file) && !/\.pdf$/i.test(file.name));
    const isOnPlayground = event.target instanceof Element && event.target.closest(".nn-playground");
    if (isOnPlayground && data.length === files.length) return;
    event.stopPropagation();
    if (list && data.length) list.addDropped(data);
    work.open(files.filter((file) => !list || !data.includes(file)));
  }, page.signal);
}

/**
 * @param {import("../page.js").Page} page
 * @param {boolean} hasCells
 */
function topBar(page, hasCells) {
  const { store, runner } = page;
  const runAll = button("Run all", () => (runner.busy ? runner.stop() : runner.runAll()));
  runner.addEventListener("change", () => (runAll.textContent = runner.busy ? "Stop all" : "Run all"));
  const restart = button("Restart", () => runner.restart(), {
    title: "Forget all variables. Your code stays.",
  });

  const warning = h("div", { role: "alert" });
  let warned = "";
  const warn = () => {
    if (warned === (warned = store.failure)) return;
    const advice = [
      `${store.failure} Download a copy before you leave. `,
      button("Download a copy", () => downloadCopy(page)),
    ];
    fill(warning, store.failure && h("div", { class: "nn-problem" }, advice));
  };
  store.addEventListener("change", warn);
  warn();
  return [h("div", { class: "nn-row" }, progressBar(page), hasCells && [runAll, restart]), warning];
}

/** @param {import("../page.js").Page} page */
function yourWork(page) {
  const outcome = new Outcome();
  /** @param {File[]} files */
  async function open(files) {
    for (const file of files) {
      await outcome.of(() => openCopy(page, file));
      outcome.element.scrollIntoView({ block: "nearest" });
    }
  }
  const picker = filePicker(open, { accept: ".json,.html,.htm" });
  const dialog = startAgainDialog(page);
  const element = h(
    "section",
    { class: "nn-work nn-ui", "aria-label": "Your work" },
    h("p", {}, h("b", {}, "Your work"), " is saved in this browser as you go, and is sent nowhere."),
    h(
      "div",
      { class: "nn-row" },
      button("Download a copy", () => downloadCopy(page)),
      button("Open a copy", () => picker.click()),
      button("Start again", () => dialog.showModal()),
    ),
    outcome.element,
    earlierWork(page.store),
    picker,
    dialog,
  );
  return { element, open };
}
