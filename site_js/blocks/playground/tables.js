// The playground's pictures as tables, for readers who cannot see them or want the numbers.

import { disclosure, h } from "../../dom.js";
import { showTables } from "../../draw/table.js";

/** @param {import("../playground.js").Parts} parts */
export function tablesPanel({ driver }) {
  const element = h("div", { class: "nn-section nn-as-tables", hidden: true });
  const stale = driver.whenChanged(1000);

  async function draw() {
    if (element.hidden || !stale()) return;
    const { tables } = await driver.ask("tabulate").catch(() => ({ tables: [] })); // the driver shows why
    showTables(element, tables);
  }

  return { element, opener: disclosure("As tables", element, draw), draw };
}
