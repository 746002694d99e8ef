// Starts a page's Python and brings each of its blocks to life.

import { Python } from "./python/client.js";
import { Download } from "./python/files.js";
import { pythonStatus } from "./python/status.js";

/**
 * @typedef {object} Page What every block is given.
 * @property {any} data
 * @property {HTMLElement} root
 * @property {Python} python
 * @property {AbortSignal} signal Fires when the reader leaves.
 */

/** @type {Record<string, () => Promise<{mount: (element: HTMLElement, spec: any, page: Page) => unknown}>>} */
const BLOCKS = {
  playground: () => import("./blocks/playground.js"),
};

/** @type {Download | undefined} */
let download;

/**
 * @param {any} data
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function startPage(data, root, signal) {
  download ??= new Download(data.boot, new URL(`${data.root}/`, location.href));
  const python = new Python(download);
  root.append(pythonStatus(python));
  signal.addEventListener("abort", () => python.end());

  const page = { data, root, python, signal };
  await Promise.all(
    data.blocks.map(async (/** @type {any} */ spec) => {
      const { mount } = await BLOCKS[spec.kind]();
      mount(/** @type {HTMLElement} */ (document.getElementById(`nn-${spec.id}`)), spec, page);
    }),
  );
  python.ready();
}
