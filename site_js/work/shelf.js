// Things too large for localStorage, kept in IndexedDB under the same keys: cells' output, and data files.

import { createStore, delMany, get, keys, set } from "../vendor/keyval.js";

/** @type {ReturnType<typeof createStore> | undefined} */
let database;
const open = () => (database ??= createStore("nn-labs", "shelf"));

/**
 * @param {string} key
 * @param {unknown} value
 */
export async function shelve(key, value) {
  await set(key, value, open());
}

/**
 * Undefined if there is nothing there, or if storage is blocked.
 * @param {string} key
 * @returns {Promise<any>}
 */
export async function unshelve(key) {
  try {
    return await get(key, open());
  } catch {
    return undefined;
  }
}

/** @param {string} prefix */
export async function shelved(prefix) {
  try {
    return (await keys(open())).map(String).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** @param {string[]} keys */
export async function discard(keys) {
  if (keys.length) await delMany(keys, open());
}
