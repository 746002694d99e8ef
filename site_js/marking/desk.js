// What a tutor sees once there are hand-ins: progress, downloads, and one of the views.

import { button, fill, h } from "../dom.js";
import { difficultyView } from "./difficulty.js";
import { downloads } from "./downloads.js";
import { questionView } from "./question.js";
import { standing } from "./standing.js";
import { studentView } from "./student.js";
import { classTable } from "./table.js";

/** @typedef {import("./classroom.js").Row} Row */
/** @typedef {{element: HTMLElement, update: () => void, focus: () => void}} View */
/**
 * @typedef {object} Go Each shows a view, and returns it.
 * @property {() => View} class
 * @property {(row: Row) => View} student
 * @property {(task: any, row?: Row) => View & {focusChoice: () => void}} question
 */

/** While workers are busy, drawing more often would only slow them. */
const WHILE_MARKING_MS = 400;

/** @param {import("./classroom.js").Classroom} classroom */
export function desk(classroom) {
  const { rows, tasks } = classroom;
  /** @type {Row | undefined} */
  let lastRead;
  /** @type {Go} */
  const go = {
    class: () => show("Class", table),
    student: (row) => show("By student", studentView(classroom, go, (lastRead = row))),
    question: (task, row) => show("By question", questionView(classroom, go, task, row)),
  };
  const table = classTable(classroom, go);
  const nextToRead = () =>
    lastRead ?? rows.find((row) => row.counts && classroom.totalOf(row).toMark) ?? rows[0];
  const tabs = Object.entries({
    Class: () => go.class().focus(),
    "By question": () => tasks.length && go.question(classroom.firstToMark() ?? tasks[0]).focus(),
    "By student": () => rows.length && go.student(nextToRead()).focus(),
    "Hard questions": () => show("Hard questions", difficultyView(classroom, go)),
  }).map(([name, open]) => button(name, open, { class: "nn-tab" }));

  const [holder, progress, files] = [h("div"), standing(classroom), downloads(classroom)];
  let view = table;

  /**
   * @template {View} Shown
   * @param {string} name
   * @param {Shown} next
   */
  function show(name, next) {
    for (const tab of tabs) tab.ariaPressed = String(tab.textContent === name);
    view = next;
    next.update();
    fill(holder, next.element);
    return next;
  }

  let timer = 0;
  function update() {
    timer = 0;
    element.hidden = !rows.length && !classroom.refused.length;
    progress.update();
    files.update(rows.every((row) => row.result));
    view.update();
  }
  classroom.addEventListener("change", () => {
    if (!classroom.isMarking) clearTimeout(timer);
    if (!classroom.isMarking || !timer)
      timer = setTimeout(update, classroom.isMarking ? WHILE_MARKING_MS : 0);
  });

  const element = h(
    "div",
    { class: "nn-stack nn-desk" },
    progress.element,
    files.element,
    h("div", { class: "nn-tabs", role: "group", "aria-label": "View" }, tabs),
    holder,
  );
  go.class();
  update();
  return { element, update };
}
