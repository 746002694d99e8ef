// The one file that a student hands in: a report to read, with its data inside.

import { withCode } from "../blocks/checking.js";
import { h } from "../dom.js";
import { base64Of } from "../wire.js";
import { marksByPart, showMarks, showTotal, verdictOn } from "../work/progress.js";
import { answerView } from "./answer.js";
import { showTime, standAlone, taskSection, whoDidWhat, withReachableMaths } from "./document.js";
import { LARGEST_HAND_IN, NAME, embed, isAnswered, namesOf, tasksOf } from "./format.js";
import { outline, titleOf } from "./outline.js";

/**
 * @param {import("../page.js").Page} page
 * @param {import("./format.js").HandIn} handIn
 */
export async function report(page, handIn) {
  const sections = outline(page).map(({ heading, spec, element }) => {
    if (!spec) return h("h2", {}, heading);
    if ("marks" in spec) return taskView(spec, element, handIn);
    return (
      spec.kind === "playground" && playgroundView(page.blocks.get(spec.id).driver, element, handIn, spec)
    );
  });
  const unchecked = tasksOf(page.data.blocks).filter((task) => {
    const work = handIn.entries[task.id]?.work;
    return task.automatic && task.marks && isAnswered(work) && !verdictOn(task, work);
  }).length;
  const names = namesOf(handIn.students);
  const header = h(
    "header",
    {},
    h("h1", {}, titleOf(page)),
    h("p", {}, h("b", {}, names), ` · ${showTime(handIn.made)}`),
    h(
      "p",
      {},
      `${showTotal(marksByPart(page))} from the checks, before a tutor's marking.`,
      unchecked > 0 &&
        ` Answers that were not checked (${unchecked}) are not in that, and will still be marked.`,
    ),
    whoDidWhat(handIn),
    h("p", { class: "nn-aside" }, "To carry on with this work, drop this file on the worksheet."),
  );
  const contents = [header, ...(await Promise.all(sections))];
  const file = standAlone(`${titleOf(page)}: ${names}`, contents, { name: NAME, ending: embed(handIn) });
  if (file.size > LARGEST_HAND_IN)
    throw new Error("The hand-in would be over 100 MB. Remove a large data file or plot, and try again.");
  return file;
}

/**
 * @param {any} spec
 * @param {Element} element
 * @param {import("./format.js").HandIn} handIn
 */
async function taskView(spec, element, { entries, outputs }) {
  const work = entries[spec.id]?.work;
  const verdict = verdictOn(spec, work);
  const earned = verdict
    ? showMarks(Number(verdict.marks))
    : spec.automatic
      ? "Not checked, out"
      : "For a tutor, out";
  const choices_html = [...element.querySelectorAll(".nn-choices label > span")].map(
    (span) => span.innerHTML,
  );
  return taskSection(
    spec.title,
    spec.marks ? `${earned} of ${showMarks(spec.marks)}` : "",
    verdict?.state,
    await selfContained(element.querySelector(".nn-prompt")),
    answerView({ ...spec, choices_html }, work, outputs[spec.id]),
    verdict?.feedback && h("div", { class: "nn-aside" }, withCode(String(verdict.feedback))),
  );
}

/**
 * A playground that the student has changed, as they left it.
 * @param {import("../blocks/playground/driver.js").Driver} driver
 * @param {Element} element
 * @param {import("./format.js").HandIn} handIn
 * @param {any} spec
 */
function playgroundView(driver, element, { entries }, spec) {
  const { settings, run } = entries[spec.id]?.work ?? {};
  if (!settings || !run) return false;
  const described = Object.entries(settings).map(
    ([name, value]) => `${name.replaceAll("_", " ")}: ${String(value).replaceAll(",", " ") || "none"}`,
  );
  // Work that was restored is only drawn once it has been on screen.
  const canvas = !driver.outOfDate && element.querySelector(".nn-picture canvas");
  return taskSection(
    "Playground",
    `Epoch ${run.epoch}`,
    undefined,
    canvas instanceof HTMLCanvasElement && [
      h("img", { src: canvas.toDataURL(), width: 240, alt: "The network's output over the data" }),
      h(
        "p",
        {},
        `Training loss ${driver.frame.scores.train_loss}, test loss ${driver.frame.scores.test_loss}`,
      ),
    ],
    h("p", { class: "nn-aside" }, described.join(" · ")),
  );
}

/**
 * A copy of a prompt that needs nothing from the site.
 * @param {Element | null} prompt
 */
async function selfContained(prompt) {
  const copy = /** @type {Element | undefined} */ (prompt?.cloneNode(true));
  if (!copy) return false;
  for (const control of copy.querySelectorAll("script, iframe, nav, button")) control.remove();
  for (const details of copy.querySelectorAll("details")) details.open = true;
  for (const link of copy.querySelectorAll("a")) if (link.href) link.setAttribute("href", link.href);
  for (const image of copy.querySelectorAll("img")) {
    if (image.src.startsWith("data:")) continue;
    const src = image.src.startsWith(`${location.origin}/`) && (await dataUrl(image.src).catch(() => ""));
    image.replaceWith(src ? h("img", { src, alt: image.alt }) : image.alt);
  }
  return withReachableMaths(copy);
}

/** @param {string} url */
async function dataUrl(url) {
  const picture = await (await fetch(url)).blob();
  return `data:${picture.type};base64,${await base64Of(picture)}`;
}
