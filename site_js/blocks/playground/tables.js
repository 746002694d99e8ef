// The playground's pictures as tables, for readers who cannot see them or want the numbers.

import { disclosure, h, uniqueId } from "../../dom.js";
import { drawTable, showTables } from "../../draw/table.js";

/** @param {import("../playground.js").Parts} parts */
export function tablesPanel({ driver }) {
  const element = h("div", { class: "nn-section nn-as-tables", hidden: true });
  const stale = driver.whenChanged(1000);

  /** @param {import("../../draw/table.js").Table} table */
  function scrolling(table) {
    const drawn = drawTable(table);
    const title = /** @type {HTMLElement} */ (drawn.caption);
    title.id = uniqueId();
    return h("div", { class: "nn-wide", tabindex: 0, role: "group", "aria-labelledby": title.id }, drawn);
  }

  async function draw() {
    if (element.hidden || !stale()) return;
    const { tables } = await driver.ask("tabulate").catch(() => ({ tables: [] })); // the driver shows why
    showTables(element, tables.map(scrolling));
  }

  return { element, opener: disclosure("As tables", element, draw), draw };
}
