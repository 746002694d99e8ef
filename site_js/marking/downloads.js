// The buttons by which marks and feedback leave the page.

import { button, download, h } from "../dom.js";
import { Outcome } from "../work/outcome.js";
import { feedbackZip } from "./feedback.js";
import { gradebook } from "./gradebook.js";
import { MARKS_ENDING } from "./notes.js";
import { count } from "./standing.js";

/** @param {import("./classroom.js").Classroom} classroom */
export function downloads(classroom) {
  const { id } = classroom.worksheet;
  const semicolons = h("input", { type: "checkbox", checked: (0.5).toLocaleString().includes(",") });
  const outcome = new Outcome();

  /** @param {string} name @param {() => BlobPart | Promise<BlobPart>} write */
  const saving = (name, write) => () => {
    outcome.say(`Writing ${name}…`);
    outcome.of(async () => {
      const toMark = classroom.toMark();
      download(name, await write());
      return [`Downloaded ${name}`, toMark ? `, with ${count(toMark, "answer")} still to mark.` : "."];
    });
  };
  const needAllChecks = [
    button(
      "Download marks",
      saving(`${id}-marks.csv`, () => gradebook(classroom, semicolons.checked)),
      { class: "nn-button nn-primary" },
    ),
    button(
      "Download feedback",
      saving(`${id}-feedback.zip`, () => feedbackZip(classroom)),
    ),
  ];
  const element = h(
    "div",
    { class: "nn-row" },
    needAllChecks,
    button(
      "Download my marking",
      saving(id + MARKS_ENDING, () => classroom.notes.export()),
      {
        title: "Your marks and comments, for another tutor to drop on this page",
      },
    ),
    h("label", { class: "nn-checkbox" }, semicolons, "My spreadsheet writes 0,5"),
    outcome.element,
  );
  /** @param {boolean} isChecked Whether every hand-in has been through the checks. */
  const update = (isChecked) => needAllChecks.forEach((control) => (control.disabled = !isChecked));
  return { element, update };
}
