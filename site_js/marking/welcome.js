// What a tutor sees before there are hand-ins: how marking goes, and what is kept from last time.

import { button, download, fill, h } from "../dom.js";
import { forgetResults } from "./kept.js";
import { MARKS_ENDING, Notes } from "./notes.js";
import { count } from "./standing.js";

const STEPS = [
  ["Drop the files.", "The checks mark code and fixed answers, here in your browser."],
  ["Mark the rest.", "Written answers come one after another. Your marks are saved as you type."],
  ["Download.", "You get a spreadsheet of marks, and a page of feedback for each student."],
];

/**
 * @param {string} course
 * @param {{id: string, title: string}[]} worksheets
 */
export function welcome(course, worksheets) {
  const kept = h("div", { class: "nn-stack" });

  /** @param {{id: string, title: string}} worksheet */
  function keptMarking({ id, title }) {
    const notes = new Notes(course, id);
    const marked = notes.count();
    async function forget() {
      if (!confirm(`Delete your marks and comments on "${title}" from this browser for good?`)) return;
      notes.clear();
      await forgetResults(course, id);
      update();
      element.focus();
    }
    const quiet = { class: "nn-button nn-quiet" };
    return (
      marked > 0 &&
      h(
        "div",
        { class: "nn-row nn-kept", role: "group", "aria-label": title },
        h(
          "span",
          {},
          h("b", {}, title),
          `: your marking of ${count(marked, "answer")} is kept. Drop the hand-ins again to carry on.`,
        ),
        button("Download it", () => download(id + MARKS_ENDING, notes.export()), quiet),
        button("Delete it", forget, quiet),
      )
    );
  }

  const update = () => fill(kept, worksheets.map(keptMarking));
  const steps = STEPS.map(([step, more]) => h("li", {}, h("b", {}, step), " ", more));
  const element = h("div", { class: "nn-stack nn-welcome", tabindex: -1 }, kept, h("ol", {}, steps));
  return { element, update };
}
