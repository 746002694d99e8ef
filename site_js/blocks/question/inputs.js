// Where each type of question is answered. Answers are kept as typed, and by label, not by position.

import { h, uniqueId } from "../../dom.js";

/**
 * @typedef {object} Input
 * @property {HTMLElement} element
 * @property {() => unknown} read
 * @property {(answer: any) => void} write
 * @property {(answer: any) => boolean} fits Whether a stored answer can be shown, whole.
 */
/** @typedef {(block: HTMLElement, spec: any, promptId?: string) => Input} MakeInput */

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} [unit]
 * @returns {Input}
 */
function typed(field, unit) {
  return {
    element: h("div", { class: "nn-answer nn-ui" }, field, unit),
    read: () => field.value,
    write: (answer = "") => (field.value = answer),
    fits: (answer) => typeof answer === "string" && (field.type === "textarea" || !answer.includes("\n")),
  };
}

/** @type {MakeInput} */
function choices(block, spec, promptId) {
  const [name, single] = [uniqueId(), spec.type === "choice"];
  const boxes = spec.choices.map((/** @type {string} */ value) =>
    h("input", { type: single ? "radio" : "checkbox", name, value }),
  );
  const labels = [...block.querySelectorAll(".nn-choice")].map((passage, i) => {
    passage.remove();
    // Not every screen reader takes a name from maths.
    if (passage.querySelector("math")) boxes[i].ariaLabel = passage.textContent?.trim();
    return h("label", {}, boxes[i], h("span", {}, [...(passage.firstElementChild?.childNodes ?? [])]));
  });
  const role = single ? "radiogroup" : "group";
  const help = !single && h("span", { class: "nn-ui nn-aside" }, "Choose all that apply.");
  return {
    element: h("div", { class: "nn-choices", role, "aria-labelledby": promptId }, help, labels),
    read: () => spec.choices.filter((/** @type {string} */ _, /** @type {number} */ i) => boxes[i].checked),
    write: (answer = []) =>
      boxes.forEach((/** @type {HTMLInputElement} */ box) => (box.checked = answer.includes(box.value))),
    fits: (answer) =>
      Array.isArray(answer) &&
      answer.every((choice) => spec.choices.includes(choice)) &&
      (!single || answer.length < 2),
  };
}

/** @type {MakeInput} */
function table(_, spec, promptId) {
  const { rows, columns } = /** @type {{rows: string[], columns: string[]}} */ (spec);
  const fields = rows.map((row) =>
    columns.map((column) =>
      h("input", { type: "text", autocomplete: "off", "aria-label": `${row}, ${column}` }),
    ),
  );
  const head = h(
    "tr",
    {},
    h("td"),
    columns.map((column) => h("th", { scope: "col" }, column)),
  );
  const body = rows.map((row, i) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, row),
      fields[i].map((field, j) => h("td", { "data-column": columns[j] }, field)),
    ),
  );
  const isRecord = (/** @type {unknown} */ value) => value?.constructor === Object;
  return {
    element: h(
      "div",
      { class: "nn-answer nn-ui" },
      h(
        "table",
        { class: "nn-grid", "aria-labelledby": promptId },
        h("thead", {}, head),
        h("tbody", {}, body),
      ),
    ),
    read: () =>
      Object.fromEntries(
        rows.map((row, i) => [
          row,
          Object.fromEntries(columns.map((column, j) => [column, fields[i][j].value])),
        ]),
      ),
    write: (answer) =>
      rows.forEach((row, i) =>
        columns.forEach((column, j) => (fields[i][j].value = answer?.[row]?.[column] ?? "")),
      ),
    fits: (answer) =>
      isRecord(answer) &&
      Object.entries(answer).every(
        ([row, entries]) =>
          isRecord(entries) &&
          Object.entries(entries).every(
            ([column, text]) => !text || (rows.includes(row) && columns.includes(column)),
          ),
      ),
  };
}

/** @type {Record<string, MakeInput>} */
export const INPUTS = {
  number: (_, spec, promptId) =>
    typed(
      h("input", {
        type: "text",
        autocomplete: "off",
        "aria-label": "Your answer",
        "aria-describedby": promptId,
      }),
      spec.unit,
    ),
  text: (_, __, promptId) =>
    typed(h("textarea", { rows: 3, "aria-label": "Your answer", "aria-describedby": promptId })),
  evidence: () => ({ element: h("div"), read() {}, write() {}, fits: () => false }),
  choice: choices,
  multiple: choices,
  table,
};
