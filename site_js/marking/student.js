// All of one student's work.

import { button, fill, h, setText } from "../dom.js";
import { showTime, whoDidWhat } from "../handin/document.js";
import { namesOf } from "../handin/format.js";
import { showMarks } from "../work/progress.js";
import { answerCard, promptOf, solutionOf } from "./card.js";

/**
 * @param {import("./classroom.js").Classroom} classroom
 * @param {import("./desk.js").Go} go
 * @param {import("./classroom.js").Row} row
 * @returns {import("./desk.js").View}
 */
export function studentView(classroom, go, row) {
  const { rows, tasks } = classroom;
  const { handIn, sender, path } = row;
  /** @param {string} label @param {number} step */
  const neighbour = (label, step) =>
    button(label, () => go.student(rows[rows.indexOf(row) + step]), {
      disabled: !rows[rows.indexOf(row) + step],
    });
  const counts = h("input", { type: "checkbox", onchange: () => classroom.setCounts(row, counts.checked) });
  const [total, notes, cards] = [
    h("output", { "aria-label": "Total" }),
    h("p", { class: "nn-problem" }),
    h("div", { class: "nn-stack" }),
  ];
  const title = h("b", { class: "nn-name", tabindex: -1 }, namesOf(handIn.students));

  /** @type {unknown} */
  let shown = "nothing";
  function update() {
    setText(total, `${showMarks(classroom.totalOf(row).total)} of ${showMarks(classroom.outOf)}`);
    setText(notes, classroom.notesOn(row).join(" "));
    counts.checked = row.counts;
    if (shown === (shown = row.result)) return;
    const others = classroom.otherNotes();
    const card = (/** @type {any} */ task) =>
      answerCard(classroom, row, task, {
        heading: task.title,
        wording: [promptOf(task), solutionOf(task, false)],
        others,
      });
    fill(cards, tasks.map(card));
  }

  const element = h(
    "div",
    { class: "nn-stack nn-reading" },
    h(
      "div",
      { class: "nn-row" },
      title,
      total,
      neighbour("Previous student", -1),
      neighbour("Next student", 1),
    ),
    h(
      "p",
      { class: "nn-aside" },
      [showTime(handIn.made), sender && `sent by ${sender.label}`, path].filter(Boolean).join(" · "),
    ),
    h("label", { class: "nn-checkbox" }, counts, "Count this hand-in"),
    notes,
    whoDidWhat(handIn),
    cards,
  );
  return { element, update, focus: () => title.focus() };
}
