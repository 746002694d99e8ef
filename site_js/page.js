// Starts a page's Python and brings each of its blocks to life.

import { savedFile } from "./offline/file.js";
import { pagePython } from "./python/start.js";
import { pythonStatus } from "./python/status.js";
import { settle } from "./settle.js";
import { reachWideMaths } from "./wide-maths.js";
import { DataFiles } from "./work/files.js";

/**
 * @typedef {object} Page What every block is given.
 * @property {any} data
 * @property {HTMLElement} root
 * @property {import("./python/client.js").Python} python
 * @property {DataFiles} files
 * @property {import("./work/store.js").Store} store
 * @property {import("./blocks/cell/runner.js").Runner} runner
 * @property {Map<string, any>} blocks What each block's `mount` returned, by id. See settle.js for `restored`.
 * @property {AbortSignal} signal Fires when the reader leaves.
 */

/** @type {Record<string, () => Promise<{mount: (element: HTMLElement, spec: any, page: Page) => unknown}>>} */
const BLOCKS = {
  playground: () => import("./blocks/playground.js"),
  cell: () => import("./blocks/cell.js"),
  question: () => import("./blocks/question.js"),
  "hand-in": () => import("./blocks/hand-in.js"),
  sweep: () => import("./blocks/sweep.js"),
  summary: () => import("./blocks/summary.js"),
  marking: () => import("./blocks/marking.js"),
  video: () => import("./blocks/video.js"),
};

/**
 * @param {any} data
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function startPage(data, root, signal) {
  const python = pagePython(data);
  root.append(pythonStatus(python));
  reachWideMaths(root);
  signal.addEventListener("abort", () => python.end());

  if (data.blocks.some((/** @type {any} */ spec) => spec.kind !== "video")) python.ready();

  const [worksheet, ...modules] = await Promise.all([
    data.worksheet && import("./work/worksheet.js"),
    ...data.blocks.map((/** @type {any} */ spec) => BLOCKS[spec.kind]()),
  ]);
  if (signal.aborted) return;
  const files = new DataFiles(data, signal);
  const store = worksheet && new worksheet.Store(data.course, data.worksheet, signal);
  const runner = worksheet && new worksheet.Runner(python, data, files);
  const page = { data, root, python, files, store, runner, blocks: new Map(), signal };
  const carried = savedFile && { work: savedFile.work, ...(await import("./offline/work.js")) };
  await carried?.resumeWork(page, carried.work);
  data.blocks.forEach((/** @type {any} */ spec, /** @type {number} */ i) => {
    page.blocks.set(spec.id, modules[i].mount(document.getElementById(`nn-${spec.id}`), spec, page));
  });
  carried?.resumePlaygrounds(page, carried.work);
  worksheet?.frameWorksheet(page);
  if (worksheet) settle(page);
  runner?.warmUp();
  if (!data.offline) return;
  const { offerSaving } = await import("./offline/frame.js");
  if (!signal.aborted) offerSaving(page);
}
