// The saved file that this page is, if it is one.

/**
 * @typedef {object} Work What a saved file carries. One that the build made has only `site`.
 * @property {string} site The course's address, if it is known.
 * @property {number} [format]
 * @property {string} [course]
 * @property {string} [worksheet]
 * @property {number} [made]
 * @property {Record<string, unknown>} [playgrounds] Those of a page that is not a worksheet.
 * @property {Record<string, import("../work/entry.js").Entry>} [entries]
 * @property {Record<string, Work["entries"]>} [marking] A tutor's entries, by worksheet.
 * @property {import("../work/carrying.js").Packed} [shelf]
 */

/**
 * @typedef {object} SavedFile What loader.js leaves for us.
 * @property {HTMLElement} untouched The page as it was before any module ran.
 * @property {Work} work
 * @property {(path: string) => Promise<Response>} open One of Python's files.
 * @property {Record<string, string>} sources Our scripts, by their paths in site_js.
 */

/** @type {SavedFile | undefined} */
export const savedFile = /** @type {any} */ (globalThis).nnSavedFile;

export const WORK_ID = "nn-labs-saved-work";

/**
 * An address that others can open. A saved file that does not know its course's gives one relative to itself.
 * @param {string} address Relative to the page.
 * @param {any} data The page's data.
 */
export function onSite(address, data) {
  const site = savedFile?.work.site ?? "";
  if (!/^https?:/.test(site)) return new URL(address, location.href).href;
  return new URL(address, new URL(data.offline.page, site)).href;
}

/**
 * A page on disk can start a worker only from a data address.
 * @param {SavedFile} file
 */
export function workerAddress({ sources }) {
  const [relay, worker] = [sources["offline/relay.js"], sources["python/worker.js"]];
  return `data:text/javascript,${encodeURIComponent(`const SOURCE = ${JSON.stringify(worker)};\n${relay}`)}`;
}
