// One task across the class, a student at a time, with hands on the keyboard.

import { button, fill, h, setText } from "../dom.js";
import { answerCard, promptOf, solutionOf } from "./card.js";

/** @typedef {import("./classroom.js").Row} Row */

const LONGEST_CHOICE = 70;

/**
 * @param {import("./classroom.js").Classroom} classroom
 * @param {import("./desk.js").Go} go
 * @param {any} task
 * @param {Row} [start] By default, the first whose answer waits for a mark.
 * @returns {import("./desk.js").View & {focusChoice: () => void}}
 */
export function questionView(classroom, go, task, start) {
  const { tasks } = classroom;
  const isToMark = (/** @type {Row} */ row) => classroom.markOf(row, task).isToMark;
  const listed = () => classroom.rows.filter((row) => row.counts || row === start);
  /** @type {Row | undefined} */
  let row;
  /** @type {ReturnType<typeof answerCard> | undefined} */
  let card;

  const choice = h(
    "select",
    { "aria-label": "Question", onchange: () => go.question(tasks[choice.selectedIndex]).focusChoice() },
    tasks.map((each) => h("option", { selected: each === task }, nameOf(each))),
  );
  const skip = h("input", { type: "checkbox" });
  const [standing, holder] = [h("span", { class: "nn-aside", role: "status" }), h("div", { onkeydown })];
  const ending = h("div", { class: "nn-row nn-ending", hidden: true });

  /** @param {Row} next */
  function show(next) {
    row = next;
    const heading = button(next.name, () => go.student(next).focus(), {
      class: "nn-link",
      title: "All of this hand-in",
    });
    card = answerCard(classroom, next, task, { name: next.name, heading });
    fill(holder, card.element);
  }

  /** @param {1 | -1} step */
  function move(step) {
    if (!row || !card?.isValid()) return card?.focus();
    const rows = listed();
    const place = rows.indexOf(row);
    // Going back is for changing a mark, so it skips nobody.
    const next =
      step < 0 ? rows[place - 1] : rows.slice(place + 1).find((each) => !skip.checked || isToMark(each));
    ending.hidden = true;
    if (next) show(next);
    update();
    if (next || step < 0) card.focus();
    else offerWhatIsLeft();
  }

  /** Takes the focus too, or the next mark typed would overwrite the last student's. */
  function offerWhatIsLeft() {
    const left = listed().some(isToMark) ? task : classroom.firstToMark();
    const onward = left
      ? button(`Mark the rest of ${left.title}`, () => go.question(left).focus())
      : button("Back to the class", () => go.class().focus());
    onward.classList.add("nn-primary");
    fill(ending, h("span", {}, "That was the last student."), onward);
    ending.hidden = false;
    onward.focus();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const { target, key, ctrlKey, metaKey } = event;
    const isDone =
      target instanceof HTMLInputElement || (target instanceof HTMLTextAreaElement && (ctrlKey || metaKey));
    if (key !== "Enter" || event.isComposing || !isDone) return;
    event.preventDefault();
    move(event.shiftKey ? -1 : 1);
  }

  function update() {
    const rows = listed();
    const first = row && rows.includes(row) ? undefined : (start ?? rows.find(isToMark) ?? rows[0]);
    if (first) show(first);
    card?.update(classroom.notes.others());
    const place = row ? rows.indexOf(row) + 1 : 0;
    setText(standing, `${place} of ${rows.length} · ${rows.filter(isToMark).length} still to mark`);
  }

  const element = h(
    "div",
    { class: "nn-stack nn-reading" },
    choice,
    promptOf(task),
    solutionOf(task, task.type === "text"),
    holder,
    ending,
    h(
      "div",
      { class: "nn-row" },
      button("Previous student", () => move(-1)),
      button("Next student", () => move(1)),
      h("label", { class: "nn-checkbox" }, skip, "Skip those already marked"),
      standing,
    ),
    h(
      "p",
      { class: "nn-aside nn-for-keys" },
      "Type a mark, and press Enter for the next student or Shift+Enter for the one before. In a comment, hold Ctrl too.",
    ),
  );
  return { element, update, focus: () => card?.focus(), focusChoice: () => choice.focus() };
}

/** @param {any} task */
function nameOf(task) {
  const name = `${task.title}: ${promptOf(task).textContent}`.replace(/\s+/g, " ");
  return name.length > LONGEST_CHOICE ? `${name.slice(0, name.lastIndexOf(" ", LONGEST_CHOICE))} …` : name;
}
