// The form in which a student says who they are, and who they worked with.

import { h, labelled } from "../dom.js";

/**
 * @param {any} spec
 * @param {{read: () => any, save: (changes: object) => void}} work
 */
export function detailsForm(spec, work) {
  /** @type {Map<string, HTMLInputElement | HTMLTextAreaElement>} */
  const inputs = new Map();
  /**
   * @param {string} key
   * @param {string} label
   * @param {HTMLInputElement | HTMLTextAreaElement} input
   */
  function field(key, label, input = h("input", { type: "text", autocomplete: "off", maxlength: 200 })) {
    inputs.set(key, input);
    input.addEventListener("input", () => work.save({ [key]: input.value }));
    return labelled(label, input);
  }
  const people = Array.from({ length: spec.partners + 1 }, (_, i) => ({
    key: i ? `partner_${i}_` : "",
    whose: !i ? "Your" : spec.partners > 1 ? `Partner ${i}'s` : "Partner's",
  }));
  const element = h(
    "div",
    { class: "nn-stack" },
    people.map(({ key, whose }) =>
      h(
        "div",
        { class: "nn-person" },
        field(`${key}name`, `${whose} name`),
        spec.student_id && field(`${key}id`, `${whose} student id`),
      ),
    ),
    spec.partners > 0 && h("p", { class: "nn-aside" }, "If you worked alone, leave out the partner."),
    spec.who_did_what && field("who_did_what", "Who did what", h("textarea", { rows: 3 })),
  );
  inputs.get("name")?.setAttribute("autocomplete", "name");
  const value = (/** @type {string} */ key) => inputs.get(key)?.value.trim() ?? "";
  /** Those who are named, and always the student. */
  const named = () => people.filter(({ key }) => !key || value(`${key}name`) || value(`${key}id`));

  function load() {
    for (const [key, input] of inputs) input.value = String(work.read()[key] ?? "");
  }
  load();
  return {
    element,
    load,
    value,
    students: () => named().map(({ key }) => ({ name: value(`${key}name`), id: value(`${key}id`) })),
    /** Throws if something that is asked for is missing. Someone who worked alone leaves out the partner. */
    insist() {
      const needed = named().flatMap(({ key }) => [`${key}name`, `${key}id`]);
      if (named().length > 1) needed.push("who_did_what");
      const empty = inputs.get(needed.find((key) => inputs.has(key) && !value(key)) ?? "");
      empty?.focus();
      if (empty) throw new Error(`Fill in "${empty.ariaLabel}" first.`);
    },
  };
}
