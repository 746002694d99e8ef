// A file with all of a student's work on a course, to keep or to carry to another computer.

import { download, messageOf } from "../dom.js";
import { NotAHandIn, readHandIn } from "../handin/format.js";
import { mergeShelf, readSavedWork } from "../offline/work.js";
import { DataFiles, exportFiles, importFiles } from "./files.js";
import { FORMAT, Store } from "./store.js";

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

/**
 * The page, with the data files of any of the course's worksheets.
 * @param {import("../page.js").Page} page
 * @param {string} worksheet
 */
function filesOf(page, worksheet) {
  if (worksheet === page.data.worksheet) return page;
  return {
    ...page,
    files: new DataFiles({ course: page.data.course, worksheet, files: {} }, AbortSignal.abort()),
  };
}

/** @param {import("../page.js").Page} page */
export async function downloadCopy(page) {
  const worksheets = page.store
    .worksheets()
    .map((id) => [id, withStore(page, id, (store) => store.entries())]);
  const files = await Promise.all(
    page.store.worksheets().map(async (id) => [id, await exportFiles(filesOf(page, id))]),
  );
  const copy = {
    format: FORMAT,
    course: page.data.course,
    worksheets: Object.fromEntries(worksheets),
    files: Object.fromEntries(files),
  };
  download(`${page.data.course}-work.json`, JSON.stringify(copy, null, 1));
}

/**
 * A hand-in or a saved page is read as a copy of one worksheet.
 * @param {File} file
 */
async function readCopy(file) {
  try {
    const handIn = await readHandIn(file);
    const { worksheet, entries, files } = handIn;
    return { ...handIn, worksheets: { [worksheet]: entries }, files: { [worksheet]: files } };
  } catch (error) {
    if (!(error instanceof NotAHandIn)) throw new Error(`${file.name} ${messageOf(error)}`, { cause: error });
  }
  const saved = await readSavedWork(file).catch(() => undefined);
  const copy =
    saved?.worksheet && saved.entries
      ? { ...saved, worksheets: { [saved.worksheet]: saved.entries } }
      : await new Response(file).json().catch(() => undefined);
  if (!copy?.worksheets)
    throw new Error(`${file.name} is not a hand-in or a copy of your work, or it has been cut short.`);
  if (copy.format > FORMAT)
    throw new Error(`${file.name} comes from a newer NN Labs. Reload this page, and try again.`);
  return copy;
}

/**
 * Nothing in the file is run.
 * @param {import("../page.js").Page} page
 * @param {File} file A copy, or a hand-in.
 * @returns {Promise<string>} What happened, for the student.
 */
export async function openCopy(page, file) {
  const copy = await readCopy(file);
  if (copy.course !== page.data.course)
    throw new Error(`${file.name} belongs to another course, "${copy.course}".`);
  if (copy.worksheet && copy.worksheet !== page.data.worksheet)
    throw new Error(
      `${file.name} ${copy.shelf ? "was saved from" : "is a hand-in of"} another worksheet, "${copy.worksheet}". Open it there.`,
    );
  // Files first, since a playground may have been trained on one.
  for (const [id, files] of Object.entries(copy.files ?? {}))
    await importFiles(filesOf(page, id), Object(files));
  await mergeShelf(page, copy.shelf);
  let older = 0;
  for (const [id, entries] of Object.entries(copy.worksheets)) {
    older += withStore(page, id, (store) => {
      const count = store.merge(entries);
      if (store.failure && store !== page.store) throw new Error(store.failure);
      return count;
    });
  }
  for (const [key, { value }] of Object.entries(copy.shelf ?? {}))
    if (key.endsWith("/output")) page.blocks.get(key.split("/")[0])?.adoptOutput?.(value);
  for (const [id, output] of Object.entries(copy.outputs ?? {})) page.blocks.get(id)?.adoptOutput?.(output);
  const kept = ` The work here was newer in ${older} place${older > 1 ? "s" : ""}: the file's is under "Earlier work".`;
  return `Opened ${file.name}.${older ? kept : ""}`;
}
