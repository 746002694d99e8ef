// Tells the reader that Python is loading, or why it could not. It floats, so nothing moves when it goes.

import { button, fill, h } from "../dom.js";

const DOWNLOAD_SHARE = 0.85;

/** @param {import("./client.js").Python} python */
export function pythonStatus(python) {
  const element = h("div", { class: "nn-status nn-ui", role: "status", hidden: true });
  const bar = h("progress", { "aria-label": "Loading Python" });
  // The rest is Python starting. A bar that moved by itself would take the processor from it.
  const showProgress = () => (bar.value = DOWNLOAD_SHARE * python.download.progress);
  python.download.addEventListener("progress", showProgress);
  const showState = () => {
    element.hidden = python.state === "ready" || python.state === "idle";
    element.dataset.state = python.state;
    showProgress();
    if (python.state === "loading") fill(element, "Loading Python", bar);
    if (python.state === "failed")
      fill(
        element,
        python.failure,
        button("Try again", () => python.start()),
      );
  };
  python.addEventListener("change", showState);
  showState();
  return element;
}
