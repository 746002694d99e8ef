// Work that is no longer in any block, listed where it can be read, copied and put back.

import { button, fill, h } from "../dom.js";
import { showTime } from "../handin/document.js";
import { FORMAT } from "./entry.js";
import { blockOf } from "./store.js";

/** @param {import("./store.js").Store} store */
export function earlierWork(store) {
  const title = h("summary");
  const list = h("div");
  const element = h("details", { class: "nn-earlier" }, title, list);
  let shown = "-";

  /** @param {string} id */
  function putBack(id) {
    store.putBack(id);
    const block = document.getElementById(`nn-${blockOf(id)}`);
    block?.setAttribute("tabindex", "-1");
    block?.focus();
  }

  /** @param {string} id */
  function remove(id) {
    if (!confirm("Delete this earlier work for good?")) return;
    title.focus();
    store.remove(id);
  }

  function update() {
    const entries = store.leftOver();
    if (shown === (shown = entries.map(([id]) => id).join())) return;
    element.hidden = !entries.length;
    title.textContent = `Earlier work (${entries.length})`;
    const items = entries
      .sort(([, a], [, b]) => b.saved - a.saved)
      .map(([id, entry]) => {
        const why =
          entry.format > FORMAT
            ? "A newer NN Labs saved this. Reload the page."
            : (entry.why ?? "This task has been removed.");
        const when = entry.saved ? showTime(entry.saved) : "";
        return h(
          "div",
          {},
          h("b", {}, String(entry.label)),
          h("p", { class: "nn-aside" }, `${why} ${when}`),
          h("pre", { tabindex: 0 }, asText(entry.work)),
          h(
            "div",
            { class: "nn-row" },
            store.canPutBack(id) && button("Put back", () => putBack(id)),
            button("Delete", () => remove(id)),
          ),
        );
      });
    fill(list, items);
  }
  store.addEventListener("change", update);
  update();
  return element;
}

/**
 * What a person wrote or set, without the arrays and verdicts that are stored beside it.
 * @param {any} work
 * @returns {string}
 */
function asText(work) {
  if (typeof work !== "object" || !work) return String(work ?? "");
  if (Array.isArray(work)) return work.map(asText).join("\n");
  const parts = ["code", "answer", "settings", "pins"].filter((name) => name in work);
  if (parts.length) return parts.map((name) => asText(work[name])).join("\n");
  return Object.entries(work)
    .map(([name, value]) => `${name}: ${asText(value).replaceAll("\n", ", ")}`)
    .join("\n");
}
