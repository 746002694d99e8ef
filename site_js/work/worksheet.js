// What a worksheet has around its blocks: the bar at the top, and "Your work" at the foot.

import { button, fill, h, messageOf } from "../dom.js";
import { downloadCopy, openCopy } from "./copy.js";
import { earlierWork } from "./earlier.js";
import { fileList } from "./file-list.js";
import { progressBar } from "./progress.js";
import { discard, shelved } from "./shelf.js";

export { Runner } from "../blocks/cell/runner.js";
export { Store } from "./store.js";

/** @param {import("../page.js").Page} page */
export function frameWorksheet(page) {
  page.root.querySelector(".nn-bar")?.append(...topBar(page));
  const hasCells = page.data.blocks.some((/** @type {any} */ spec) => spec.kind === "cell");
  page.root.append(hasCells ? fileList(page) : "", yourWork(page));
}

/** @param {import("../page.js").Page} page */
function topBar(page) {
  const { store, runner, data } = page;
  const runAll = button("Run all", () => (runner.busy ? runner.stop() : runner.runAll()));
  runner.addEventListener("change", () => (runAll.textContent = runner.busy ? "Stop all" : "Run all"));
  const restart = button("Restart", () => runner.restart(), {
    title: "Forget all variables. Your code stays.",
  });
  const hasCells = data.blocks.some((/** @type {any} */ spec) => spec.kind === "cell");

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
  const outcome = h("p", { role: "status" });
  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    try {
      Object.assign(outcome, { textContent: await openCopy(page, file), className: "" });
    } catch (error) {
      Object.assign(outcome, { textContent: messageOf(error), className: "nn-problem" });
    }
    picker.value = "";
    outcome.scrollIntoView({ block: "nearest" });
  }
  onDroppedWork(open, page.signal);
  const picker = h("input", {
    type: "file",
    accept: ".json,.html,.htm",
    hidden: true,
    onchange: () => open(picker.files?.[0]),
  });
  const dialog = startAgainDialog(page);
  return h(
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
    outcome,
    earlierWork(page.store),
    picker,
    dialog,
  );
}

/**
 * Hears of a hand-in or a copy that is dropped anywhere on the page, before an editor can paste it in.
 * @param {(file: File) => void} open
 * @param {AbortSignal} signal
 */
function onDroppedWork(open, signal) {
  const options = { signal, capture: true };
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
    options,
  );
  /** @param {DragEvent} event */
  function take(event) {
    const file = event.dataTransfer?.files[0];
    if (!file || !/\.(html?|json|pdf)$/i.test(file.name)) return;
    event.preventDefault();
    event.stopPropagation();
    open(file);
  }
  addEventListener("drop", take, options);
}

/** @param {import("../page.js").Page} page */
function startAgainDialog(page) {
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
