// Downloads what a worker needs to start, once, however many workers use it.

/** @typedef {{url: string, bytes: number}} Listed */
/** @typedef {Record<string, Blob>} Files By the last part of their address. */

export class Download extends EventTarget {
  /** From 0 to 1. */
  progress = 0;
  /** @type {Promise<Files> | undefined} */
  #files;
  #listed;
  #root;

  /**
   * @param {Listed[]} listed
   * @param {URL} root
   */
  constructor(listed, root) {
    super();
    this.#listed = listed;
    this.#root = root;
  }

  files() {
    this.#files ??= this.#fetchAll().catch((error) => {
      this.#files = undefined;
      throw error;
    });
    return this.#files;
  }

  async #fetchAll() {
    const total = this.#listed.reduce((sum, file) => sum + file.bytes, 0);
    let received = 0;
    /** @param {number} bytes */
    const count = (bytes) => {
      received += bytes;
      this.progress = received / total;
      this.dispatchEvent(new Event("progress"));
    };
    const entries = this.#listed.map(async (file) => [
      file.url.split("/").pop(),
      await this.#fetch(file, count),
    ]);
    return Object.fromEntries(await Promise.all(entries));
  }

  /**
   * @param {Listed} file
   * @param {(bytes: number) => void} count
   */
  async #fetch(file, count) {
    const failure = `Python could not be downloaded (${file.url.split("/").pop()}). Check your connection.`;
    const chunks = [];
    try {
      const response = await fetch(new URL(file.url, this.#root));
      const reader = response.ok && response.body?.getReader();
      for (let chunk; reader && (chunk = (await reader.read()).value); count(chunk.length))
        chunks.push(chunk);
    } catch (cause) {
      throw new Error(failure, { cause });
    }
    const blob = new Blob(chunks);
    // This also catches a login page that a network serves in the file's place.
    if (blob.size !== file.bytes) throw new Error(failure);
    return blob;
  }
}
