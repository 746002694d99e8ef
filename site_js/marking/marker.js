// Shares a class's hand-ins among sandboxed workers. See ../python/sandbox.js.

import { Python } from "../python/client.js";
import { Examiner, blocksOf } from "./examiner.js";
import { KeptResults } from "./kept.js";
import { groupBy } from "./prints.js";

/** @typedef {import("./examiner.js").Result} Result */
/** @typedef {{handIn: import("../handin/format.js").HandIn, afresh?: boolean}} Job `afresh` ignores a kept result. */

/** Threads often share a core in pairs, and each worker holds a whole Python in memory. */
function workersFor(threads = 2) {
  return Math.min(threads, Math.max(4, Math.floor(threads / 2)), 8);
}

export class Marker {
  /** The time limit on each check. */
  seconds = 10;
  #examiners;
  #data;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /** @param {import("../page.js").Page} page */
  constructor({ python, signal, data }) {
    this.#data = data;
    python.end(); // it started before the page knew what it was for
    const count = workersFor(navigator.hardwareConcurrency);
    const pythons = [python, ...Array.from({ length: count - 1 }, () => new Python(python.download))];
    this.#examiners = pythons.map((each) => new Examiner(each, data.worksheets));
    signal.addEventListener("abort", () => pythons.forEach((each) => each.end()));
  }

  /** One worker starts alone, so that a slow computer can begin marking as soon as possible. */
  async ready() {
    await this.#examiners[0].ready();
    await Promise.all(this.#examiners.map((examiner) => examiner.ready()));
  }

  /**
   * Fails only if Python cannot be set up.
   * @template {Job} Given
   * @param {any} worksheet
   * @param {Given[]} jobs
   * @param {(job: Given, result: Result) => void} onMarked
   * @param {AbortSignal} signal Leaves those that have not been begun.
   */
  markAll(worksheet, jobs, onMarked, signal) {
    // A worker holds one hand-in at a time, so a class that the tutor has left must let go of it first.
    const done = this.#turn.then(() => this.#markAll(worksheet, jobs, onMarked, signal));
    this.#turn = done.catch(() => {});
    return done;
  }

  /**
   * @template {Job} Given
   * @param {any} worksheet
   * @param {Given[]} jobs
   * @param {(job: Given, result: Result) => void} onMarked
   * @param {AbortSignal} signal
   */
  async #markAll(worksheet, jobs, onMarked, signal) {
    const blocks = blocksOf(worksheet);
    const kept = await KeptResults.open(this.#data, worksheet);
    const keyed = [];
    for (const job of jobs) keyed.push({ job, key: await kept.keyOf(job.handIn) });

    const waiting = [];
    for (const [key, copies] of groupBy(keyed, ({ key }) => key)) {
      const finish = (/** @type {Result} */ result) => copies.forEach(({ job }) => onMarked(job, result));
      const result = !copies.some(({ job }) => job.afresh) && (await kept.get(key));
      if (result) finish(result);
      else waiting.push({ key, handIn: copies[0].job.handIn, finish });
    }
    if (!waiting.length) return;

    const queue = waiting.values();
    /** @param {Examiner} examiner */
    const work = async (examiner) => {
      await examiner.ready();
      for (const { key, handIn, finish } of queue) {
        if (signal.aborted) return;
        const result = await examiner.mark(blocks, worksheet.files, handIn, () => this.seconds);
        kept.set(key, result);
        finish(result);
      }
    };
    await this.#examiners[0].ready();
    const outcomes = await Promise.allSettled(this.#examiners.map(work));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }
}
