// What a tutor sees once there are hand-ins: progress, downloads, and one of the views.

import { button, download, fill, h, messageOf, setText } from "../dom.js";
import { difficultyView } from "./difficulty.js";
import { feedbackZip, gradebook } from "./exports.js";
import { MARKS_ENDING } from "./inbox.js";
import { questionView } from "./question.js";
import { studentView } from "./student.js";
import { classTable } from "./table.js";

/** @typedef {import("./classroom.js").Classroom} Classroom */
/** @typedef {{element: HTMLElement, update: () => void, focus?: () => void, keepFocus?: () => void}} View */
/** @typedef {{student: (row: import("./classroom.js").Row) => void, question: (task: any, enter?: boolean) => void}} Go */

/** While workers are busy, drawing more often would only slow them. */
const WHILE_MARKING_MS = 400;

/** @param {Classroom} classroom */
export function desk(classroom) {
  const { rows, tasks } = classroom;
  /** @type {Go} */
  const go = {
    student: (row) => show("By student", studentView(classroom, go, row)).focus?.(),
    question: (task, enter = true) =>
      show("By question", questionView(classroom, go, task))[enter ? "focus" : "keepFocus"]?.(),
  };
  const table = classTable(classroom, go);
  const firstToMark = () =>
    tasks.find((task) => rows.some((row) => row.counts && classroom.markOf(row, task).isToMark)) ?? tasks[0];
  const tabs = Object.entries({
    Class: () => show("Class", table),
    "By question": () => tasks.length && go.question(firstToMark()),
    "By student": () => rows.length && go.student(rows[0]),
    "Hard questions": () => show("Hard questions", difficultyView(classroom, go)),
  }).map(([name, open]) => button(name, open, { class: "nn-tab" }));

  const [holder, standing] = [h("div"), h("span", { role: "status", "aria-label": "Progress" })];
  const bar = h("progress", { "aria-label": "Hand-ins checked" });
  const problem = h("div", { class: "nn-problem", role: "alert" });
  const retry = button("Try again", () => classroom.retry());
  const { element: downloads, needAllMarks } = downloadRow(classroom);
  let view = table;

  /** @param {string} name @param {View} next */
  function show(name, next) {
    for (const tab of tabs) tab.ariaPressed = String(tab.textContent === name);
    fill(holder, (view = next).element);
    view.update();
    return view;
  }

  let timer = 0;
  function update() {
    timer = 0;
    const { refused, failure, store } = classroom;
    const checked = rows.filter((row) => row.result).length;
    const isDone = checked === rows.length;
    element.hidden = !rows.length && !refused.length;
    Object.assign(bar, { hidden: isDone, max: rows.length || 1, value: checked });
    const toMark =
      isDone && rows.reduce((sum, row) => sum + (row.counts ? classroom.totalOf(row).toMark : 0), 0);
    const parts = [
      `Marked ${checked} of ${count(rows.length, "hand-in")}.`,
      refused.length && `${count(refused.length, "file")} could not be marked.`,
      toMark && `${count(toMark, "answer")} for you to mark.`,
    ];
    setText(standing, parts.filter(Boolean).join(" "));
    setText(
      problem,
      failure || (store.failure && `${store.failure} Press "Download my marking" before you leave.`),
    );
    retry.hidden = !failure;
    for (const control of needAllMarks) control.disabled = !isDone;
    view.update();
  }
  classroom.addEventListener("change", () => {
    if (!classroom.isMarking) clearTimeout(timer);
    if (!classroom.isMarking || !timer)
      timer = setTimeout(update, classroom.isMarking ? WHILE_MARKING_MS : 0);
  });

  const element = h(
    "div",
    { class: "nn-stack" },
    h("div", { class: "nn-row nn-standing" }, standing, bar, retry),
    problem,
    downloads,
    h("div", { class: "nn-tabs", role: "group", "aria-label": "View" }, tabs),
    holder,
  );
  show("Class", table);
  update();
  return element;
}

/** @param {number} number @param {string} thing */
const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

/** @param {Classroom} classroom */
function downloadRow(classroom) {
  const { id } = classroom.worksheet;
  const semicolons = h("input", { type: "checkbox", checked: (0.5).toLocaleString().includes(",") });
  const outcome = h("span", { class: "nn-aside", role: "status" });
  const saveMarks = () => download(`${id}-marks.csv`, gradebook(classroom, semicolons.checked));
  async function saveFeedback() {
    try {
      outcome.textContent = "Writing feedback…";
      download(`${id}-feedback.zip`, await feedbackZip(classroom));
      outcome.textContent = "";
    } catch (error) {
      outcome.textContent = `The feedback could not be written. ${messageOf(error)}`;
    }
  }
  const needAllMarks = [
    button("Download marks", saveMarks, { class: "nn-button nn-primary" }),
    button("Download feedback", saveFeedback),
  ];
  const element = h(
    "div",
    { class: "nn-row" },
    needAllMarks,
    button("Download my marking", () => download(id + MARKS_ENDING, classroom.exportNotes()), {
      title: "Your marks and comments, for another tutor to drop on this page",
    }),
    h("label", { class: "nn-checkbox" }, semicolons, "My spreadsheet writes 0,5"),
    outcome,
  );
  return { element, needAllMarks };
}
