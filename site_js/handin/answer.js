// One task's work, shown without controls: in a report, in feedback, and to a tutor.
// It may come from anyone's file, so all of it goes in as text or as an inert picture.

import { asPrinted } from "../blocks/cell/output.js";
import { withCode } from "../blocks/checking.js";
import { pinTable } from "../blocks/question/pins.js";
import { h, scrollable } from "../dom.js";
import { drawFigure } from "../draw/figure.js";
import { watchStill } from "../draw/watch.js";
import { answerText, codeOf } from "./format.js";

const FIGURE_WIDTH = 640;
const [LONG_LINES, LONG_CHARACTERS] = [25, 2000];

/**
 * @param {any} spec
 * @param {any} work
 * @param {{code: string, items: any[]}} [output]
 * @param {{forTutor?: boolean}} [options] Folds away code that the worksheet gave, and says whose the output is.
 */
export function answerView(spec, work, output, { forTutor = false } = {}) {
  const parts =
    spec.kind === "cell"
      ? cellView(spec, work, output, forTutor)
      : [questionView(spec, work), pinsView(work)];
  return h("div", { class: "nn-given" }, parts);
}

/** @param {string} text */
const aside = (text) => h("p", { class: "nn-aside" }, text);

/**
 * @param {any} spec
 * @param {any} work
 * @param {{code: string, items: any[]} | undefined} output
 * @param {boolean} forTutor
 */
function cellView(spec, work, output, forTutor) {
  const code = codeOf(spec, work);
  const listing = h("pre", { class: "nn-code" }, code);
  return [
    forTutor && code === spec.starter
      ? h("details", { class: "nn-fold" }, h("summary", {}, "The code as it was given"), listing)
      : listing,
    output && forTutor && aside("Output, as it was handed in:"),
    output && output.code !== code && aside("The code was changed after it gave this output."),
    ...(output?.items ?? []).map(outputView),
  ];
}

/** @param {any} item */
function outputView(item) {
  if (item.figure) return figureView(item.figure);
  if (item.watch) return watchedView(item);
  if (item.error) return h("pre", { class: "nn-error" }, String(item.error));
  const text = item.text ?? item.html ?? item.link;
  if (text) return printedView(asPrinted(text));
  return aside(item.video ? `YouTube video ${item.video}` : String(item.notice ?? ""));
}

/**
 * Where long output scrolls, the keyboard has to reach it.
 * @param {string} text
 */
function printedView(text) {
  const isLong = text.length > LONG_CHARACTERS || text.split("\n").length > LONG_LINES;
  return h("pre", isLong ? { class: "nn-long", tabindex: 0 } : {}, text);
}

/** @param {any} item */
function watchedView(item) {
  try {
    return watchStill(item);
  } catch {
    return aside("This picture could not be drawn.");
  }
}

/**
 * Inside an <img>, an SVG can run nothing and fetch nothing.
 * @param {any} figure
 */
function figureView(figure) {
  try {
    const svg = drawFigure(figure, FIGURE_WIDTH).children[0];
    const xml = new XMLSerializer().serializeToString(svg).replace(/\p{Cc}/gu, " ");
    return h("img", { src: `data:image/svg+xml,${encodeURIComponent(xml)}`, alt: svg.ariaLabel });
  } catch {
    return aside("This figure could not be drawn.");
  }
}

/**
 * @param {any} spec
 * @param {any} work
 */
function questionView(spec, work) {
  const text = answerText(work);
  if (!text) return !work?.pins?.length && aside("Not answered.");
  const { answer } = work;
  if (spec.type === "table") {
    const cell = (/** @type {string} */ row, /** @type {string} */ column) =>
      h("td", {}, String(answer?.[row]?.[column] ?? ""));
    const heading = (/** @type {string} */ label) => h("th", {}, label);
    const { rows, columns } = /** @type {{rows: string[], columns: string[]}} */ (spec);
    const body = rows.map((row) =>
      h(
        "tr",
        {},
        heading(row),
        columns.map((column) => cell(row, column)),
      ),
    );
    const table = h("table", { class: "nn-entries" }, h("tr", {}, h("td"), columns.map(heading)), body);
    return scrollable({ "aria-label": "The answer" }, table);
  }
  if (!Array.isArray(answer)) return h("p", { class: "nn-typed" }, `${text} ${spec.unit ?? ""}`.trim());
  const chosen = answer.map((choice) => h("div", {}, "☑ ", choiceView(spec, choice)));
  return h("div", { class: "nn-typed" }, chosen);
}

/** @param {any} work */
function pinsView(work) {
  try {
    return work?.pins?.length > 0 && pinTable(work.pins);
  } catch {
    return aside("The pinned evidence could not be read.");
  }
}

/**
 * A choice is stored as its Markdown. The worksheet's own HTML for it is shown where there is some.
 * @param {any} spec
 * @param {unknown} choice
 */
function choiceView(spec, choice) {
  const html = spec.choices_html?.[spec.choices.indexOf(choice)];
  return html ? Object.assign(h("span"), { innerHTML: html }) : withCode(String(choice));
}
