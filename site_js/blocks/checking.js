// What cells and questions share: a heading with marks, Check, feedback and hints.

import { button, fill, h, messageOf, setText, uniqueId } from "../dom.js";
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
 * Makes `element` a task's card, with its heading. The caller places the other parts.
 * @param {HTMLElement} element
 * @param {any} spec
 * @param {import("../page.js").Page} page
 * @param {{read: () => any, save: (changes: object) => void}} work
 */
export function checking(element, spec, { python, runner, blocks }, work) {
  const marks = h("span", { class: "nn-marks" });
  const title = h("b", { id: uniqueId() }, spec.title);
  element.classList.add("nn-card", "nn-task");
  element.role = "group"; // so that a screen reader says whose Check button this is
  element.setAttribute("aria-labelledby", title.id);
  element.prepend(h("div", { class: "nn-title nn-ui" }, title, marks));
  const feedback = h("div", { class: "nn-feedback", role: "status" });
  const advice = h("div", { class: "nn-advice" });
  const hints = /** @type {HTMLElement[]} */ ([...element.querySelectorAll(".nn-hint")]);
  const hint = button("Hint", () => {
    work.save({ hints: (work.read().hints ?? 0) + 1 });
    show();
    if (hint.hidden) Object.assign(hints[hints.length - 1], { tabIndex: -1 }).focus();
  });
  hint.classList.add("nn-quiet");
  const check = button("Check", () => (underWay ? runner.stop() : run()), { hidden: !spec.automatic });
  let underWay = false;
  let edits = 0;

  async function run() {
    if (underWay) return;
    underWay = true;
    // A quick check should not flash a Stop button.
    const slow = setTimeout(() => {
      check.textContent = "Stop";
      say(python.state === "ready" ? "Checking…" : "Waiting for Python…");
    }, 250);
    const before = edits;
    const seen = Object.fromEntries(
      spec.playgrounds.map((/** @type {string} */ id) => [id, blocks.get(id).driver.saved]),
    );
    try {
      const verdict = await runner.check(spec, { ...work.read(), seen });
      if (edits === before) work.save({ verdict, seen });
      show();
    } catch (error) {
      say(messageOf(error));
    }
    clearTimeout(slow);
    check.textContent = "Check";
    underWay = false;
  }

  /** @param {string} text What stands in for a verdict. */
  function say(text) {
    feedback.dataset.state = "blank";
    fill(feedback, text);
  }

  function show() {
    const { hints: revealed = 0, verdict: stored } = work.read();
    const verdict = verdictOn(spec, work.read());
    const outOf = `${showMarks(spec.marks)} mark${spec.marks === 1 ? "" : "s"}`;
    const earned = verdict && verdict.state !== "blank" ? `${showMarks(Number(verdict.marks))} of ` : "";
    marks.textContent = !spec.marks ? "" : spec.automatic ? earned + outOf : `${outOf}, given by your tutor`;
    element.dataset.state = feedback.dataset.state = verdict?.state ?? "blank";
    if (verdict) fill(advice);
    if (verdict) fill(feedback, h("b", {}, VERDICTS[verdict.state]), " ", withCode(String(verdict.feedback)));
    else fill(feedback, stored && "This check has been updated. Press Check again.");
    hints.forEach((passage, i) => (passage.hidden = i >= revealed));
    hint.hidden = revealed >= hints.length;
    setText(hint, revealed ? "Another hint" : "Hint");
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

  /** Leaves feedback on screen after its verdict has gone, for a student who is acting on it. */
  function keepAdvice() {
    const verdict = verdictOn(spec, work.read());
    if (verdict?.feedback && verdict.state !== "right")
      fill(advice, h("b", {}, "Before your change:"), " ", withCode(String(verdict.feedback)));
  }

  return {
    check,
    hint,
    below: [feedback, advice, h("div", { "aria-live": "polite" }, hints)],
    show,
    edit,
    keepAdvice,
    dropAdvice: () => fill(advice),
    run,
  };
}
