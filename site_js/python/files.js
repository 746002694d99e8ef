// Downloads Python's files, checks them and makes them ready to use, once, however many workers use them.
// In a saved file they come from the page itself.

import { savedFile, workerAddress } from "../offline/file.js";

/** @typedef {{url: string, bytes: number, sha256: string, onDemand: boolean}} Listed */
/** @typedef {ArrayBuffer | WebAssembly.Module} Contents A pack comes inflated, and WebAssembly compiled. */

/** @param {Listed} file */
const nameOf = (file) => file.url.slice(file.url.lastIndexOf("/") + 1);

export class Download extends EventTarget {
  /** From 0 to 1. */
  progress = 0;
  /** The names of the files that a worker needs to start. */
  bootFiles;

  workerUrl = savedFile ? workerAddress(savedFile) : new URL("worker.js", import.meta.url);

  #listed;
  #root;
  /** @type {Map<string, Promise<Contents>>} */
  #contents = new Map();
  /** @type {Map<Listed, number>} */
  #received = new Map();
  /** @type {Set<Listed>} The browser may have kept a bad copy of these. */
  #failed = new Set();

  /**
   * @param {Listed[]} listed
   * @param {URL} root
   */
  constructor(listed, root) {
    super();
    this.#listed = listed;
    this.#root = root;
    this.bootFiles = listed.filter((file) => !file.onDemand).map(nameOf);
  }

  /**
   * After a failure, asking again tries again.
   * @param {string} name The last part of the file's address.
   */
  file(name) {
    const file = this.#listed.find((file) => nameOf(file) === name);
    if (!file) throw new Error(`This site has no ${name}.`);
    const contents =
      this.#contents.get(name) ??
      this.#fetch(file).catch((cause) => {
        this.#contents.delete(name);
        this.#failed.add(file);
        if (savedFile) throw new Error(`This file is damaged (${name}). Get another copy of it.`, { cause });
        const what = file.onDemand ? "Part of Python" : "Python";
        throw new Error(`${what} could not be downloaded (${name}). Check your connection.`, { cause });
      });
    this.#contents.set(name, contents);
    return contents;
  }

  /** @param {Listed} file */
  async #fetch(file) {
    const cache = this.#failed.has(file) ? "reload" : "force-cache";
    const response = await (savedFile?.open(file.url) ??
      fetch(new URL(file.url, this.#root), { cache, priority: "low" }));
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    const [contents] = await Promise.all([prepare(file, response.clone()), this.#check(file, response)]);
    return contents;
  }

  /**
   * Catches a damaged file, and a login page that a network serves in a file's place.
   * @param {Listed} file
   * @param {Response} response
   */
  async #check(file, response) {
    const bytes = new Uint8Array(file.bytes);
    const reader = response.body?.getReader();
    let received = 0;
    for (let chunk; (chunk = (await reader?.read())?.value);) {
      bytes.set(chunk, received);
      this.#count(file, (received += chunk.length));
    }
    if (received !== file.bytes || !(await hasHash(bytes, file.sha256))) throw new Error("It is damaged.");
  }

  /**
   * @param {Listed} file
   * @param {number} bytes
   */
  #count(file, bytes) {
    this.#received.set(file, bytes);
    let [received, total] = [0, 0];
    for (const listed of this.#listed.filter((listed) => !listed.onDemand)) {
      received += this.#received.get(listed) ?? 0;
      total += listed.bytes;
    }
    this.progress = received / total;
    this.dispatchEvent(new Event("progress"));
  }
}

/**
 * Works on the file while it is still arriving.
 * @param {Listed} file
 * @param {Response} response
 * @returns {Promise<Contents>}
 */
async function prepare(file, response) {
  if (file.url.endsWith(".pack")) {
    return new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  }
  if (!file.url.endsWith(".wasm")) return response.arrayBuffer();
  // Only a host that labels the file correctly allows streaming.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {string} sha256
 */
export async function hasHash(bytes, sha256) {
  if (!crypto.subtle) return true; // plain http has no hashing
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return hash.every((byte, i) => byte === parseInt(sha256.slice(2 * i, 2 * i + 2), 16));
}
