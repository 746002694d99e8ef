// Things too large for localStorage, kept in IndexedDB under the same keys: cells' output, and data files.

import { createStore, delMany, get, keys, set } from "../vendor/keyval.js";

/** @type {ReturnType<typeof createStore> | undefined} */
let database;
const open = () => (database ??= createStore("nn-labs", "shelf"));
/** @type {Map<string, unknown>} What storage refused. It lasts as long as the page. */
const unstored = new Map();

/** @param {string} key */
const timeKey = (key) => `saved ${key}`;

/**
 * @param {string} key
 * @param {unknown} value
 */
export async function shelve(key, value, saved = Date.now()) {
  try {
    await Promise.all([set(key, value, open()), set(timeKey(key), saved, open())]);
    for (const stored of [key, timeKey(key)]) unstored.delete(stored);
  } catch (error) {
    unstored.set(key, value).set(timeKey(key), saved);
    throw error;
  }
}

/**
 * Milliseconds since 1970, or 0 if there is nothing there.
 * @param {string} key
 * @returns {Promise<number>}
 */
export async function shelvedAt(key) {
  return (await unshelve(timeKey(key))) ?? 0;
}

/**
 * Undefined if there is nothing there, or if storage is blocked.
 * @param {string} key
 * @returns {Promise<any>}
 */
export async function unshelve(key) {
  try {
    return unstored.get(key) ?? (await get(key, open()));
  } catch {
    return undefined;
  }
}

/** @param {string} prefix */
export async function shelved(prefix) {
  const stored = await Promise.resolve()
    .then(() => keys(open()))
    .catch(() => []);
  return [...new Set([...stored.map(String), ...unstored.keys()])].filter((key) => key.startsWith(prefix));
}

/** @param {string[]} keys */
export async function discard(keys) {
  const stored = [...keys, ...keys.map(timeKey)];
  for (const key of stored) unstored.delete(key);
  if (keys.length) await delMany(stored, open());
}
