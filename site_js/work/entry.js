// One block's stored work, and what to do when there are two of it. The format is in docs/manual/formats.md.

export const FORMAT = 1;

/**
 * @typedef {object} Entry
 * @property {number} format
 * @property {string} kind
 * @property {string} label What the block was, for when it is no longer on the page.
 * @property {number} saved Milliseconds since 1970.
 * @property {any} work
 * @property {string} [why] Why it was set aside.
 */

/** Stored beside what a person made, and no loss. */
const INCIDENTAL = ["hints", "verdict", "seen", "starter"];

/**
 * Text that is not an entry becomes one that shows it, so that even damaged work can be read.
 * @param {string} text
 * @returns {Entry}
 */
export function parseEntry(text) {
  try {
    const entry = JSON.parse(text);
    if (Number.isInteger(entry.format) && entry.work && typeof entry.work === "object") return entry;
  } catch {
    // handled below
  }
  return {
    format: FORMAT,
    kind: "damaged",
    label: "Work that could not be read",
    saved: 0,
    work: { answer: text },
  };
}

/**
 * Whether someone made anything in this entry that `other` lacks.
 * @param {Entry} entry
 * @param {Entry} [other]
 */
export function holdsWork(entry, other) {
  return Object.entries(entry.work).some(([name, value]) => {
    const text = JSON.stringify(value);
    const isOwn = !INCIDENTAL.includes(name) && !["null", '""', "[]"].includes(text);
    return isOwn && text !== JSON.stringify(other?.work[name]);
  });
}

/**
 * The entry to show, of two for one block. It is the newer, unless that has no more in it than a hint.
 * @param {Entry | undefined} here
 * @param {Entry} given
 * @returns {Entry}
 */
export function prevailing(here, given) {
  if (!here) return given;
  const [older, newer] = here.saved > given.saved ? [given, here] : [here, given];
  // One tutor's comment does not undo another's mark.
  if (here.kind === "note") return { ...newer, work: { ...older.work, ...newer.work } };
  return holdsWork(newer) || !holdsWork(older) ? newer : older;
}
