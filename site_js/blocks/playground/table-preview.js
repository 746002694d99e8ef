// What was read from a table, with a control to change each decision.

import { h, labelled, scrollable } from "../../dom.js";

/** @type {Record<string, [string, string[]?]>} The options of `read_table`: a label, and any fixed choices. */
const READING = {
  delimiter: ["Separator", ["comma", "semicolon", "tab", "bar", "space"]],
  decimal: ["Decimal mark", ["point", "comma"]],
  encoding: [
    "Encoding",
    ["utf-8", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "shift_jis", "gb18030", "euc_kr"],
  ],
  sheet: ["Sheet"],
};

/**
 * @param {string} label
 * @param {string[]} choices
 * @param {string} value
 * @param {(value: string) => void} change
 */
function select(label, choices, value, change) {
  const options = choices.map((choice) =>
    h("option", { value: choice, selected: choice === value }, choice || "automatic"),
  );
  const element = h("select", { "aria-label": label, onchange: () => change(element.value) }, options);
  return element;
}

/**
 * @param {any} preview See `own_data.preview`.
 * @param {(table: object) => void} use
 */
export function tablePreview({ table, summary, gaps, kinds, tasks }, use) {
  const { reading, roles } = table;
  /** Another reading may give other columns, so the roles start afresh. */
  const reread = (/** @type {object} */ changes, kept = {}) =>
    use({ ...table, reading: { ...reading, kinds: undefined, ...changes }, roles: kept });
  const recast = (/** @type {object} */ changes) => use({ ...table, roles: { ...roles, ...changes } });

  const options = Object.entries(READING).map(([name, [label, choices]]) => {
    const change = (/** @type {string} */ value) => reread({ [name]: value || undefined });
    if (choices) return labelled(label, select(label, ["", ...choices], reading[name] ?? "", change));
    const input = h("input", {
      type: "text",
      value: reading[name],
      onchange: () => change(input.value),
    });
    return /\.xls[xm]$/i.test(table.file) && labelled(label, input);
  });
  if (!summary) return [h("div", { class: "nn-row" }, options)];

  const { columns, target, task, features, preview, rows } = summary;
  const header = select("First row", ["names", "data"], summary.header ? "names" : "data", (value) =>
    reread({ header: value === "names" }),
  );
  const names = columns.map((/** @type {any} */ column) => column.name);
  const lines = columns.map((/** @type {any} */ { name, kind, gaps }, /** @type {number} */ i) => {
    const others = features.filter((/** @type {string} */ feature) => feature !== name);
    const box = h("input", {
      type: "checkbox",
      "aria-label": `${name} is a feature`,
      checked: features.includes(name),
      disabled: !["number", "category"].includes(kind),
      onchange: () => recast({ target, features: box.checked ? [...others, name] : others }),
    });
    const setKind = (/** @type {string} */ value) =>
      reread({ kinds: { ...reading.kinds, [name]: value } }, { target: roles.target });
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      h("td", {}, select(`Kind of ${name}`, kinds, kind, setKind)),
      h("td", {}, name === target ? h("b", {}, "target") : box),
      h("td", {}, String(gaps)),
      h(
        "td",
        { class: "nn-aside" },
        preview.map((/** @type {unknown[]} */ row) => row[i] ?? "–").join(",  "),
      ),
    );
  });
  const head = h(
    "tr",
    {},
    ["Column", "Kind", "Feature", "Gaps", "First rows"].map((title) => h("th", { scope: "col" }, title)),
  );
  const classes = Object.entries(summary.class_counts ?? {}).map(([name, count]) => `${name} (${count})`);
  return [
    h(
      "p",
      {},
      h("b", {}, `${table.file}: ${rows.toLocaleString("en")} rows, ${columns.length} columns. `),
      [...summary.notes, gaps].join(" "),
    ),
    h(
      "div",
      { class: "nn-row" },
      labelled(
        "Target",
        select("Target", target ? names : ["", ...names], target ?? "", (name) =>
          use({ ...table, roles: { target: name } }),
        ),
      ),
      labelled(
        "Task",
        select("Task", tasks, task, (value) => recast({ target, task: value })),
      ),
      labelled("First row", header),
      options,
    ),
    classes.length > 0 && h("p", {}, `Classes: ${classes.join(", ")}`),
    scrollable(
      { "aria-label": "Columns" },
      h("table", { class: "nn-table" }, h("thead", {}, head), h("tbody", {}, lines)),
    ),
  ];
}
