// All of one student's work.

import { button, h, setText } from "../dom.js";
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
    button(label, () => go.student(rows[rows.indexOf(row) + step]).focus(), {
      disabled: !rows[rows.indexOf(row) + step],
    });
  const counts = h("input", { type: "checkbox", onchange: () => classroom.setCounts(row, counts.checked) });
  const [total, remarks] = [
    h("output", { "aria-label": "Total" }),
    h("p", { class: "nn-problem nn-remarks" }),
  ];
  const title = h("b", { class: "nn-name", tabindex: -1 }, namesOf(handIn.students));
  const cards = tasks.map((task) =>
    answerCard(classroom, row, task, {
      name: task.title,
      wording: [promptOf(task), solutionOf(task, false)],
    }),
  );
  const firstToMark = () => cards[classroom.totalOf(row).marks.findIndex((mark) => mark.isToMark)];
  const jump = button("Go to an answer to mark", () => firstToMark()?.focus());
  const again = button("Run the checks again", () => classroom.markAgain([row]), {
    class: "nn-button nn-quiet",
  });

  function update() {
    const standing = classroom.totalOf(row);
    const toMark = standing.toMark ? `, with ${standing.toMark} to mark` : "";
    setText(
      total,
      row.result
        ? `${showMarks(standing.total)} of ${showMarks(classroom.outOf)}${toMark}`
        : "Being checked…",
    );
    setText(remarks, classroom.remarksOn(row));
    Object.assign(counts, { checked: row.counts, disabled: row.isCopy });
    jump.hidden = !standing.toMark;
    const others = classroom.notes.others();
    for (const card of cards) card.update(others);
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
    h(
      "div",
      { class: "nn-row" },
      jump,
      h("label", { class: "nn-checkbox" }, counts, "Count this hand-in"),
      again,
    ),
    remarks,
    whoDidWhat(handIn),
    cards.map((card) => card.element),
    h(
      "div",
      { class: "nn-row" },
      neighbour("On to the next student", 1),
      button("Back to the class", () => go.class().focus()),
    ),
  );
  return { element, update, focus: () => title.focus() };
}
