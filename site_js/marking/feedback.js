// A page of feedback for each student. It has no solution, and nothing about anyone but them and their partners.

import { withCode } from "../blocks/checking.js";
import { h } from "../dom.js";
import { answerView } from "../handin/answer.js";
import { standAlone, taskSection } from "../handin/document.js";
import { fileStem, namesOf } from "../handin/format.js";
import { showMarks } from "../work/progress.js";
import { promptOf } from "./card.js";
import { zip } from "./zip.js";

/** @typedef {import("./classroom.js").Classroom} Classroom */

/** @param {Classroom} classroom */
export function feedbackZip(classroom) {
  return zip(pages(classroom));
}

/**
 * @param {Classroom} classroom
 * @returns {Iterable<[string, Blob]>}
 */
function* pages(classroom) {
  /** @type {Map<string, number>} */
  const used = new Map();
  for (const { row, student } of classroom.credits()) {
    const stem = fileStem(student.name, student.id) || "student";
    const count = (used.get(stem.toLowerCase()) ?? 0) + 1;
    used.set(stem.toLowerCase(), count);
    yield [`${stem}${count > 1 ? ` (${count})` : ""}.html`, feedback(classroom, row)];
  }
}

/**
 * @param {Classroom} classroom
 * @param {import("./classroom.js").Row} row
 */
function feedback(classroom, row) {
  const { marks, total, toMark } = classroom.totalOf(row);
  const title = `Feedback on ${classroom.worksheet.title}`;
  const sections = classroom.tasks.map((task, i) => {
    const { verdict, state, comment, isGiven, isToMark } = marks[i];
    const earned = isToMark ? "Not yet marked" : `${showMarks(marks[i].marks)} of ${showMarks(task.marks)}`;
    return (
      (task.marks || comment) &&
      taskSection(
        task.title,
        task.marks ? earned : "",
        state,
        promptOf(task),
        answerView(task, row.handIn.entries[task.id]?.work),
        !isGiven && !!verdict.feedback && h("div", { class: "nn-aside" }, withCode(verdict.feedback)),
        comment && h("p", { class: "nn-typed" }, h("b", {}, "Your tutor: "), comment),
      )
    );
  });
  const summary = `${showMarks(total)} of ${showMarks(classroom.outOf)} marks${toMark ? `, with ${toMark} still to mark` : ""}.`;
  const header = h(
    "header",
    {},
    h("h1", {}, title),
    h("p", {}, h("b", {}, namesOf(row.handIn.students))),
    h("p", {}, summary),
  );
  return standAlone(title, [header, h("h2", {}, "Task by task"), ...sections]);
}
