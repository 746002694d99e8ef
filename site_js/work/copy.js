// A file with all of a student's work on a course, to keep or to carry to another computer.

import { download, messageOf } from "../dom.js";
import { NotAHandIn, readHandIn } from "../handin/format.js";
import { readSavedWork } from "../offline/work.js";
import { mergeShelf, packShelf } from "./carrying.js";
import { FORMAT } from "./entry.js";
import { DataFiles } from "./files.js";
import { shelved } from "./shelf.js";
import { Store } from "./store.js";

/** @param {string} name */
const isOutput = (name) => name.endsWith("/output");

/**
 * Where the work on any of the course's worksheets is kept.
 * @param {import("../page.js").Page} page
 * @param {string} worksheet
 */
function workOn({ data, store, files }, worksheet) {
  const place = { course: data.course, worksheet };
  if (worksheet === data.worksheet) return { place, store, files };
  return { place, store: new Store(data.course, worksheet), files: new DataFiles(place) };
}

/** @param {import("../page.js").Page} page */
export async function downloadCopy(page) {
  const { coursePrefix } = page.store;
  const onShelf = (await shelved(coursePrefix)).map((key) => key.slice(coursePrefix.length).split("/")[0]);
  /** @type {any} */
  const copy = { format: FORMAT, course: page.data.course, worksheets: {}, files: {}, shelves: {} };
  for (const id of new Set([...page.store.worksheets(), ...onShelf])) {
    const { place, store, files } = workOn(page, id);
    copy.worksheets[id] = store.entries();
    copy.files[id] = await files.export();
    copy.shelves[id] = await packShelf(place, isOutput);
  }
  download(`${page.data.course}-work.json`, JSON.stringify(copy));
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
    if (!(error instanceof NotAHandIn) || /\.pdf$/i.test(file.name))
      throw new Error(`${file.name} ${messageOf(error)}`, { cause: error });
  }
  const saved = await readSavedWork(file).catch(() => undefined);
  const copy =
    saved?.worksheet && saved.entries
      ? {
          ...saved,
          worksheets: { [saved.worksheet]: saved.entries },
          shelves: { [saved.worksheet]: saved.shelf },
        }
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
 * @param {File} file A copy, a hand-in or a saved page.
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
  const aside = { older: 0, unfit: 0 };
  let failure = "";
  for (const [id, entries] of Object.entries(copy.worksheets)) {
    const { place, store, files } = workOn(page, id);
    // Files first, since a playground may have been trained on one.
    await files.merge(Object(copy.files?.[id]));
    await mergeShelf(place, files, copy.shelves?.[id]);
    const { older, unfit } = store.merge(Object(entries));
    aside.older += older;
    aside.unfit += unfit;
    if (store !== page.store) failure ||= store.failure;
  }
  for (const [name, { value }] of Object.entries(copy.shelves?.[page.data.worksheet] ?? {}))
    if (isOutput(name)) page.blocks.get(name.split("/")[0])?.adoptOutput?.(value);
  for (const [id, output] of Object.entries(copy.outputs ?? {})) page.blocks.get(id)?.adoptOutput?.(output);

  const places = (/** @type {number} */ count) => `in ${count} place${count > 1 ? "s" : ""}`;
  const words = [
    `Opened ${file.name}.`,
    aside.older && `The work here was newer ${places(aside.older)}.`,
    aside.unfit && `The worksheet has changed ${places(aside.unfit)}.`,
    aside.older + aside.unfit && `What the file had there is under "Earlier work".`,
    failure && `${failure} Keep the file.`,
  ];
  return words.filter(Boolean).join(" ");
}
