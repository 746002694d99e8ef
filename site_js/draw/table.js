// A picture's numbers as tables and words, for readers who cannot see it or want the values.

import { disclosure, fill, h, scrollable, setText, uniqueId } from "../dom.js";

/** @typedef {{title: string, head: string[], rows: string[][]}} Table The first cell of a row names it. */

/** @param {Table} table */
function drawTable({ title, head, rows }) {
  const top = head.map((text) => h("th", { scope: "col" }, text));
  const body = rows.map(([first, ...rest]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      rest.map((text) => h("td", {}, text)),
    ),
  );
  return h(
    "table",
    { class: "nn-table" },
    h("caption", {}, title),
    h("thead", {}, h("tr", {}, top)),
    h("tbody", {}, body),
  );
}

/** @param {Table} table */
function scrollingTable(table) {
  const drawn = drawTable(table);
  const title = /** @type {HTMLElement} */ (drawn.caption);
  title.id = uniqueId();
  return scrollable({ "aria-labelledby": title.id }, drawn);
}

/**
 * In place if possible, so that a screen reader keeps its position.
 * @param {HTMLElement} holder
 * @param {Table[]} contents
 */
export function showTables(holder, contents) {
  const tables = contents.map(scrollingTable);
  const cellsOf = (/** @type {Element} */ table) => [...table.querySelectorAll("caption, th, td")];
  const [shown, wanted] = [cellsOf(holder), tables.flatMap(cellsOf)];
  if (shown.length === wanted.length) shown.forEach((cell, i) => setText(cell, wanted[i].textContent));
  else fill(holder, tables);
}

/**
 * A button that opens the tables. They are made only while they are open.
 * @param {() => Table[]} tabulate
 */
export function asTables(tabulate) {
  const holder = h("div", { hidden: true });
  const update = () => holder.hidden || showTables(holder, tabulate());
  return {
    element: h("div", { class: "nn-numbers" }, disclosure("As tables", holder, update), holder),
    update,
  };
}

/**
 * At most `most` positions out of `length`, evenly spread, with the first and the last.
 * @param {number} length
 * @param {number} most
 */
export function spread(length, most) {
  const count = Math.min(length, most);
  return Array.from({ length: count }, (_, i) => Math.round((i * (length - 1)) / Math.max(1, count - 1)));
}

/**
 * @param {number | null | undefined} value
 * @param {number} digits
 */
export function short(value, digits = 3) {
  if (typeof value !== "number") return "no value";
  return String(Number.isInteger(value) && Math.abs(value) < 1e9 ? value : Number(value.toPrecision(digits)));
}

/** @param {any} frame What `watch` last showed. */
export function scoresInWords({ scores, problem }) {
  return [...Object.entries(scores).map(([name, value]) => `${name}: ${value}.`), problem].join(" ");
}
