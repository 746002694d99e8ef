// The output picture and the loss chart as tables, for readers who cannot see them or want the numbers.

import { button, fill, h } from "../../dom.js";

/** @param {import("../playground.js").Parts} parts */
export function tablesPanel({ driver }) {
  const element = h("div", { class: "nn-section nn-as-tables", hidden: true });
  const stale = driver.whenChanged(1000);

  function toggle() {
    element.hidden = !element.hidden;
    opener.ariaExpanded = String(!element.hidden);
    draw();
  }
  const opener = button("As tables", toggle, { class: "nn-button nn-quiet", "aria-expanded": "false" });

  /** @param {{title: string, head: string[], rows: string[][]}} table */
  function render({ title, head, rows }) {
    const body = rows.map(([first, ...rest]) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, first),
        rest.map((text) => h("td", {}, text)),
      ),
    );
    const top = h(
      "tr",
      {},
      head.map((text) => h("th", { scope: "col" }, text)),
    );
    const table = h(
      "table",
      { class: "nn-table" },
      h("caption", {}, title),
      h("thead", {}, top),
      h("tbody", {}, body),
    );
    return h("div", { class: "nn-wide", tabindex: 0, role: "group", "aria-label": title }, table);
  }

  function draw() {
    if (element.hidden || !stale()) return;
    driver.send({
      action: "tabulate",
      key: "tabulate",
      done: ({ tables }) => fill(element, tables.map(render)),
    });
  }

  return { element, opener, draw };
}
