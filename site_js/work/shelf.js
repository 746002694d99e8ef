// Things too large for localStorage, kept in IndexedDB under the same keys: cells' output, and data files.

import { createStore, delMany, get, keys, setMany } from "../vendor/keyval.js";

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
export function shelve(key, value, saved = Date.now()) {
  return shelveAll([[key, value]], saved);
}

/**
 * Storage takes all of them, or none.
 * @param {[string, unknown][]} things Keys and values.
 */
export async function shelveAll(things, saved = Date.now()) {
  /** @type {[string, unknown][]} */
  const pairs = things.flatMap(([key, value]) => [
    [key, value],
    [timeKey(key), saved],
  ]);
  try {
    await setMany(pairs, open());
    for (const [key] of pairs) unstored.delete(key);
  } catch (error) {
    for (const [key, value] of pairs) unstored.set(key, value);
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
  try {
    if (keys.length) await delMany(stored, open());
  } catch {
    // Storage that is blocked holds nothing.
  }
}
