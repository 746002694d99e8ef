// One student's answer to one task, with the checks' verdict and the tutor's mark and comment.

import { withCode } from "../blocks/checking.js";
import { fill, h, labelled, setText, uniqueId } from "../dom.js";
import { answerView } from "../handin/answer.js";
import { withReachableMaths } from "../handin/document.js";
import { showMarks } from "../work/progress.js";

/** @typedef {import("./classroom.js").Classroom} Classroom */
/** @typedef {ReturnType<import("./notes.js").Notes["others"]>} Others */

/**
 * The wording is the course's own, never a hand-in's.
 * @param {any} task
 */
export function promptOf(task) {
  return withReachableMaths(Object.assign(h("div", { class: "nn-prompt" }), { innerHTML: task.prompt }));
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
  return h("details", { class: "nn-fold", open }, h("summary", {}, name), shown);
}

/**
 * @param {Classroom} classroom
 * @param {import("./classroom.js").Row} row
 * @param {any} task
 * @param {{name: string, heading?: HTMLElement, wording?: import("../dom.js").Child[]}} options
 */
export function answerCard(classroom, row, task, { name, heading = h("b", {}, name), wording = [] }) {
  const noteId = row.noteIds[task.id];
  const most = showMarks(task.marks);
  const [earned, feedback, setAside] = [h("span"), h("div", { class: "nn-feedback" }), h("div")];
  const problem = h("div", { id: uniqueId(), class: "nn-problem", role: "alert" });
  const markField = h("input", {
    type: "text",
    inputmode: "decimal",
    autocomplete: "off",
    "aria-describedby": problem.id,
    oninput: saveMark,
  });
  const commentField = h("textarea", { rows: 1 });
  commentField.addEventListener("input", () => classroom.notes.save(noteId, { comment: commentField.value }));

  function saveMark() {
    const text = markField.value.trim().replace(",", ".");
    const isValid = /^\d*\.?\d*$/.test(text) && Number(`0${text}`) <= Math.max(task.marks, Number(most));
    markField.ariaInvalid = String(!isValid);
    setText(problem, isValid ? "" : `Give a mark from 0 to ${most}, or leave it empty.`);
    // On the way to a mistaken "15", the "1" was saved. That must not stand.
    classroom.notes.save(noteId, { marks: isValid && /\d/.test(text) ? Number(text) : null });
  }

  let shown = "";
  /**
   * In place, since a verdict can arrive while the tutor is typing.
   * @param {Others} others
   */
  function update(others) {
    const mark = classroom.markOf(row, task);
    const aside = (others.get(noteId) ?? []).map(([, { work }]) => work);
    if (shown === (shown = JSON.stringify([mark, aside]))) return;
    const { verdict, state, marks, isGiven, comment } = mark;
    element.dataset.state = state;
    setText(earned, task.marks ? standingOf(mark, most) : "");
    feedback.dataset.state = verdict.state;
    fill(feedback, withCode(verdict.feedback ?? ""));
    markField.placeholder = ["tutor", "waiting"].includes(verdict.state) ? "" : showMarks(verdict.marks);
    // A second tab may have changed them.
    const isInUse = (/** @type {Element} */ field) => field === document.activeElement && document.hasFocus();
    if (!isInUse(markField) && markField.ariaInvalid !== "true")
      markField.value = isGiven ? showMarks(marks) : "";
    if (!isInUse(commentField)) commentField.value = comment;
    const line = (/** @type {any} */ { marks, comment }) =>
      h(
        "p",
        { class: "nn-aside" },
        `Set aside when marks were merged: ${marks ?? "no mark"}. ${comment ?? ""}`,
      );
    fill(setAside, aside.map(line));
  }

  const { entries, outputs } = row.handIn;
  const element = h(
    "section",
    { class: "nn-card nn-task", "aria-label": name },
    h("div", { class: "nn-title" }, heading, earned),
    wording,
    answerView(task, entries[task.id]?.work, outputs[task.id], { forTutor: true }),
    feedback,
    h(
      "div",
      { class: "nn-note" },
      task.marks > 0 && labelled(`Mark out of ${most}`, markField),
      labelled("Comment", commentField),
    ),
    problem,
    setAside,
  );
  function focus() {
    if (!task.marks) return commentField.focus();
    markField.focus();
    markField.select();
  }
  return { element, update, focus, isValid: () => markField.ariaInvalid !== "true" };
}

/**
 * @param {ReturnType<Classroom["markOf"]>} mark
 * @param {string} most
 */
function standingOf({ state, marks, isToMark, isGiven }, most) {
  if (state === "waiting") return "Being checked…";
  if (isToMark) return "To mark";
  return `${showMarks(marks)} of ${most}${isGiven ? ", by a tutor" : ""}`;
}
