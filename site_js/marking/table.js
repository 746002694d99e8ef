// The class as a table of students by task. It shows a page at a time, so that a class of any size stays quick.

import { button, fill, h, setText } from "../dom.js";
import { showMarks } from "../work/progress.js";

/** @typedef {import("./classroom.js").Row} Row */

const PAGE = 250;

/**
 * @param {import("./classroom.js").Classroom} classroom
 * @param {import("./desk.js").Go} go
 * @returns {import("./desk.js").View}
 */
export function classTable(classroom, go) {
  const tasks = classroom.tasks.filter((task) => task.marks);
  let first = 0;
  /** @param {number} start */
  const turnTo = (start) => {
    first = start;
    update();
  };
  const search = h("input", {
    type: "text",
    "aria-label": "Find a student",
    placeholder: "Find a student",
    oninput: () => turnTo(0),
  });
  const flagged = h("input", { type: "checkbox", onchange: () => turnTo(0) });
  const [previous, next] = [
    button("Previous", () => turnTo(first - PAGE)),
    button("Next", () => turnTo(first + PAGE)),
  ];
  const range = h("span", { class: "nn-aside" });
  const body = h("tbody");
  const heading = (/** @type {import("../dom.js").Child} */ label) => h("th", { scope: "col" }, label);
  const head = h(
    "tr",
    {},
    heading("Student"),
    heading(`Total of ${showMarks(classroom.outOf)}`),
    tasks.map((task) => {
      const short = task.title.replace(/^(Q)uestion |^(C)ell /, "$1$2");
      const properties = {
        class: "nn-link",
        title: `${task.title}, out of ${showMarks(task.marks)}`,
        "aria-label": `Mark ${short}`,
      };
      return heading(button(short, () => go.question(task).focus(), properties));
    }),
    heading("Notes"),
  );

  /** @type {WeakMap<object, {look: string, element: HTMLElement}>} Rows that look the same are left alone. */
  const drawn = new WeakMap();
  /** @type {HTMLElement | undefined} Where the tutor left the table from. */
  let leftFrom;

  /** @param {Row} row */
  function studentRow(row) {
    const { total, toMark } = classroom.totalOf(row);
    const cells = tasks.map((task) => {
      const { state, marks, isGiven } = classroom.markOf(row, task);
      return { state, isGiven, text: { waiting: "…", tutor: "?", blank: "–" }[state] ?? showMarks(marks) };
    });
    const remarks = classroom.remarksOn(row);
    const known = drawn.get(row) ?? { look: "", element: namedRow(row) };
    drawn.set(row, known);
    const { element } = known;
    if (known.look === (known.look = JSON.stringify([cells, remarks, !row.result]))) return element;
    element.dataset.counts = String(row.counts);
    // The name stays, since it may have the focus.
    while (element.children[1]) element.children[1].remove();
    element.append(
      h("td", {}, h("b", {}, row.result ? showMarks(total) : "…"), toMark > 0 && " + ?"),
      ...cells.map(({ state, text, isGiven }) =>
        h("td", { "data-state": state }, isGiven ? h("u", {}, text) : text),
      ),
      h("td", { class: "nn-remarks" }, remarks),
    );
    return element;
  }

  /**
   * A click on a mark is a short cut to that answer.
   * @param {Row} row
   */
  function namedRow(row) {
    const name = h("button", { type: "button", class: "nn-link", title: row.path }, row.name || "No name");
    /** @param {MouseEvent} event */
    function open({ target }) {
      const cell = /** @type {Element} */ (target).closest("td");
      const task = cell && tasks[cell.cellIndex - 2];
      if (!task && target !== name) return;
      leftFrom = name;
      (task ? go.question(task, row) : go.student(row)).focus();
    }
    return h("tr", { onclick: open }, h("th", { scope: "row" }, name));
  }

  /** @param {import("./inbox.js").Arrival} arrival */
  function refusedRow(arrival) {
    const { path, sender, problem } = arrival;
    const file = path.split("/").pop();
    const element =
      drawn.get(arrival)?.element ??
      h(
        "tr",
        { class: "nn-refused", title: path },
        h("th", { scope: "row" }, sender?.label ?? file),
        h(
          "td",
          { colspan: tasks.length + 2 },
          h("div", {}, problem, " ", sender && h("span", { class: "nn-aside" }, file)),
        ),
      );
    drawn.set(arrival, { look: "", element });
    return element;
  }

  function update() {
    const words = search.value.trim().toLowerCase();
    const matches = (/** @type {string} */ text) => text.toLowerCase().includes(words);
    const all = [
      ...classroom.refused.filter(({ path }) => matches(path)),
      ...classroom.rows.filter(
        (row) =>
          matches(`${row.name} ${row.people} ${row.path}`) && (!flagged.checked || classroom.remarksOn(row)),
      ),
    ];
    const rows = all
      .slice(first, first + PAGE)
      .map((item) => ("key" in item ? studentRow(item) : refusedRow(item)));
    if (rows.length !== body.children.length || rows.some((row, i) => row !== body.children[i]))
      fill(body, rows);
    setText(
      range,
      all.length ? `${first + 1} to ${first + rows.length} of ${all.length}` : "Nobody matches.",
    );
    previous.hidden = next.hidden = all.length <= PAGE;
    [previous.disabled, next.disabled] = [first === 0, first + PAGE >= all.length];
  }

  const sheet = h(
    "div",
    { class: "nn-class", tabindex: 0, role: "group", "aria-label": "Marks by student" },
    h("table", { class: "nn-sheet" }, h("thead", {}, head), body),
  );
  const element = h(
    "div",
    { class: "nn-stack" },
    h(
      "div",
      { class: "nn-row" },
      search,
      h("label", { class: "nn-checkbox" }, flagged, "Only those with notes"),
      range,
      previous,
      next,
    ),
    sheet,
    h(
      "p",
      { class: "nn-aside" },
      "Choose a name, a task or a mark to open it. ? waits for your mark, and – was not answered. A tutor's own marks are underlined.",
    ),
  );
  return {
    element,
    update,
    focus: () => (leftFrom?.isConnected ? leftFrom.focus() : sheet.focus({ preventScroll: true })),
  };
}
