// One task across the class, a student at a time, with hands on the keyboard.

import { button, fill, h, setText } from "../dom.js";
import { answerCard, promptOf, solutionOf } from "./card.js";

/**
 * @param {import("./classroom.js").Classroom} classroom
 * @param {import("./desk.js").Go} go
 * @param {any} task
 * @returns {import("./desk.js").View}
 */
export function questionView(classroom, go, task) {
  const { tasks } = classroom;
  const counted = () => classroom.rows.filter((row) => row.counts);
  const isToMark = (/** @type {import("./classroom.js").Row} */ row) => classroom.markOf(row, task).isToMark;
  let place = Math.max(counted().findIndex(isToMark), 0);

  const choice = h(
    "select",
    { "aria-label": "Question", onchange: () => go.question(tasks[choice.selectedIndex], false) },
    tasks.map((each) =>
      h("option", { selected: each === task }, `${each.title}: ${promptOf(each).textContent?.slice(0, 60)}`),
    ),
  );
  const skip = h("input", { type: "checkbox" });
  const [standing, holder] = [h("span", { class: "nn-aside", role: "status" }), h("div", { onkeydown })];
  const focus = () => {
    const field = /** @type {HTMLInputElement | null} */ (holder.querySelector("input, textarea"));
    field?.focus();
    if (field instanceof HTMLInputElement) field.select();
  };

  /** @param {number} step */
  function move(step) {
    const rows = counted();
    if (holder.querySelector("[aria-invalid=true]")) return focus();
    let to = place + step;
    while (skip.checked && rows[to] && !isToMark(rows[to])) to += step;
    if (rows[to]) place = to;
    update();
    focus();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const isTypingLines = event.target instanceof HTMLTextAreaElement && !event.ctrlKey && !event.metaKey;
    if (event.key !== "Enter" || event.isComposing || isTypingLines) return;
    event.preventDefault();
    move(event.shiftKey ? -1 : 1);
  }

  /** @type {unknown[]} */
  let shown = [];
  function update() {
    const rows = counted();
    const row = rows[place];
    setText(
      standing,
      row ? `${place + 1} of ${rows.length} · ${rows.filter(isToMark).length} still to mark` : "",
    );
    if (shown[0] === row && shown[1] === row?.result) return;
    shown = [row, row?.result];
    fill(holder, row && answerCard(classroom, row, task, { heading: row.name }));
  }

  const element = h(
    "div",
    { class: "nn-stack nn-reading" },
    choice,
    promptOf(task),
    solutionOf(task, task.type === "text"),
    h(
      "div",
      { class: "nn-row" },
      button("Previous student", () => move(-1)),
      button("Next student", () => move(1)),
      h("label", { class: "nn-checkbox" }, skip, "Skip those already marked"),
      standing,
    ),
    holder,
    h(
      "p",
      { class: "nn-aside" },
      "Type a mark, and press Enter for the next student or Shift+Enter for the one before. In a comment, hold Ctrl too.",
    ),
  );
  return { element, update, focus, keepFocus: () => choice.focus() };
}
