// A page's part of the shelf, as it travels in a copy or a saved file.

import { FILES } from "./files.js";
import { pagePrefix } from "./keys.js";
import { shelve, shelved, shelvedAt, unshelve } from "./shelf.js";

/** @typedef {Record<string, {value: unknown, saved: number}>} Packed By what follows the page's prefix. */
/** @typedef {Parameters<typeof pagePrefix>[0]} Place */

/**
 * @param {Place} place
 * @param {(name: string) => boolean} isWanted
 */
export async function packShelf(place, isWanted) {
  const prefix = pagePrefix(place);
  /** @type {Packed} */
  const packed = {};
  for (const key of await shelved(prefix)) {
    const name = key.slice(prefix.length);
    if (isWanted(name)) packed[name] = { value: await unshelve(key), saved: await shelvedAt(key) };
  }
  return packed;
}

/**
 * Where both have a thing, the newer stays.
 * @param {Place} place
 * @param {import("./files.js").DataFiles} files
 * @param {Packed} packed
 * @returns {Promise<boolean>} Whether storage took it all.
 */
export async function mergeShelf(place, files, packed = {}) {
  let kept = true;
  for (const [name, { value, saved }] of Object.entries(packed)) {
    const key = pagePrefix(place) + name;
    if ((await shelvedAt(key)) > saved) continue;
    if (name.startsWith(FILES)) {
      const file = name.slice(FILES.length);
      await files.merge({ [file]: value });
      if (!files.own.has(file)) continue; // refused
    }
    await shelve(key, value, saved).catch(() => (kept = false));
  }
  return kept;
}
