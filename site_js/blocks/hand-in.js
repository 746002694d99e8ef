// The hand-in block: who the student is, what is still to do, and the files to download.

import { button, download, fill, h, messageOf, uniqueId } from "../dom.js";
import { fileStem, isAnswered, tasksOf } from "../handin/format.js";
import { notebook } from "../handin/notebook.js";
import { exportFiles } from "../work/files.js";
import { verdictOn } from "../work/progress.js";
import { FORMAT } from "../work/store.js";

/**
 * @param {HTMLElement} element
 * @param {any} spec
 * @param {import("../page.js").Page} page
 */
export function mount(element, spec, page) {
  const tasks = tasksOf(page.data.blocks);
  const work = page.store.open(spec, "Hand in", { onChange: () => form.load() });
  const form = detailsForm(spec, work);
  const outcome = h("p", { role: "status" });
  const stem = () => fileStem(page.data.worksheet, form.students()[0].name);
  // Loaded now, so that handing in does not depend on the connection later.
  const reporting = import("../handin/report.js");

  async function handIn() {
    try {
      form.insist();
      const name = `${stem()}.html`;
      download(name, await (await reporting).report(page, await gather(page, form)));
      outcome.className = "";
      fill(
        outcome,
        "Downloaded ",
        h("b", {}, name),
        ". Nothing has been sent: submit it as your course asks.",
      );
    } catch (error) {
      Object.assign(outcome, { textContent: messageOf(error), className: "nn-problem" });
    }
  }

  const quiet = { class: "nn-button nn-quiet" };
  const exports = tasks
    .filter((task) => task.is_file)
    .map((task) =>
      button(
        `Download ${task.title}`,
        () => download(task.title, `${page.blocks.get(task.id).code()}\n`),
        quiet,
      ),
    );
  if (tasks.some((task) => task.kind === "cell")) {
    const save = async () => download(`${stem()}.ipynb`, notebook(page, await gather(page, form)));
    exports.push(button("Download notebook", save, quiet));
  }
  element.classList.add("nn-card", "nn-task");
  element.append(
    h(
      "div",
      { class: "nn-ui nn-stack" },
      form.element,
      stillToDo(tasks, page.store),
      h("div", { class: "nn-row" }, button("Hand in", handIn, { class: "nn-button nn-primary" }), exports),
      outcome,
    ),
  );
  return { work };
}

/**
 * @param {any} spec
 * @param {{read: () => any, save: (changes: object) => void}} work
 */
function detailsForm(spec, work) {
  /** @type {Map<string, HTMLInputElement | HTMLTextAreaElement>} */
  const inputs = new Map();
  /**
   * @param {string} key
   * @param {string} label
   * @param {HTMLInputElement | HTMLTextAreaElement} input
   */
  function field(key, label, input = h("input", { type: "text", autocomplete: "off", maxlength: 200 })) {
    inputs.set(key, Object.assign(input, { id: uniqueId() }));
    input.addEventListener("input", () => work.save({ [key]: input.value }));
    return h("div", { class: "nn-field" }, h("label", { for: input.id }, label), input);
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
    spec.who_did_what && field("who_did_what", "Who did what", h("textarea", { rows: 3 })),
  );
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
      if (empty) throw new Error(`Fill in "${empty.labels?.[0].textContent}" first.`);
    },
  };
}

/**
 * @param {any[]} tasks
 * @param {import("../work/store.js").Store} store
 */
function stillToDo(tasks, store) {
  const element = h("div", { class: "nn-to-do" });
  const wanted = tasks.filter((task) => task.kind !== "cell" || task.marks || task.automatic);
  /** @param {any} task */
  function standing(task) {
    const work = store.entry(task.id)?.work;
    const state = verdictOn(task, work)?.state;
    if (state === "right" || state === "tutor") return "";
    if (state === "wrong" || state === "partly") return "Not right yet";
    if (task.readonly) return "Not checked";
    if (state === "blank" || !isAnswered(work)) return "Not answered";
    return task.automatic ? "Not checked" : "";
  }
  let shown = "-";
  function update() {
    const standings = wanted.map(standing);
    if (shown === (shown = standings.join())) return;
    const lines = ["Not answered", "Not checked", "Not right yet"].map((name) => {
      const links = wanted
        .filter((_, i) => standings[i] === name)
        .flatMap((task) => [", ", h("a", { href: `#nn-${task.id}` }, task.title)]);
      return links.length > 0 && h("p", {}, h("b", {}, `${name}: `), links.slice(1));
    });
    fill(element, lines.some(Boolean) ? lines : h("p", {}, "✓ Everything is answered."));
  }
  store.addEventListener("change", update);
  update();
  return element;
}

/**
 * @param {import("../page.js").Page} page
 * @param {ReturnType<typeof detailsForm>} form
 * @returns {Promise<import("../handin/format.js").HandIn>}
 */
async function gather(page, form) {
  const { data, store, blocks } = page;
  const tasks = tasksOf(data.blocks);
  const outputs = tasks
    .filter((task) => blocks.get(task.id).output?.items.length)
    .map(({ id }) => [id, { code: blocks.get(id).ranCode(), items: blocks.get(id).output.items }]);
  return {
    format: FORMAT,
    course: data.course,
    worksheet: data.worksheet,
    made: Date.now(),
    students: form.students(),
    who_did_what: form.value("who_did_what"),
    versions: Object.fromEntries(tasks.map((task) => [task.id, task.version])),
    // Earlier work is the student's own business.
    entries: Object.fromEntries(Object.entries(store.entries()).filter(([id]) => blocks.has(id))),
    outputs: Object.fromEntries(outputs),
    files: await exportFiles(page),
  };
}
