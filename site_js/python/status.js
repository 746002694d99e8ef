// Tells the reader that Python is loading, or why it could not. It floats, so nothing moves when it goes.

import { button, fill, h } from "../dom.js";

/** @param {import("./client.js").Python} python */
export function pythonStatus(python) {
  const element = h("div", { class: "nn-status nn-ui", role: "status", hidden: true });
  const bar = h("progress", { "aria-label": "Loading Python" });
  const showProgress = () => {
    if (python.download.progress < 1) bar.value = python.download.progress;
    else bar.removeAttribute("value");
  };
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
