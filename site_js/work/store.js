// A student's work, saved as it changes: one entry in localStorage for each block.
// Nothing is ever overwritten unseen: work that has to make way is set aside.

import { FORMAT, holdsWork, parseEntry, prevailing } from "./entry.js";
import { coursePrefix, pagePrefix } from "./keys.js";

/** @typedef {import("./entry.js").Entry} Entry */

const TASK_CHANGED = "This task has changed since.";

/**
 * What storage has not taken, by key. It outlives a store, as when a tutor turns to another worksheet.
 * @type {Map<string, {text: string, replaces: string | undefined}>}
 */
const unsaved = new Map();
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

/**
 * The block that an entry belongs to, whether or not it has been set aside.
 * @param {string} id
 */
export const blockOf = (id) => id.split("~")[0];

export class Store extends EventTarget {
  /** Why work is not being saved, if it is not. */
  failure = "";
  coursePrefix;
  prefix;

  /** @type {Map<string, string>} This worksheet's entries, by id. */
  #texts = new Map();
  /** @type {Map<string, {accepts: (entry: Entry) => boolean, onChange: () => void}>} Those on the page. */
  #blocks = new Map();
  #closed = false;

  /**
   * @param {string} course
   * @param {string} worksheet
   * @param {AbortSignal} signal The store follows other tabs until this fires.
   */
  constructor(course, worksheet, signal = AbortSignal.abort()) {
    super();
    this.coursePrefix = coursePrefix(course);
    this.prefix = pagePrefix({ course, worksheet });
    this.#sync();
    this.#flush();
    this.#attempt(() => {
      localStorage.setItem("nn-labs-trial", "x".repeat(1000));
      localStorage.removeItem("nn-labs-trial");
    });
    /** @param {StorageEvent} event */
    const follow = ({ key }) =>
      key === null ? this.#saveAgain() : key.startsWith(this.prefix) && this.#sync();
    addEventListener("storage", follow, { signal });
    addEventListener("pageshow", () => this.#sync(), { signal });
  }

  /**
   * A block's own work. What was stored for another kind of block, or no longer `fits`, is set aside.
   * @param {{id: string, kind: string}} spec
   * @param {string} label
   * @param {{fits?: (work: any) => boolean, onChange?: () => void}} block `onChange` follows a change from elsewhere.
   */
  open({ id, kind }, label, { fits = () => true, onChange = () => {} } = {}) {
    /** @param {Entry | undefined} entry */
    const accepts = (entry) => entry?.format === FORMAT && entry.kind === kind && fits(entry.work);
    const read = () => {
      const entry = this.entry(id);
      return accepts(entry) ? entry?.work : {};
    };
    const makeWay = () => {
      if (!this.entry(id) || accepts(this.entry(id))) return;
      this.setAside(id, TASK_CHANGED);
      this.#write(id, { format: FORMAT, kind, label, saved: 0, work: {} });
    };
    if ((this.entry(id)?.format ?? 0) <= FORMAT) makeWay();
    this.#blocks.set(id, { accepts, onChange });
    return {
      read,
      /** @param {object} changes */
      save: (changes) => {
        const work = { ...read(), ...changes };
        makeWay();
        this.#write(id, { format: FORMAT, kind, label, saved: Date.now(), work });
      },
    };
  }

  /**
   * @param {string} id
   * @returns {Entry | undefined}
   */
  entry(id) {
    const text = this.#texts.get(id);
    return text === undefined ? undefined : parseEntry(text);
  }

  /**
   * This worksheet's entries, by id.
   * @param {(id: string) => boolean} isWanted
   */
  entries(isWanted = () => true) {
    const wanted = [...this.#texts].filter(([id]) => isWanted(id));
    return Object.fromEntries(wanted.map(([id, text]) => [id, parseEntry(text)]));
  }

  /** Work that no block on the page shows: set aside, from a newer release, or of a removed block. */
  leftOver() {
    return Object.entries(this.entries()).filter(
      ([id, entry]) => holdsWork(entry) && (!this.#blocks.has(id) || entry.format > FORMAT),
    );
  }

  /**
   * Keep a copy of an entry where the student can read it.
   * @param {string} id
   * @param {string} why
   */
  setAside(id, why, entry = this.entry(id)) {
    this.#stageCopy(id, why, entry);
    this.#flush();
  }

  /**
   * Whether work that was set aside still suits its block.
   * @param {string} id
   */
  canPutBack(id) {
    return !!this.#blocks.get(blockOf(id))?.accepts(/** @type {Entry} */ (this.entry(id)));
  }

  /**
   * Swap work that was set aside with what its block has now.
   * @param {string} id
   */
  putBack(id) {
    const [block, entry] = [blockOf(id), /** @type {Entry} */ (this.entry(id))];
    this.#stageCopy(block, "Earlier work was put back in its place.");
    this.#write(block, { ...entry, why: undefined, saved: Date.now() });
    this.#blocks.get(block)?.onChange();
    if (!unsaved.has(this.prefix + block)) this.remove(id);
  }

  /**
   * Take in entries from a file. Where both have work on a block, one is shown and the other set aside.
   * @param {Record<string, Entry>} entries
   * @returns {{older: number, unfit: number}} How many of the file's were set aside, and why.
   */
  merge(entries) {
    const counts = { older: 0, unfit: 0 };
    const changed = [];
    for (const [id, unchecked] of Object.entries(entries)) {
      const [given, here] = [parseEntry(JSON.stringify(unchecked)), this.entry(id)];
      if (this.#blocks.get(id)?.accepts(given) === false) {
        this.#stageCopy(id, TASK_CHANGED, given);
        counts.unfit += Number(holdsWork(given));
        continue;
      }
      const shown = prevailing(here, given);
      if (holdsWork(given, shown)) {
        this.#stageCopy(id, "It came from a file, and the work here was newer.", given);
        counts.older++;
      }
      if (JSON.stringify(shown.work) === JSON.stringify(here?.work)) continue;
      if (here && holdsWork(here, shown)) this.#stageCopy(id, "Newer work from a file took its place.");
      this.#stage(id, shown);
      changed.push(id);
    }
    this.#flush();
    for (const id of changed) this.#blocks.get(id)?.onChange();
    return counts;
  }

  /** @param {string[]} ids */
  remove(...ids) {
    for (const id of ids) {
      this.#texts.delete(id);
      unsaved.delete(this.prefix + id);
      this.#attempt(() => localStorage.removeItem(this.prefix + id));
    }
    this.#flush();
  }

  /** The ids of the course's worksheets that have work here. */
  worksheets() {
    const keys = [this.prefix, ...this.#keys(this.coursePrefix)];
    return [...new Set(keys.map((key) => key.slice(this.coursePrefix.length).split("/")[0]))];
  }

  /** Remove all the course's work, and save no more. */
  clearCourse() {
    this.#closed = true;
    for (const key of this.#keys(this.coursePrefix)) {
      unsaved.delete(key);
      this.#attempt(() => localStorage.removeItem(key));
    }
    this.#attempt(() => sessionStorage.setItem(this.coursePrefix, location.pathname));
  }

  /** Whether the course's work was cleared on this page in this tab. A saved file must not then bring it back. */
  justCleared() {
    return this.#attempt(() => sessionStorage.getItem(this.coursePrefix)) === location.pathname;
  }

  /** @param {string} prefix */
  #keys(prefix) {
    const stored = this.#attempt(() => Object.keys(localStorage)) ?? [];
    return [...stored, ...unsaved.keys()].filter((key) => key.startsWith(prefix));
  }

  /** @param {string} key */
  #stored(key) {
    return this.#attempt(() => localStorage.getItem(key)) ?? undefined;
  }

  /** Take up what other tabs have written. */
  #sync() {
    const stored = this.#keys(this.prefix).map((key) => key.slice(this.prefix.length));
    for (const id of new Set([...stored, ...this.#texts.keys()])) {
      const text = unsaved.get(this.prefix + id)?.text ?? this.#stored(this.prefix + id);
      if (text === this.#texts.get(id)) continue;
      if (text === undefined) this.#texts.delete(id);
      else this.#texts.set(id, text);
      this.#blocks.get(id)?.onChange();
    }
    this.dispatchEvent(new Event("change"));
  }

  /** We never empty storage whole, but another site on the same domain can. */
  #saveAgain() {
    if (this.#closed) return;
    for (const [id, text] of this.#texts) unsaved.set(this.prefix + id, { text, replaces: text });
    this.#flush();
  }

  /**
   * @param {string} id
   * @param {Entry} entry
   */
  #write(id, entry) {
    this.#stage(id, entry);
    this.#flush();
  }

  /**
   * @param {string} id
   * @param {Entry} entry
   */
  #stage(id, entry) {
    const [key, text] = [this.prefix + id, JSON.stringify(entry)];
    if (!this.#closed) unsaved.set(key, { replaces: this.#texts.get(id), ...unsaved.get(key), text });
    this.#texts.set(id, text);
  }

  /**
   * @param {string} id
   * @param {string} why
   */
  #stageCopy(id, why, entry = this.entry(id)) {
    if (!entry || !holdsWork(entry)) return;
    const copies = Object.values(this.entries((other) => other.startsWith(`${id}~`)));
    if (copies.every((copy) => holdsWork(entry, copy)))
      this.#stage(`${id}~${Math.random().toString(36).slice(2, 10)}`, { ...entry, why });
  }

  #flush() {
    if (this.#closed) return;
    const waiting = () => [...unsaved].filter(([key]) => key.startsWith(this.prefix));
    const idOf = (/** @type {string} */ key) => key.slice(this.prefix.length);
    if (waiting().length) this.failure = "";
    for (const [key, { text, replaces }] of waiting()) {
      const stored = this.#stored(key);
      if (stored && stored !== replaces && stored !== text)
        this.#stageCopy(idOf(key), "Another tab saved this at the same moment.", parseEntry(stored));
    }
    // Copies go first. Until storage has taken one, the work that it is a copy of stays there.
    const isCopy = (/** @type {string} */ key) => Number(idOf(key).includes("~"));
    const held = new Set();
    for (const [key, { text }] of waiting().sort(([a], [b]) => isCopy(b) - isCopy(a))) {
      if (held.has(idOf(key))) continue;
      this.#attempt(() => {
        localStorage.setItem(key, text);
        unsaved.delete(key);
      });
      if (unsaved.has(key)) held.add(blockOf(idOf(key)));
    }
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @template Result
   * @param {() => Result} use
   */
  #attempt(use) {
    try {
      return use();
    } catch (error) {
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      this.failure = `Your work is not being saved, because this browser's storage is ${full ? "full" : "blocked"}.`;
    }
  }
}

/**
 * A tutor's marks are kept as a course apart, so "Start again" and a student's copy never touch them.
 * @param {string} course
 */
export const markingCourse = (course) => `${course}/marking`;

/**
 * @param {string} course
 * @param {string} worksheet
 * @param {AbortSignal} [signal]
 */
export function markingStore(course, worksheet, signal) {
  return new Store(markingCourse(course), worksheet, signal);
}
