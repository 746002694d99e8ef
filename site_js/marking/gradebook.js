// The class's marks as a CSV file, in which nobody goes missing.

import { namesOf } from "../handin/format.js";
import { showMarks } from "../work/progress.js";
import { personOf } from "./prints.js";

/** @typedef {import("./classroom.js").Classroom} Classroom */
/** @typedef {string | number | undefined} Field */

/** Without this, Excel reads the file in the computer's old code page, and garbles accents. */
const BYTE_ORDER_MARK = "\ufeff";

/**
 * A line for each student, and one for each file that could not be marked.
 * @param {Classroom} classroom
 * @param {boolean} semicolons With decimal commas, as Excel expects in much of the world.
 */
export function gradebook(classroom, semicolons) {
  const tasks = classroom.tasks.filter((task) => task.marks);
  const titles = tasks.map((task) => `${task.title} (${showMarks(task.marks)})`);
  const markColumns = ["Total", "Out of", "Still to mark", ...titles];
  const noMarks = markColumns.map(() => undefined);

  /** @param {import("./classroom.js").Row} row */
  function marksOf(row) {
    const { total, toMark } = classroom.totalOf(row);
    const marks = tasks.map((task) => classroom.markOf(row, task));
    return [total, classroom.outOf, toMark, ...marks.map((mark) => (mark.isToMark ? undefined : mark.marks))];
  }

  /** @type {Field[][]} */
  const lines = [
    ["Name", "Student id", ...markColumns, "Partners", "Sent by", "Handed in", "File", "Notes"],
    ...[...classroom.credits(), ...uncredited(classroom)].map(({ row, student }) => [
      student.name,
      student.id,
      ...(row.counts ? marksOf(row) : noMarks),
      namesOf(row.handIn.students.filter((other) => other !== student)),
      row.sender?.label,
      new Date(row.handIn.made).toISOString(),
      row.path,
      classroom.remarksOn(row).replace(/\.?\n/g, ". "),
    ]),
    ...classroom.refused.map(({ path, sender, handIn, problem }) => [
      handIn?.students[0].name ?? sender?.label,
      handIn?.students[0].id,
      ...noMarks,
      undefined,
      sender?.label,
      undefined,
      path,
      problem,
    ]),
  ];
  return asCsv(lines, semicolons);
}

/**
 * Students who are named only in hand-ins that the tutor has chosen not to count.
 * @param {Classroom} classroom
 */
function uncredited(classroom) {
  const listed = new Set(classroom.credits().map(({ student }) => personOf(student)));
  return classroom.rows
    .filter((row) => classroom.notes.on(row.key).counts === false)
    .flatMap((row) => row.handIn.students.map((student) => ({ row, student })))
    .filter(({ student }) => !listed.has(personOf(student)) && listed.add(personOf(student)));
}

/** @param {Field[][]} lines @param {boolean} semicolons */
function asCsv(lines, semicolons) {
  /** @param {Field} value */
  const field = (value) => {
    if (typeof value === "number") return showMarks(value).replace(".", semicolons ? "," : ".");
    // A spreadsheet would run such text as a formula, even in quotes.
    return value ? `"${value.replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r\n])/, "'").replaceAll('"', '""')}"` : "";
  };
  return (
    BYTE_ORDER_MARK + lines.map((line) => `${line.map(field).join(semicolons ? ";" : ",")}\r\n`).join("")
  );
}
