// A student's work, saved as it changes: one entry in localStorage for each block. The format is in
// docs/manual/formats.md. Nothing is ever overwritten unseen: work that has to make way is set aside.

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

export class Store extends EventTarget {
  /** Why work is not being saved, if it is not. */
  failure = "";
  coursePrefix;
  prefix;

  /** @type {Map<string, string>} This worksheet's entries, by id. They live on here if storage fails. */
  #texts = new Map();
  /** @type {Set<string>} */
  #unsaved = new Set();
  /** @type {Map<string, () => void>} */
  #watchers = new Map();
  #closed = false;

  /**
   * @param {string} course
   * @param {string} worksheet
   * @param {AbortSignal} signal
   */
  constructor(course, worksheet, signal) {
    super();
    this.coursePrefix = `nn-labs/${encodeURIComponent(course)}/`;
    this.prefix = `${this.coursePrefix}${worksheet}/`;
    this.#sync();
    this.#attempt(() => {
      localStorage.setItem("nn-labs-trial", "x".repeat(1000));
      localStorage.removeItem("nn-labs-trial");
    });
    const options = { signal };
    addEventListener(
      "storage",
      ({ key }) => (key === null || key.startsWith(this.prefix)) && this.#sync(),
      options,
    );
    addEventListener("pageshow", () => this.#sync(), options);
    addEventListener(
      "beforeunload",
      (event) => this.#unsaved.size && !this.#closed && event.preventDefault(),
      options,
    );
  }

  /**
   * A block's own work. What was stored for another kind of block, or no longer `fits`, is set aside.
   * @param {{id: string, kind: string}} spec
   * @param {string} label
   * @param {{fits?: (work: any) => boolean, onChange: () => void}} block `onChange` follows a change from elsewhere.
   */
  open({ id, kind }, label, { fits = () => true, onChange }) {
    const usable = () => {
      const entry = this.entry(id);
      return entry?.format === FORMAT && entry.kind === kind && fits(entry.work) ? entry : undefined;
    };
    const makeWay = () => {
      if (!this.entry(id) || usable()) return;
      this.setAside(id, "This task has changed since.");
      this.#write(id, JSON.stringify({ format: FORMAT, kind, label, saved: 0, work: {} }));
    };
    if ((this.entry(id)?.format ?? 0) <= FORMAT) makeWay();
    this.#watchers.set(id, onChange);
    return {
      read: () => usable()?.work ?? {},
      /** @param {object} changes */
      save: (changes) => {
        const work = { ...usable()?.work, ...changes };
        makeWay();
        this.#write(id, JSON.stringify({ format: FORMAT, kind, label, saved: Date.now(), work }));
      },
    };
  }

  /**
   * @param {string} id
   * @returns {Entry | undefined}
   */
  entry(id) {
    const text = this.#texts.get(id);
    return text === undefined ? undefined : parse(text);
  }

  /** This worksheet's entries, by id. */
  entries() {
    return Object.fromEntries([...this.#texts].map(([id, text]) => [id, parse(text)]));
  }

  /** Entries that no block on the page shows: set aside, from a newer release, or of a removed block. */
  leftOver() {
    return Object.entries(this.entries()).filter(
      ([id, entry]) => !this.#watchers.has(id) || entry.format > FORMAT,
    );
  }

  /**
   * Keep a copy of an entry where the student can read it.
   * @param {string} id
   * @param {string} why
   */
  setAside(id, why, entry = this.entry(id)) {
    if (!entry || !Object.keys(entry.work).length) return;
    const same = JSON.stringify(entry.work);
    const copies = Object.entries(this.entries()).filter(([other]) => other.startsWith(`${id}~`));
    if (copies.some(([, copy]) => JSON.stringify(copy.work) === same)) return;
    this.#write(`${id}~${Math.random().toString(36).slice(2, 10)}`, JSON.stringify({ ...entry, why }));
  }

  /**
   * Take in entries from a file. Where both have work on a block the newer is shown, and the other set aside.
   * @param {Record<string, Entry>} entries
   * @returns {number} How many of the file's entries were older than what is here.
   */
  merge(entries) {
    let older = 0;
    for (const [id, given] of Object.entries(entries)) {
      const [entry, here] = [parse(JSON.stringify(given)), this.entry(id)];
      if (JSON.stringify(here?.work) === JSON.stringify(entry.work)) continue;
      if (here && here.saved > entry.saved) {
        this.setAside(id, "It came from a file, and the work here was newer.", entry);
        older++;
      } else {
        this.setAside(id, "Newer work from a file took its place.");
        this.#write(id, JSON.stringify(entry));
        this.#watchers.get(id)?.();
      }
    }
    return older;
  }

  /** @param {string} id */
  remove(id) {
    this.#texts.delete(id);
    this.#unsaved.delete(id);
    this.#attempt(() => localStorage.removeItem(this.prefix + id));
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
    for (const key of this.#keys(this.coursePrefix)) localStorage.removeItem(key);
    this.#attempt(() => sessionStorage.setItem(this.coursePrefix, location.pathname));
  }

  /** Whether the course's work was cleared on this page in this tab. A saved file must not then bring it back. */
  justCleared() {
    return this.#attempt(() => sessionStorage.getItem(this.coursePrefix)) === location.pathname;
  }

  /** @param {string} prefix */
  #keys(prefix) {
    return this.#attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];
  }

  /** Take up what other tabs have written. */
  #sync() {
    const stored = this.#keys(this.prefix).map((key) => key.slice(this.prefix.length));
    for (const id of new Set([...stored, ...this.#texts.keys()])) {
      if (this.#unsaved.has(id)) continue;
      const text = localStorage.getItem(this.prefix + id);
      if (text === this.#texts.get(id)) continue;
      if (text === null) this.#texts.delete(id);
      else this.#texts.set(id, text);
      this.#watchers.get(id)?.();
    }
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {string} id
   * @param {string} text
   */
  #write(id, text) {
    const stored = this.#unsaved.has(id) ? null : this.#attempt(() => localStorage.getItem(this.prefix + id));
    if (stored && stored !== this.#texts.get(id))
      this.setAside(id, "Another tab saved this at the same moment.", parse(stored));
    this.#texts.set(id, text);
    this.#unsaved.add(id);
    this.#flush();
  }

  #flush() {
    if (this.#closed) return;
    if (this.#unsaved.size) this.failure = "";
    for (const id of this.#unsaved) {
      this.#attempt(() => {
        localStorage.setItem(this.prefix + id, this.#texts.get(id) ?? "");
        this.#unsaved.delete(id);
      });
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
 * A tutor's marks. They are apart from the course's work, so "Start again" and a student's copy never touch them.
 * @param {string} course
 * @param {string} worksheet
 */
export function markingStore(course, worksheet, signal = AbortSignal.abort()) {
  return new Store(`${course}/marking`, worksheet, signal);
}

/**
 * Text that is not an entry becomes one that shows it, so that even damaged work can be read.
 * @param {string} text
 * @returns {Entry}
 */
function parse(text) {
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
