// Data files: those that the author attached, and those that the reader adds. None leaves the browser.

import { base64Of, bytesOf } from "../wire.js";
import { pagePrefix } from "./keys.js";
import { discard, shelveAll, shelved, unshelve } from "./shelf.js";

export const FILES = "~files/";
const LARGEST_FILE = 25e6;
const CODE = /\.(py[cw]?|so|pth)$/i;
const ZIP_IN_BASE64 = "UEsD";

export class DataFiles extends EventTarget {
  /** @type {Record<string, string>} In base64, by name. */
  attached;
  /** @type {Map<string, string>} */
  own = new Map();
  loaded;
  #prefix;
  /** @type {WeakMap<object, {generation: number, sent: Map<string, string>}>} */
  #workers = new WeakMap();

  /**
   * @param {{course: string, worksheet?: string, files?: Record<string, string>}} data
   * @param {AbortSignal} signal
   */
  constructor(data, signal = AbortSignal.abort()) {
    super();
    this.attached = data.files ?? {};
    this.#prefix = `${pagePrefix(data)}${FILES}`;
    this.loaded = this.#load();
    addEventListener("focus", () => this.#load(), { signal }); // another tab may have added one
  }

  async #load() {
    for (const key of await shelved(this.#prefix)) {
      const [name, contents] = [key.slice(this.#prefix.length), await unshelve(key)];
      if (contents === undefined || contents === this.own.get(name)) continue;
      this.own.set(name, contents);
      this.dispatchEvent(new Event("change"));
    }
  }

  /**
   * @param {File} file
   * @returns {Promise<string>} A warning, if the file can be used but not kept.
   */
  async add(file) {
    if (file.size > LARGEST_FILE) {
      throw new Error(
        `${file.name} is ${Math.ceil(file.size / 1e6)} MB, and the limit is 25 MB. Use fewer rows.`,
      );
    }
    const contents = await base64Of(file).catch((cause) => {
      throw new Error(`${file.name} could not be read. Is it a folder?`, { cause });
    });
    return this.put(file.name, contents);
  }

  /**
   * A different file of the same name is kept under another, since runs may have been trained on it.
   * @param {string} name
   * @param {string} contents
   */
  async put(name, contents) {
    // Python would import such a file in place of a library, and so run it unasked.
    if (CODE.test(name)) throw new Error(`${name} is code, not data. Paste its contents into a cell.`);
    await this.loaded;
    const before = this.own.get(name) ?? this.attached[name];
    if (before === contents) return "";
    const changes = new Map([[name, contents]]);
    if (before !== undefined) {
      let copy = 1;
      while (this.own.has(`earlier ${copy} ${name}`)) copy++;
      changes.set(`earlier ${copy} ${name}`, before);
    }
    for (const entry of changes) this.own.set(...entry);
    this.dispatchEvent(new Event("change"));
    try {
      await shelveAll([...changes].map(([key, value]) => [this.#prefix + key, value]));
      return "";
    } catch {
      return `This browser's storage is full or blocked, so ${name} will have to be added again after a reload.`;
    }
  }

  /** @param {string} name */
  async remove(name) {
    this.own.delete(name);
    this.dispatchEvent(new Event("change"));
    await discard([this.#prefix + name]);
  }

  /**
   * Take in the files of a hand-in or a copy, without any that are code.
   * @param {Record<string, unknown>} given
   */
  async merge(given) {
    for (const [name, contents] of Object.entries(given)) {
      if (typeof contents === "string" && !CODE.test(name)) await this.put(name, contents);
    }
  }

  /** The reader's own files, in base64 by name. */
  async export() {
    await this.loaded;
    return Object.fromEntries(this.own);
  }

  all() {
    return { ...this.attached, ...Object.fromEntries(this.own) };
  }

  /** @param {string} name */
  blob(name) {
    return new Blob([bytesOf(this.all()[name])]);
  }

  /**
   * Give a worker the files that it lacks.
   * @param {import("../python/client.js").Python} python
   * @param {{tables?: boolean}} [needs] `tables` adds the libraries that read them.
   */
  async supply(python, { tables = false } = {}) {
    await Promise.all([this.loaded, python.ready()]);
    const { generation } = python;
    const known = this.#workers.get(python);
    const sent = known?.generation === generation ? known.sent : new Map();
    this.#workers.set(python, { generation, sent });
    const files = Object.entries(this.all());
    for (const [name, contents] of files.filter(([name, contents]) => sent.get(name) !== contents)) {
      await python.call("files.add_files", { files: { [name]: contents } }, { seconds: 60 });
      sent.set(name, contents);
    }
    if (tables) await python.install("text");
    if (tables && files.some(([, contents]) => contents.startsWith(ZIP_IN_BASE64)))
      await python.install("workbooks");
  }
}
