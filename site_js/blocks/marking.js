// The marking block: takes a class's files, and keeps a desk for the worksheet that is being marked.

import { button, fill, h, messageOf, uniqueId } from "../dom.js";
import { Classroom } from "../marking/classroom.js";
import { desk } from "../marking/desk.js";
import { chosen, dropped, receive } from "../marking/inbox.js";
import { Marker } from "../marking/marker.js";
import { groupBy } from "../marking/review.js";
import { FORMAT } from "../work/entry.js";

/** @typedef {import("../marking/inbox.js").Arrival} Arrival */

const TIME_LIMITS = [2, 10, 30, 120];

/**
 * @param {HTMLElement} element
 * @param {unknown} _
 * @param {import("../page.js").Page} page
 */
export function mount(element, _, page) {
  const { course, worksheets, is_private } = page.data;
  if (!worksheets.length) return element.append("No worksheet of this course ends with a hand-in block yet.");
  const marker = new Marker(page);
  // A failure is shown when there is something to mark, and tried again then.
  marker.ready().then(() => (element.dataset.ready = ""), console.warn);

  /** @type {Arrival[]} */
  const arrivals = [];
  const [holder, outcome] = [h("div"), h("p", { role: "status" })];
  let leaving = new AbortController();
  page.signal.addEventListener("abort", () => leaving.abort());
  /** @type {Classroom} */
  let classroom;

  function openClassroom() {
    leaving.abort();
    leaving = new AbortController();
    classroom = new Classroom(course, worksheets[choice.selectedIndex], marker, leaving.signal);
    classroom.add(arrivals);
    fill(holder, desk(classroom));
  }

  /** @param {string} textContent */
  const say = (textContent, className = "") => Object.assign(outcome, { textContent, className });

  /** @param {Promise<import("../marking/inbox.js").Source[]> | import("../marking/inbox.js").Source[]} sources */
  async function take(sources) {
    try {
      say("Reading…");
      const found = await receive(await sources, (count) => count % 50 || say(`Reading… ${count} files`));
      say(found.length ? "" : "There was no hand-in in that.");
      const files = found.filter((arrival) => arrival.marks === undefined);
      const notes = found.filter((arrival) => arrival.marks !== undefined);
      arrivals.push(...files);
      if (!classroom.rows.length && turnTo(commonestWorksheet(files))) openClassroom();
      else classroom.add(files);
      for (const file of notes.map(readNotes)) {
        if (!classroom.rows.length && turnTo(file.worksheet)) openClassroom();
        say(classroom.importNotes(file));
        fill(holder, desk(classroom));
      }
    } catch (error) {
      say(messageOf(error), "nn-problem");
    }
  }

  /** @param {string | undefined} id */
  function turnTo(id) {
    const isOther =
      id !== choice.value && worksheets.some((/** @type {any} */ worksheet) => worksheet.id === id);
    if (isOther) choice.value = String(id);
    return isOther;
  }

  const choice = h(
    "select",
    { id: uniqueId(), onchange: openClassroom },
    worksheets.map((/** @type {any} */ { id, title }) => h("option", { value: id }, title)),
  );
  const limit = h(
    "select",
    { id: uniqueId() },
    TIME_LIMITS.map((seconds) =>
      h("option", { value: seconds, selected: seconds === marker.seconds }, `${seconds} s`),
    ),
  );
  limit.addEventListener("change", () => {
    marker.seconds = Number(limit.value);
    classroom.retry();
  });
  const pickers = [{ multiple: true }, { webkitdirectory: true }].map((kind) => {
    const picker = h("input", { type: "file", hidden: true, ...kind });
    picker.addEventListener("change", () => {
      take(chosen(picker.files ?? []));
      picker.value = "";
    });
    return picker;
  });
  const options = { signal: page.signal };
  addEventListener("dragover", (event) => event.preventDefault(), options);
  /** @param {DragEvent} event */
  function onDrop(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    take(dropped(event.dataTransfer));
  }
  addEventListener("drop", onDrop, options);

  const copy = is_private
    ? "This is the private copy, with solutions and hidden checks. Do not publish it."
    : "This page has the published checks only. For solutions and hidden checks, use the private copy.";
  element.classList.add("nn-ui", "nn-stack");
  element.append(
    h(
      "div",
      { class: "nn-inbox" },
      h(
        "p",
        {},
        h("b", {}, "Drop hand-ins here:"),
        " files, a folder, or the zip from Canvas, Moodle, Brightspace or Blackboard.",
      ),
      h(
        "div",
        { class: "nn-row" },
        button("Choose files", () => pickers[0].click()),
        button("Choose a folder", () => pickers[1].click()),
        h("span", { class: "nn-checkbox" }, h("label", { for: choice.id }, "Worksheet"), choice),
        h("span", { class: "nn-checkbox" }, h("label", { for: limit.id }, "Time for each check"), limit),
      ),
      h("p", { class: "nn-aside" }, copy),
      pickers,
    ),
    outcome,
    holder,
  );
  openClassroom();
}

/** @param {Arrival[]} arrivals */
function commonestWorksheet(arrivals) {
  const ids = arrivals.flatMap(({ handIn }) => handIn?.worksheet ?? []);
  return [...groupBy(ids, (id) => id)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

/** @param {Arrival} arrival */
function readNotes({ path, marks = "" }) {
  let file;
  try {
    file = JSON.parse(marks);
  } catch {
    // refused below
  }
  if (!file?.notes || typeof file.notes !== "object")
    throw new Error(`${path} is damaged, or has been cut short.`);
  if (file.format > FORMAT) throw new Error(`${path} comes from a newer NN Labs.`);
  return file;
}
