// A tutor's own marks and comments on one worksheet, saved as they are typed, and the file that carries them.

import { FORMAT } from "../work/entry.js";
import { blockOf, markingStore } from "../work/store.js";
import { groupBy } from "./prints.js";
import { count } from "./standing.js";

/** @typedef {{marks?: number | null, comment?: string, counts?: boolean}} Note A mark that was taken back is null. */

export const MARKS_ENDING = ".marks.json";
/** A browser numbers a second download, as in "lab.marks (1).json". */
export const MARKS_FILE = /\.marks\b[^/]*\.json$/i;

/**
 * An error's message follows the file's name.
 * @param {string} text
 */
export function readNotes(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    // refused below
  }
  if (!file?.notes || typeof file.notes !== "object") throw new Error("is damaged, or has been cut short.");
  if (file.format > FORMAT) throw new Error("comes from a newer NN Labs.");
  return file;
}

export class Notes {
  store;
  #course;
  #worksheet;

  /**
   * @param {string} course
   * @param {string} worksheet
   * @param {AbortSignal} [signal]
   */
  constructor(course, worksheet, signal) {
    this.#course = course;
    this.#worksheet = worksheet;
    this.store = markingStore(course, worksheet, signal);
  }

  /**
   * @param {string} id
   * @returns {Note}
   */
  on(id) {
    return this.store.entry(id)?.work ?? {};
  }

  /** @param {string} id @param {Note} changes */
  save(id, changes) {
    this.store.open({ id, kind: "note" }, "").save(changes);
  }

  /** How many answers have a mark or a comment. */
  count() {
    return countAnswers(this.store.entries());
  }

  clear() {
    this.store.remove(...Object.keys(this.store.entries()));
  }

  /** Notes that gave way to another tutor's, by the id of the note that is shown. */
  others() {
    return groupBy(Object.entries(this.store.entries((id) => id !== blockOf(id))), ([id]) => blockOf(id));
  }

  export() {
    const notes = this.store.entries();
    return JSON.stringify({ format: FORMAT, course: this.#course, worksheet: this.#worksheet, notes });
  }

  /**
   * @param {any} file What `readNotes` gave.
   * @returns {string} What happened.
   */
  import(file) {
    if (file.course !== this.#course)
      throw new Error(`These marks are for another course, "${file.course}".`);
    if (file.worksheet !== this.#worksheet)
      throw new Error(`These marks are for another worksheet, "${file.worksheet}".`);
    const before = this.others().size;
    this.store.merge(file.notes);
    const [taken, clashes] = [countAnswers(file.notes), this.others().size - before];
    const both = ` You both marked ${clashes} of them: the later mark is used, and the other is shown beside it.`;
    return `Took in the marks and comments on ${count(taken, "answer")}.${clashes ? both : ""}`;
  }
}

/** @param {Record<string, {work?: Note} | undefined>} entries */
function countAnswers(entries) {
  const isMarked = (/** @type {Note} */ { marks, comment } = {}) => Number.isFinite(marks) || comment;
  return Object.entries(entries).filter(([id, entry]) => id === blockOf(id) && isMarked(Object(entry?.work)))
    .length;
}
