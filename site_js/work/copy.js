// A file with all of a student's work on a course, to keep or to carry to another computer.

import { download } from "../dom.js";
import { FORMAT, Store } from "./store.js";

const LARGEST_COPY = 100e6;

/**
 * Lends the store of any of the course's worksheets.
 * @template Result
 * @param {import("../page.js").Page} page
 * @param {string} worksheet
 * @param {(store: Store) => Result} use
 */
function withStore({ data, store }, worksheet, use) {
  return use(worksheet === data.worksheet ? store : new Store(data.course, worksheet, AbortSignal.abort()));
}

/** @param {import("../page.js").Page} page */
export async function downloadCopy(page) {
  const worksheets = page.store
    .worksheets()
    .map((id) => [id, withStore(page, id, (store) => store.entries())]);
  const copy = { format: FORMAT, course: page.data.course, worksheets: Object.fromEntries(worksheets) };
  download(`${page.data.course}-work.json`, JSON.stringify(copy, null, 1));
}

/**
 * Nothing in the file is run.
 * @param {import("../page.js").Page} page
 * @param {File} file
 * @returns {Promise<string>} What happened, for the student.
 */
export async function openCopy(page, file) {
  if (file.size > LARGEST_COPY)
    throw new Error(`${file.name} is over 100 MB, so it is not a copy of your work.`);
  const copy = await new Response(file).json().catch(() => undefined);
  if (!copy?.worksheets)
    throw new Error(`${file.name} is not a copy of your work, or it has been cut short.`);
  if (copy.format > FORMAT)
    throw new Error(`${file.name} comes from a newer NN Labs. Reload this page, and try again.`);
  if (copy.course !== page.data.course)
    throw new Error(`${file.name} belongs to another course, "${copy.course}".`);
  let older = 0;
  for (const [id, entries] of Object.entries(copy.worksheets)) {
    older += withStore(page, id, (store) => {
      const count = store.merge(entries);
      if (store.failure && store !== page.store) throw new Error(store.failure);
      return count;
    });
  }
  const kept = ` The work here was newer in ${older} place${older > 1 ? "s" : ""}: the file's is under "Earlier work".`;
  return `Opened ${file.name}.${older ? kept : ""}`;
}
