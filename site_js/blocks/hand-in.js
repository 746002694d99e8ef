// The hand-in block: who the student is, what is still to do, and the files to download.

import { button, download, h } from "../dom.js";
import { detailsForm } from "../handin/details.js";
import { fileStem, tasksOf } from "../handin/format.js";
import { notebook } from "../handin/notebook.js";
import { stillToDo } from "../handin/to-do.js";
import { FORMAT } from "../work/entry.js";
import { Outcome } from "../work/outcome.js";

/**
 * @param {HTMLElement} element
 * @param {any} spec
 * @param {import("../page.js").Page} page
 */
export function mount(element, spec, page) {
  const tasks = tasksOf(page.data.blocks);
  const work = page.store.open(spec, "Hand in", { onChange: () => form.load() });
  const form = detailsForm(spec, work);
  const outcome = new Outcome();
  const stem = () => fileStem(page.data.worksheet, form.students()[0].name);
  // Loaded now, so that handing in does not depend on the connection later.
  const reporting = import("../handin/report.js");

  async function handIn() {
    form.insist();
    const name = `${stem()}.html`;
    download(name, await (await reporting).report(page, await gather(page, form)));
    return ["Downloaded ", h("b", {}, name), ". Nothing has been sent: submit it as your course asks."];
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
    exports.push(button("Download notebook", () => outcome.of(save), quiet));
  }
  element.classList.add("nn-card", "nn-task");
  element.append(
    h(
      "div",
      { class: "nn-ui nn-stack" },
      form.element,
      stillToDo(tasks, page.store),
      h(
        "div",
        { class: "nn-row" },
        button("Hand in", () => outcome.of(handIn), { class: "nn-button nn-primary" }),
        exports,
      ),
      outcome.element,
    ),
  );
  return { work };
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
    entries: store.entries((id) => blocks.has(id)),
    outputs: Object.fromEntries(outputs),
    files: await page.files.export(),
  };
}
