// Which tasks the class found hard, and how it most often went wrong.

import { withCode } from "../blocks/checking.js";
import { button, fill, h } from "../dom.js";
import { answerText } from "../handin/format.js";
import { promptOf } from "./card.js";
import { groupBy } from "./prints.js";

const COMMONEST = 3;

/**
 * @param {import("./classroom.js").Classroom} classroom
 * @param {import("./desk.js").Go} go
 * @returns {import("./desk.js").View}
 */
export function difficultyView(classroom, go) {
  const element = h("div", { class: "nn-stack nn-reading" });

  /** @param {any} task */
  function summarise(task) {
    const all = classroom.rows
      .filter((row) => row.counts && row.result)
      .map((row) => ({ row, ...classroom.markOf(row, task) }));
    const marked = all.filter(({ isToMark }) => !isToMark);
    const share = marked.reduce((sum, { marks }) => sum + marks, 0) / (marked.length * task.marks);
    // No two pieces of code are alike, nor answers about one's own run. There the check's feedback names the mistake.
    const byFeedback = task.kind === "cell" || task.evidence || task.playgrounds.length;
    const mistakes = groupBy(
      marked.filter(({ state }) => state !== "right"),
      ({ row, verdict, state }) => {
        const work = row.handIn.entries[task.id]?.work;
        if (state === "blank" || (task.kind === "cell" && !task.readonly && !answerText(work)))
          return "Not answered";
        return (
          (byFeedback ? verdict.feedback?.split("\n")[0] : answerText(work))?.slice(0, 300) || "Not right"
        );
      },
    );
    const commonest = [...mistakes].map(([text, group]) => ({ text, count: group.length }));
    return {
      task,
      share,
      count: marked.length,
      // Until most are marked, those that are left blank would make the task seem the hardest.
      isKnown: 2 * marked.length > all.length,
      commonest: commonest.sort((a, b) => b.count - a.count).slice(0, COMMONEST),
    };
  }

  /** @param {ReturnType<typeof summarise>} summary */
  function card({ task, share, count, commonest }) {
    return h(
      "section",
      { class: "nn-card nn-task", "aria-label": task.title },
      h(
        "div",
        { class: "nn-row" },
        button(task.title, () => go.question(task).focus(), { class: "nn-link nn-name" }),
        h(
          "span",
          {},
          `${Math.round(100 * share)}% of the marks, over ${count} hand-in${count > 1 ? "s" : ""}`,
        ),
        h("meter", { value: share, "aria-label": "Share of the marks" }),
      ),
      promptOf(task),
      commonest.map(({ text, count }) =>
        h("p", { class: "nn-mistake" }, h("b", {}, `${count} ×`), " ", withCode(text)),
      ),
    );
  }

  let shown = "";
  function update() {
    const summaries = classroom.tasks.filter((task) => task.marks).map(summarise);
    if (shown === (shown = JSON.stringify(summaries.map(({ share, count }) => [share, count])))) return;
    const cards = summaries
      .filter(({ isKnown }) => isKnown)
      .sort((a, b) => a.share - b.share)
      .map(card);
    const unknown = summaries.filter(({ isKnown }) => !isKnown).map(({ task }) => task.title);
    const leftOut = unknown.length ? ` Left out until most answers are marked: ${unknown.join(", ")}.` : "";
    fill(
      element,
      h("p", { class: "nn-aside" }, `Hardest first, each with its commonest wrong answers.${leftOut}`),
      cards,
    );
  }
  return { element, update, focus() {} };
}
