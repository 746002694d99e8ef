// The work that a saved file carries: gathered as it is saved, and taken in when it is opened.

import { mergeShelf, packShelf } from "../work/carrying.js";
import { FORMAT } from "../work/entry.js";
import { pagePrefix } from "../work/keys.js";
import { shelve, unshelve } from "../work/shelf.js";
import { markingStore } from "../work/store.js";
import { WORK_ID } from "./file.js";

const OPENED = "~opened/";

/** @typedef {import("./file.js").Work} Work */
/** @typedef {import("../page.js").Page} Page */

/**
 * @param {Page} page
 * @param {string} site
 * @returns {Promise<Work>}
 */
export async function gatherWork({ data, store, blocks }, site) {
  const { course, worksheet } = data;
  const marking = Object.fromEntries(markingStores(data).map(([id, notes]) => [id, notes.entries()]));
  // A worksheet's playgrounds are in its entries.
  const playgrounds = store ? [] : [...blocks].filter(([, block]) => block?.driver);
  return {
    site,
    format: FORMAT,
    course,
    worksheet,
    made: Date.now(),
    playgrounds: Object.fromEntries(playgrounds.map(([id, { driver }]) => [id, driver.saved])),
    entries: store?.entries(),
    shelf: await packShelf(data, (name) => !name.startsWith(OPENED)),
    marking,
  };
}

/**
 * Takes in the work of the file that this page is. Nothing in it is run.
 * @param {Page} page
 * @param {Work} work
 */
export async function resumeWork(page, work) {
  const { store, data } = page;
  if (!work.made || store?.justCleared()) return;
  // Only once, or each reload would bring back what the student has since deleted.
  const opened = `${pagePrefix(data)}${OPENED}${work.made}`;
  const notes = markingStores(data);
  const stores = [...(store ? [store] : []), ...notes.map(([, each]) => each)];
  const isEmpty = stores.length && stores.every((each) => !Object.keys(each.entries()).length);
  if (!isEmpty && (await unshelve(opened))) return;
  store?.merge(work.entries ?? {});
  for (const [id, each] of notes) each.merge(work.marking?.[id] ?? {});
  const kept = await mergeShelf(data, page.files, work.shelf);
  if (kept && stores.every((each) => !each.failure)) await shelve(opened, true).catch(() => {});
}

/**
 * Once the blocks exist. An address with settings in it is newer than the file, so it has the last word.
 * @param {Page} page
 * @param {Work} work
 */
export function resumePlaygrounds({ blocks }, { playgrounds = {} }) {
  if (location.hash.includes("=")) return;
  for (const [id, saved] of Object.entries(playgrounds)) blocks.get(id)?.driver.adopt(saved);
}

/**
 * None, unless this is the marking page.
 * @param {{course: string, worksheets?: {id: string}[]}} data
 */
function markingStores({ course, worksheets = [] }) {
  return worksheets.map(({ id }) => /** @type {const} */ ([id, markingStore(course, id)]));
}

/**
 * The work in some other saved file, which is searched as text and never opened as a page.
 * @param {Blob} file
 * @returns {Promise<Work | undefined>}
 */
export async function readSavedWork(file) {
  const json = (await file.text()).match(new RegExp(`<script [^>]*id="${WORK_ID}">([^<]*)</script>`))?.[1];
  return json ? JSON.parse(json) : undefined;
}
