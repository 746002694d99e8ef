// One student's answer to one task, with the checks' verdict and the tutor's mark and comment.

import { withCode } from "../blocks/checking.js";
import { h, uniqueId } from "../dom.js";
import { answerView } from "../handin/answer.js";
import { showMarks } from "../work/progress.js";

/** @typedef {import("./classroom.js").Classroom} Classroom */

/**
 * The wording is the course's own, never a hand-in's.
 * @param {any} task
 */
export function promptOf(task) {
  return Object.assign(h("div", { class: "nn-prompt" }), { innerHTML: task.prompt });
}

/**
 * Only the private copy has solutions.
 * @param {any} task
 * @param {boolean} open
 */
export function solutionOf(task, open) {
  const { solution } = task;
  if (!solution) return false;
  const shown = solution.code ? h("pre", { class: "nn-code" }, solution.code) : answerView(task, solution);
  const name = task.type === "text" ? "Model answer" : "Solution";
  return h("details", { class: "nn-solution", open }, h("summary", {}, name), shown);
}

/**
 * @param {Classroom} classroom
 * @param {import("./classroom.js").Row} row
 * @param {any} task
 * @param {{heading: string, wording?: import("../dom.js").Child[], others?: ReturnType<Classroom["otherNotes"]>}} options
 */
export function answerCard(classroom, row, task, { heading, wording = [], others = classroom.otherNotes() }) {
  const now = () => classroom.markOf(row, task);
  const { verdict, marks, isGiven, comment } = now();
  const earned = h("span");
  const problem = h("div", { class: "nn-problem", role: "alert" });
  const markField = h("input", {
    id: uniqueId(),
    type: "text",
    inputmode: "decimal",
    autocomplete: "off",
    value: isGiven && showMarks(marks),
    placeholder: verdict.state !== "tutor" && showMarks(verdict.marks),
    oninput: saveMark,
  });
  const commentField = h("textarea", { id: uniqueId(), rows: 1 }, comment);
  commentField.addEventListener("input", () =>
    classroom.saveNote(row, task, { comment: commentField.value }),
  );

  function saveMark() {
    const text = markField.value.trim().replace(",", ".");
    const isValid = /^\d*\.?\d*$/.test(text) && Number(`0${text}`) <= task.marks;
    markField.ariaInvalid = String(!isValid);
    problem.textContent = isValid ? "" : `Give a mark from 0 to ${showMarks(task.marks)}, or leave it empty.`;
    // On the way to a mistaken "15", the "1" was saved. That must not stand.
    classroom.saveNote(row, task, { marks: isValid && /\d/.test(text) ? Number(text) : undefined });
    show();
  }

  function show() {
    const { state, marks, isToMark, isGiven } = now();
    element.dataset.state = state;
    const outOf = `${showMarks(marks)} of ${showMarks(task.marks)}${isGiven ? ", by a tutor" : ""}`;
    earned.textContent = !task.marks
      ? ""
      : state === "waiting"
        ? "Being checked…"
        : isToMark
          ? "To mark"
          : outOf;
  }

  /** @param {string} label @param {HTMLElement} input */
  const field = (label, input) =>
    h("div", { class: "nn-field" }, h("label", { for: input.id }, label), input);
  const element = h(
    "section",
    { class: "nn-card nn-task", "aria-label": heading },
    h("div", { class: "nn-title" }, h("b", {}, heading), earned),
    wording,
    answerView(task, row.handIn.entries[task.id]?.work, row.handIn.outputs[task.id]),
    verdict.state !== "blank" &&
      h("div", { class: "nn-feedback", "data-state": verdict.state }, withCode(verdict.feedback ?? "")),
    h(
      "div",
      { class: "nn-note" },
      task.marks > 0 && field(`Mark out of ${showMarks(task.marks)}`, markField),
      field("Comment", commentField),
    ),
    problem,
    (others.get(row.noteIds[task.id]) ?? []).map(([, { work }]) =>
      h(
        "p",
        { class: "nn-aside" },
        `Set aside when marks were merged: ${work.marks ?? "no mark"}. ${work.comment ?? ""}`,
      ),
    ),
  );
  show();
  return element;
}
