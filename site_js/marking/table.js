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
      const properties = { class: "nn-link", title: task.title, "aria-label": `Mark ${short}` };
      return heading(button(short, () => go.question(task), properties));
    }),
    heading("Notes"),
  );

  /** @type {WeakMap<object, {look: string, element: HTMLElement}>} Rows that look the same are left alone. */
  const drawn = new WeakMap();

  /** @param {Row} row */
  function studentRow(row) {
    const { total, toMark, marks } = classroom.totalOf(row);
    const cells = marks
      .filter((_, i) => classroom.tasks[i].marks)
      .map(({ state, marks, isGiven }) => {
        const text = { waiting: "…", tutor: "?", blank: "–" }[state] ?? showMarks(marks);
        return { state, text, isGiven };
      });
    const notes = classroom.notesOn(row).join(" ");
    const look = JSON.stringify([cells, notes]);
    const known = drawn.get(row);
    if (known?.look === look) return known.element;
    const element = h(
      "tr",
      { "data-counts": String(row.counts) },
      h(
        "th",
        { scope: "row" },
        button(row.name || "No name", () => go.student(row), { class: "nn-link", title: row.path }),
      ),
      h("td", {}, h("b", {}, row.result ? showMarks(total) : "…"), toMark > 0 && " + ?"),
      cells.map(({ state, text, isGiven }) =>
        h("td", { "data-state": state }, isGiven ? h("u", {}, text) : text),
      ),
      h("td", {}, notes),
    );
    drawn.set(row, { look, element });
    return element;
  }

  /** @param {import("./inbox.js").Arrival} arrival */
  function refusedRow(arrival) {
    const element =
      drawn.get(arrival)?.element ??
      h(
        "tr",
        { class: "nn-refused" },
        h(
          "th",
          { scope: "row", title: arrival.path },
          arrival.path.split("/").pop(),
          arrival.sender && h("div", {}, arrival.sender.label),
        ),
        h("td", { colspan: tasks.length + 2 }, arrival.problem),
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
          matches(`${row.name} ${row.people} ${row.path}`) &&
          (!flagged.checked || classroom.notesOn(row).length),
      ),
    ];
    const rows = all
      .slice(first, first + PAGE)
      .map((item) => ("key" in item ? studentRow(item) : refusedRow(item)));
    if (rows.length !== body.children.length) fill(body, rows);
    else if (rows.some((row, i) => row.parentNode && row !== body.children[i])) fill(body, rows);
    else rows.forEach((row, i) => row.parentNode || body.children[i].replaceWith(row));
    setText(
      range,
      all.length ? `${first + 1} to ${first + rows.length} of ${all.length}` : "Nobody matches.",
    );
    previous.hidden = next.hidden = all.length <= PAGE;
    [previous.disabled, next.disabled] = [first === 0, first + PAGE >= all.length];
  }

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
    h(
      "div",
      { class: "nn-class", tabindex: 0, role: "group", "aria-label": "Marks by student" },
      h("table", { class: "nn-sheet" }, h("thead", {}, head), body),
    ),
    h(
      "p",
      { class: "nn-aside" },
      "? waits for your mark, and – was not answered. A tutor's own marks are underlined.",
    ),
  );
  return { element, update };
}
