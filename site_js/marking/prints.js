// Telling whether two people, or two answers, are the same.

import { answerText } from "../handin/format.js";

/**
 * 53 bits that stand for a value. They name things, and protect nothing.
 * @param {unknown} value
 */
export function fingerprint(value) {
  const text = JSON.stringify(value);
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let i = 0; i < text.length; i++) {
    low = Math.imul(low ^ text.charCodeAt(i), 0x01000193);
    high = Math.imul((high ^ (high >>> 15)) + low, 0x85ebca6b);
  }
  return (2 ** 32 * (high >>> 11) + (low >>> 0)).toString(36);
}

/**
 * The same for one person, however they space or capitalise their name.
 * @param {{name: string, id: string}} student
 */
export function personOf({ name, id }) {
  return (id || name).normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
}

/**
 * All that the student gave for a task.
 * @param {any} work
 */
export function answerPrint(work) {
  const pins = Array.isArray(work?.pins) ? work.pins.map((/** @type {any} */ pin) => pin?.rows) : [];
  return fingerprint([answerText(work), pins]);
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 */
export function groupBy(items, keyOf) {
  /** @type {Map<string, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
