// The checks' results, kept in the tutor's browser. After a reload nothing runs twice, and no mark changes by chance.

import { pagePrefix } from "../work/keys.js";
import { discard, shelve, shelved, unshelve } from "../work/shelf.js";
import { markingCourse } from "../work/store.js";
import { uniqueId } from "../dom.js";

/** @typedef {import("./examiner.js").Result} Result */

/**
 * Unlike a fingerprint, this cannot be made to match another student's.
 * @param {unknown} value
 */
async function digest(value) {
  if (!crypto.subtle) return `${Date.now()}${uniqueId()}`; // plain http has no hashing, so nothing matches
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify(value)));
  return btoa(String.fromCharCode(...new Uint8Array(hash)));
}

/** @param {string} course @param {string} worksheet */
const placeOf = (course, worksheet) => `${pagePrefix({ course: markingCourse(course), worksheet })}~results/`;

/** @param {string} course @param {string} worksheet */
export async function forgetResults(course, worksheet) {
  await discard(await shelved(placeOf(course, worksheet)));
}

export class KeptResults {
  #prefix;
  #keys;

  /**
   * Results of any other checks, or of another release's Python, are thrown away.
   * @param {any} data The page's.
   * @param {any} worksheet
   */
  static async open({ course, boot }, worksheet) {
    const place = placeOf(course, worksheet.id);
    const prefix = `${place}${await digest([boot, worksheet])}/`;
    const keys = await shelved(place);
    await discard(keys.filter((key) => !key.startsWith(prefix)));
    return new KeptResults(prefix, new Set(keys));
  }

  /** @param {string} prefix @param {Set<string>} keys */
  constructor(prefix, keys) {
    this.#prefix = prefix;
    this.#keys = keys;
  }

  /**
   * The same only for copies of one hand-in.
   * @param {import("../handin/format.js").HandIn} handIn
   */
  async keyOf({ students, made, entries, files }) {
    return this.#prefix + (await digest([students, made, entries, files]));
  }

  /**
   * @param {string} key
   * @returns {Promise<Result | undefined>}
   */
  async get(key) {
    return this.#keys.has(key) ? unshelve(key) : undefined;
  }

  /** @param {string} key @param {Result} result */
  set(key, result) {
    // One that is not kept is only worked out again.
    (result.wasCutShort ? discard([key]) : shelve(key, result)).catch(() => {});
  }
}
