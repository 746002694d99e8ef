// The marking block: takes a class's files, and keeps a desk for the worksheet that is being marked.

import { button, fill, h, uniqueId } from "../dom.js";
import { Classroom } from "../marking/classroom.js";
import { desk } from "../marking/desk.js";
import { receive } from "../marking/inbox.js";
import { Marker } from "../marking/marker.js";
import { groupBy } from "../marking/prints.js";
import { chosen, dropped } from "../marking/sources.js";
import { welcome } from "../marking/welcome.js";
import { filePicker, onDroppedFiles } from "../work/drops.js";
import { Outcome } from "../work/outcome.js";

/** @typedef {import("../marking/inbox.js").Arrival} Arrival */
/** @typedef {import("../marking/sources.js").Source} Source */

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

  /** @type {{arrival: Arrival, droppedOn?: string}[]} */
  const received = [];
  const [holder, outcome, greeting] = [h("div"), new Outcome(), welcome(course, worksheets)];
  let leaving = new AbortController();
  page.signal.addEventListener("abort", () => leaving.abort());
  /** @type {Classroom} */
  let classroom;
  /** @type {ReturnType<typeof desk>} */
  let shown;

  /** A stray file is listed with the class that it came in, and with its own worksheet too. */
  function fillClassroom(files = received) {
    const { id } = classroom.worksheet;
    const here = files.filter(
      ({ arrival, droppedOn }) => (droppedOn ?? id) === id || arrival.handIn?.worksheet === id,
    );
    classroom.add(here.map(({ arrival }) => arrival));
    shown.update();
    greeting.element.hidden = !shown.element.hidden;
    if (shown.element.hidden) greeting.update();
  }

  function openClassroom() {
    leaving.abort();
    leaving = new AbortController();
    classroom = new Classroom(course, worksheets[choice.selectedIndex], marker, leaving.signal);
    shown = desk(classroom);
    fill(holder, shown.element);
    fillClassroom();
  }

  /** @param {string | undefined} id */
  function turnTo(id) {
    if (id === choice.value || !worksheets.some((/** @type {any} */ each) => each.id === id)) return;
    choice.value = String(id);
    openClassroom();
  }

  /** @param {Promise<Source[]> | Source[]} sources */
  async function take(sources) {
    outcome.say("Reading…");
    const found = await receive(
      await sources,
      (count) => count % 50 || outcome.say(`Reading… ${count} files`),
    );
    if (!found.length) return "There was no hand-in in that.";
    const files = found.filter((arrival) => !arrival.notes);
    const ids = files.flatMap(({ handIn }) => handIn?.worksheet ?? []);
    // One hand-in of another worksheet is a stray, but several on their own are another class.
    if (!classroom.rows.length || (ids.length > 1 && !ids.includes(choice.value))) turnTo(commonest(ids));
    const droppedOn = ids.length || classroom.rows.length ? choice.value : undefined; // no class is known yet
    const added = files.map((arrival) => ({ arrival, droppedOn }));
    received.push(...added);
    fillClassroom(added);

    const said = found.flatMap(({ notes }) => {
      if (!notes) return [];
      if (!classroom.rows.length) turnTo(notes.worksheet);
      return classroom.notes.import(notes);
    });
    fillClassroom([]);
    return said.join(" ");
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
  const pickers = [{ multiple: true }, { webkitdirectory: true }].map((kind) =>
    filePicker((files) => outcome.of(() => take(chosen(files))), kind),
  );
  onDroppedFiles((transfer) => outcome.of(() => take(dropped(transfer))), page.signal);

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
        button("Choose files", () => pickers[0].click(), { class: "nn-button nn-choose" }),
        button("Choose a folder", () => pickers[1].click()),
        h("span", { class: "nn-checkbox" }, h("label", { for: choice.id }, "Worksheet"), choice),
        h("span", { class: "nn-checkbox" }, h("label", { for: limit.id }, "Time for each check"), limit),
      ),
      h("p", { class: "nn-aside" }, copy),
      pickers,
    ),
    outcome.element,
    greeting.element,
    holder,
  );
  openClassroom();
}

/** @param {string[]} ids */
function commonest(ids) {
  return [...groupBy(ids, (id) => id)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}
