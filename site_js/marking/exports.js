// What leaves the marking page: a gradebook, and each student's feedback.

import { withCode } from "../blocks/checking.js";
import { h } from "../dom.js";
import { answerView } from "../handin/answer.js";
import { standAlone, taskSection } from "../handin/document.js";
import { fileStem, namesOf } from "../handin/format.js";
import { showMarks } from "../work/progress.js";
import { promptOf } from "./card.js";
import { BlobReader, BlobWriter, ZipWriter } from "./zip.js";

/** @typedef {import("./classroom.js").Classroom} Classroom */

/** Without this, Excel reads the file in the computer's old code page, and garbles accents. */
const BYTE_ORDER_MARK = "\ufeff";

/**
 * Each student who gets a mark, with the hand-in that it comes from.
 * @param {Classroom} classroom
 */
function credits({ rows }) {
  return rows.flatMap((row) =>
    row.credited.toSorted().map((place) => ({ row, student: row.handIn.students[place] })),
  );
}

/**
 * A line for each student, and one for each file that could not be marked, so that nobody goes missing.
 * @param {Classroom} classroom
 * @param {boolean} semicolons With decimal commas, as Excel expects in much of the world.
 */
export function gradebook(classroom, semicolons) {
  const marked = classroom.tasks.filter((task) => task.marks);
  const titles = marked.map((task) => `${task.title} (${showMarks(task.marks)})`);
  /** @type {(string | number | undefined)[][]} */
  const lines = [
    [
      "Name",
      "Student id",
      "Total",
      "Out of",
      "Still to mark",
      ...titles,
      "Partners",
      "Sent by",
      "Handed in",
      "File",
      "Notes",
    ],
    ...credits(classroom).map(({ row, student }) => {
      const { marks, total, toMark } = classroom.totalOf(row);
      return [
        student.name,
        student.id,
        total,
        classroom.outOf,
        toMark,
        ...marks
          .filter((_, i) => classroom.tasks[i].marks)
          .map((mark) => (mark.isToMark ? undefined : mark.marks)),
        namesOf(row.handIn.students.filter((other) => other !== student)),
        row.sender?.label,
        new Date(row.handIn.made).toISOString(),
        row.path,
        classroom.notesOn(row).join(" "),
      ];
    }),
    ...classroom.refused.map(({ path, sender, handIn, problem }) => [
      handIn?.students[0].name ?? sender?.label,
      ...Array(5 + marked.length).fill(undefined),
      sender?.label,
      undefined,
      path,
      problem,
    ]),
  ];
  /** @param {string | number | undefined} value */
  const field = (value) => {
    if (typeof value === "number") return showMarks(value).replace(".", semicolons ? "," : ".");
    // A spreadsheet would run such text as a formula, even in quotes.
    return value ? `"${value.replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r\n])/, "'").replaceAll('"', '""')}"` : "";
  };
  return (
    BYTE_ORDER_MARK + lines.map((line) => `${line.map(field).join(semicolons ? ";" : ",")}\r\n`).join("")
  );
}

/**
 * A page for each student. It has no solution, and nothing about anyone but them and their partners.
 * @param {Classroom} classroom
 */
export async function feedbackZip(classroom) {
  const zip = new ZipWriter(new BlobWriter("application/zip"));
  /** @type {Map<string, number>} */
  const used = new Map();
  for (const { row, student } of credits(classroom)) {
    const stem = fileStem(student.name, student.id) || "student";
    const count = (used.get(stem.toLowerCase()) ?? 0) + 1;
    used.set(stem.toLowerCase(), count);
    await zip.add(`${stem}${count > 1 ? ` (${count})` : ""}.html`, new BlobReader(feedback(classroom, row)));
  }
  return zip.close();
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
        !isGiven && state !== "blank" && h("div", { class: "nn-aside" }, withCode(verdict.feedback ?? "")),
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
  return standAlone(title, [header, ...sections]);
}
