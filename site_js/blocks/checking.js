// What cells and questions share: a heading with marks, Check, feedback and hints.

import { button, fill, h, messageOf } from "../dom.js";
import { showMarks, verdictOn } from "../work/progress.js";

/** @type {Record<string, string>} */
const VERDICTS = { right: "✓ Right.", partly: "◐ Partly right.", wrong: "✗ Not yet.", blank: "", tutor: "" };

/**
 * Text in which `this` is code, and so is anything between lines of three backticks.
 * @param {string} text
 */
export function withCode(text) {
  return text
    .split(/\n?```\n?/)
    .flatMap((passage, i) =>
      i % 2
        ? h("pre", {}, passage)
        : passage.split("`").map((piece, j) => (j % 2 ? h("code", {}, piece) : piece)),
    );
}

/**
 * A block's title and the start of its prompt.
 * @param {HTMLElement} element
 * @param {any} spec
 */
export function labelOf(element, spec) {
  const prompt = element.querySelector(".nn-prompt")?.textContent?.trim().replace(/\s+/g, " ").slice(0, 200);
  return prompt ? `${spec.title}: ${prompt}` : spec.title;
}

/**
 * @param {HTMLElement} element
 * @param {any} spec
 * @param {import("../page.js").Page} page
 * @param {{read: () => any, save: (changes: object) => void}} work
 */
export function checking(element, spec, { runner, blocks }, work) {
  const marks = h("span", { class: "nn-marks" });
  const heading = h("div", { class: "nn-title nn-ui" }, h("b", {}, spec.title), marks);
  const feedback = h("div", { class: "nn-feedback", role: "status" });
  const hints = /** @type {HTMLElement[]} */ ([...element.querySelectorAll(".nn-hint")]);
  const hint = button("Hint", () => {
    work.save({ hints: (work.read().hints ?? 0) + 1 });
    show();
  });
  hint.classList.add("nn-quiet");
  const check = button("Check", () => (underWay ? runner.stop() : run()), { hidden: !spec.automatic });
  let underWay = false;
  let edits = 0;

  async function run() {
    if (underWay) return;
    underWay = true;
    // A quick check should not flash a Stop button.
    const slow = setTimeout(() => (check.textContent = "Stop"), 250);
    const before = edits;
    const seen = Object.fromEntries(
      spec.playgrounds.map((/** @type {string} */ id) => [id, blocks.get(id).driver.saved]),
    );
    try {
      const verdict = await runner.check(spec, { ...work.read(), seen });
      if (edits === before) work.save({ verdict, seen });
      show();
    } catch (error) {
      feedback.dataset.state = "blank";
      fill(feedback, messageOf(error));
    }
    clearTimeout(slow);
    check.textContent = "Check";
    underWay = false;
  }

  function show() {
    const { hints: revealed = 0, verdict: stored } = work.read();
    const verdict = verdictOn(spec, work.read());
    const outOf = `${showMarks(spec.marks)} mark${spec.marks === 1 ? "" : "s"}`;
    const earned = verdict && verdict.state !== "blank" ? `${showMarks(Number(verdict.marks))} of ` : "";
    marks.textContent = !spec.marks ? "" : spec.automatic ? earned + outOf : `${outOf}, given by your tutor`;
    element.dataset.state = feedback.dataset.state = verdict?.state ?? "blank";
    if (verdict) fill(feedback, h("b", {}, VERDICTS[verdict.state]), " ", withCode(String(verdict.feedback)));
    else fill(feedback, stored && "This check has been updated. Press Check again.");
    hints.forEach((passage, i) => (passage.hidden = i >= revealed));
    hint.hidden = revealed >= hints.length;
    hint.textContent = revealed ? "Another hint" : "Hint";
  }

  /**
   * Save a change to the answer. The verdict was on the old one.
   * @param {object} changes
   */
  function edit(changes) {
    edits++;
    work.save({ ...changes, verdict: undefined });
    show();
  }

  return {
    heading,
    check,
    hint,
    below: [feedback, h("div", { "aria-live": "polite" }, hints)],
    show,
    edit,
    run,
  };
}
