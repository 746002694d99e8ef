// Runs a page's cells and checks, one request at a time, and stops them.

import { messageOf } from "../../dom.js";
import { WorkerLost } from "../../python/client.js";

/**
 * @typedef {object} CellBlock
 * @property {any} spec
 * @property {() => string} code
 * @property {(state: "idle" | "waiting" | "running") => void} setState
 * @property {(event: any) => void} receive
 * @property {() => void} announce Tells a screen reader how its run ended.
 * @property {HTMLElement} element
 */

export class Runner extends EventTarget {
  /** @type {Map<string, CellBlock>} */
  #cells = new Map();
  #python;
  #data;
  #stopper = new AbortController();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #jobs = 0;
  #files;
  /** @type {Map<string, string>} The code of cells that took Python down. */
  #fatal = new Map();

  /**
   * @param {import("../../python/client.js").Python} python
   * @param {any} data
   * @param {import("../../work/files.js").DataFiles} files
   */
  constructor(python, data, files) {
    super();
    this.#files = files;
    this.#python = python;
    this.#data = data;
  }

  get busy() {
    return this.#jobs > 0;
  }

  /** @param {CellBlock} cell */
  add(cell) {
    this.#cells.set(cell.spec.id, cell);
  }

  /**
   * Returns the cell that the run ended at, unless it was stopped before it began.
   * @param {string[]} ids
   */
  async run(ids) {
    const cells = this.#inOrder().filter((cell) => ids.includes(cell.spec.id));
    for (const cell of cells) cell.setState("waiting");
    /** @type {CellBlock | undefined} */
    let last;
    const onStart = (/** @type {CellBlock} */ cell) => (last = cells.includes(cell) ? cell : last);
    try {
      await this.#request("cells.run", { ids }, onStart);
    } catch (error) {
      if (!(error instanceof Reported) && messageOf(error) !== "Stopped.")
        (last ??= cells[0]).receive({ notice: messageOf(error) });
    }
    for (const cell of cells) cell.setState("idle");
    last?.announce();
    return last;
  }

  async runAll() {
    const last = await this.run([...this.#cells.keys()]);
    last?.element.querySelector(".nn-error")?.scrollIntoView({ block: "center" });
  }

  /**
   * @param {any} block
   * @param {any} work
   */
  check(block, work) {
    return this.#request("checks.check", { block, work });
  }

  stop() {
    this.#stopper.abort();
    this.#stopper = new AbortController();
  }

  restart() {
    this.stop();
    this.#python.end("Python was restarted.");
    this.#python.ready();
  }

  /**
   * Names that could follow `path`, or none while Python is occupied.
   * @param {string[]} path
   * @returns {Promise<string[]>}
   */
  async complete(path) {
    if (this.busy || this.#python.state !== "ready") return [];
    return this.#python.call("cells.complete", { path }).catch(() => []);
  }

  /** Load what a first run needs while the student is still reading. */
  async warmUp() {
    if (!this.#data.blocks.some((/** @type {any} */ spec) => spec.automatic || spec.kind === "cell")) return;
    await this.#python.ready();
    await this.#python.call("checks.warm_up", {}).catch(() => {});
  }

  async #prepare() {
    const tables = this.#inOrder().some((cell) => cell.code().includes("read_table"));
    await this.#files.supply(this.#python, { tables: tables || this.#files.own.size > 0 });
  }

  /** @returns {CellBlock[]} */
  #inOrder() {
    return this.#data.blocks.flatMap((/** @type {any} */ spec) => this.#cells.get(spec.id) ?? []);
  }

  /**
   * @param {string} op
   * @param {object} args
   * @param {(cell: CellBlock) => unknown} [onStart]
   */
  #request(op, args, onStart) {
    const stop = this.#stopper.signal;
    const stopped = new Promise((resolve) => stop.addEventListener("abort", resolve));
    this.#count(1);
    const job = this.#queue.then(async () => {
      if (!stop.aborted) await Promise.race([this.#prepare(), stopped]);
      if (stop.aborted) throw new Error("Stopped.");
      return this.#send(op, args, stop, onStart);
    });
    this.#queue = job.catch(() => {}).then(() => this.#count(-1));
    return job;
  }

  /**
   * @param {string} op
   * @param {object} args
   * @param {AbortSignal} stop
   * @param {(cell: CellBlock) => unknown} [onStart]
   */
  async #send(op, args, stop, onStart) {
    const cells = this.#inOrder().map(({ spec: { id, title, is_file }, code }) => ({
      id,
      title,
      is_file,
      code: code(),
    }));
    const codeOf = (/** @type {string} */ id) => cells.find((cell) => cell.id === id)?.code ?? "";
    const avoided = cells.filter(({ id, code }) => this.#fatal.get(id) === code).map(({ id }) => id);
    /** @type {CellBlock | undefined} */
    let running;
    const onEvent = (/** @type {any} */ event) => {
      const cell = /** @type {CellBlock} */ (this.#cells.get(event.cell));
      if (event.started) {
        (running = cell).setState("running");
        onStart?.(cell);
      }
      // The student may have typed more since this was sent.
      cell.receive(event.started ? { ...event, code: codeOf(event.cell) } : event);
      if (!("finished" in event)) return;
      this.#fatal.delete(event.cell);
      cell.setState("idle");
      running = undefined;
    };
    try {
      return await this.#python.call(op, { ...args, cells, avoided }, { stop, onEvent });
    } catch (error) {
      if (!running) throw error;
      const { id } = running.spec;
      const lost = error instanceof WorkerLost;
      const aftermath = " Your code is safe, and cells will run again as they are needed.";
      onEvent({ cell: id, notice: messageOf(error) + (lost ? aftermath : "") });
      onEvent({ cell: id, finished: false });
      if (lost) this.#fatal.set(id, codeOf(id));
      throw new Reported(messageOf(error));
    }
  }

  /** @param {number} change */
  #count(change) {
    this.#jobs += change;
    this.dispatchEvent(new Event("change"));
  }
}

/** A failure that the cell which caused it already shows. */
class Reported extends Error {}
