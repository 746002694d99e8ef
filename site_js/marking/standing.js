// How far marking has got, and anything that has stopped it.

import { button, h, setText } from "../dom.js";

/** How many of the latest moments of progress the time left is judged by. */
const MOMENTS = 20;

/** @param {number} number @param {string} thing */
export const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

/** @param {import("./classroom.js").Classroom} classroom */
export function standing(classroom) {
  const { rows, refused, notes } = classroom;
  const words = h("b", { role: "status", "aria-label": "Progress" });
  const bar = h("progress", { "aria-label": "Hand-ins checked" });
  const timeLeft = h("span", { class: "nn-aside" });
  const problem = h("div", { class: "nn-problem", role: "alert" });
  const retry = button("Try again", () => classroom.retry());
  /** @type {{at: number, checked: number}[]} */
  let moments = [];

  /** @param {number} checked */
  function estimate(checked) {
    if (!classroom.isMarking) moments = [];
    else if (checked > (moments.at(-1)?.checked ?? 0))
      moments = [...moments.slice(1 - MOMENTS), { at: performance.now(), checked }];
    if (moments.length < MOMENTS / 4) return "";
    const [first, last] = [moments[0], moments[moments.length - 1]];
    const minutes =
      ((rows.length - checked) * (last.at - first.at)) / (last.checked - first.checked) / 60_000;
    return minutes < 1 ? "Under a minute left." : `About ${count(Math.round(minutes), "minute")} left.`;
  }

  function update() {
    const checked = rows.filter((row) => row.result).length;
    const isDone = checked === rows.length;
    Object.assign(bar, { hidden: isDone, max: rows.length || 1, value: checked });
    const toMark = classroom.toMark();
    const parts = [
      `Marked ${checked} of ${count(rows.length, "hand-in")}.`,
      refused.length && `${count(refused.length, "file")} could not be marked.`,
      toMark && `${count(toMark, "answer")} for you to mark.`,
    ];
    words.ariaLive = isDone ? "polite" : "off"; // or a screen reader would call out every count
    setText(words, parts.filter(Boolean).join(" "));
    setText(timeLeft, estimate(checked));
    const { failure } = notes.store;
    setText(
      problem,
      classroom.failure || (failure && `${failure} Press "Download my marking" before you leave.`),
    );
    retry.hidden = !classroom.failure;
  }

  const row = h("div", { class: "nn-row nn-standing" }, words, bar, timeLeft, retry);
  return { element: h("div", { class: "nn-stack" }, row, problem), update };
}
