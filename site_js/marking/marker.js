// Marks hand-ins again with this page's checks, in sandboxed workers. See ../python/sandbox.js.

import { messageOf } from "../dom.js";
import { Python, WorkerLost } from "../python/client.js";

/**
 * @typedef {object} Result
 * @property {Record<string, any>} verdicts By task.
 * @property {string[]} troubles What the code did that a tutor should know of.
 */

const MOST_WORKERS = 4;
/** After this many loops and crashes, the rest of a hand-in's code is left to the tutor. */
const MOST_FAILURES = 3;
const SET_UP_SECONDS = 120;

export class Marker {
  /** The time limit on each check. */
  seconds = 10;
  /** @type {Python[]} */
  #pythons;
  /** @type {Map<Python, {generation: number, done: Promise<unknown>}>} */
  #prepared = new Map();
  #worksheets;

  /** @param {import("../page.js").Page} page */
  constructor({ python, signal, data }) {
    // What workers read ahead stays in their memory, so it leaves out other worksheets' hidden checks.
    this.#worksheets = data.worksheets
      .map(blocksOf)
      .map((/** @type {any[]} */ blocks) => blocks.filter((block) => !block.has_hidden));
    python.end(); // it started before the page knew what it was for
    const count = Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS);
    this.#pythons = [python, ...Array.from({ length: count - 1 }, () => new Python(python.download))];
    for (const each of this.#pythons) {
      each.sandboxed = true;
      signal.addEventListener("abort", () => each.end());
    }
  }

  /** One worker starts alone, so that a slow computer can begin marking as soon as possible. */
  async ready() {
    await this.#prepare(this.#pythons[0]);
    await Promise.all(this.#pythons.map((python) => this.#prepare(python)));
  }

  /**
   * Every worker takes hand-ins until `next` has none. Fails only if Python cannot be set up.
   * @template {{handIn?: import("../handin/format.js").HandIn}} Job
   * @param {any} worksheet
   * @param {() => Job | undefined} next
   * @param {(job: Job, result: Result) => void} onMarked
   */
  async markAll(worksheet, next, onMarked) {
    const blocks = blocksOf(worksheet);
    const work = async (/** @type {Python} */ python) => {
      await this.#prepare(python);
      for (let job; (job = next())?.handIn;)
        onMarked(job, await this.#mark(python, blocks, worksheet.files, job.handIn));
    };
    await this.#prepare(this.#pythons[0]);
    const outcomes = await Promise.allSettled(this.#pythons.map(work));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }

  /** @param {Python} python */
  #prepare(python) {
    const known = this.#prepared.get(python);
    if (known?.generation === python.generation) return known.done;
    const done = setUp(python, this.#worksheets).catch((error) => {
      python.end();
      throw error;
    });
    this.#prepared.set(python, { generation: python.generation, done });
    return done;
  }

  /**
   * @param {Python} python
   * @param {any[]} blocks
   * @param {Record<string, string>} files
   * @param {import("../handin/format.js").HandIn} handIn
   * @returns {Promise<Result>}
   */
  async #mark(python, blocks, files, handIn) {
    const work = Object.fromEntries(blocks.map((block) => [block.id, workOn(block, handIn)]));
    const checked = blocks.filter((block) => block.check);
    /** @type {Result} */
    const { verdicts, troubles } = { verdicts: {}, troubles: [] };
    /** @type {Record<string, string>} */
    const errors = {};
    /** @type {string[]} */
    const avoided = [];
    /** @param {any[]} tasks @param {string} feedback */
    const leave = (tasks, feedback) => {
      for (const { id } of tasks) verdicts[id] ??= { state: "tutor", marks: 0, feedback };
    };

    let begunIn = -1;
    for (const block of checked) {
      if (verdicts[block.id]) continue;
      await this.#prepare(python);
      if (begunIn !== python.generation) {
        const begun = await this.#ask(python, "begin", {
          blocks,
          work,
          files,
          own_files: handIn.files,
          avoided,
        });
        if (begun.failure || begun.offence) {
          troubles.push(`It could not be marked. ${begun.failure ?? begun.offence}`);
          break;
        }
        begunIn = python.generation;
        for (const { id } of checked)
          if (Object.hasOwn(begun, id)) verdicts[id] ??= bounded(begun[id], blocks, id);
        if (verdicts[block.id]) continue;
      }
      const reply = await this.#ask(python, "check", { block, work: work[block.id] });
      if (reply.offence || reply.failure) {
        troubles.push(`${block.title}: ${reply.offence ?? reply.failure}`);
        leave([block], reply.offence ?? reply.failure);
        avoided.push(block.id);
        if (reply.offence || avoided.length === MOST_FAILURES) break;
      } else {
        verdicts[block.id] = bounded(reply.verdict, blocks, block.id);
        Object.assign(errors, reply.errors);
      }
    }
    leave(checked, `Not checked. ${troubles.at(-1)}`);
    // A starter that nobody touched may well raise an error, and that is no news.
    const failed = blocks.find(
      ({ id }) => errors[id] && work[id].code !== undefined && !avoided.includes(id),
    );
    if (failed) troubles.push(`${failed.title}: ${causeIn(String(errors[failed.id]))}`);
    for (const { id } of checked)
      if (errors[id] && !avoided.includes(id)) verdicts[id].feedback += `\n\`\`\`\n${errors[id]}\n\`\`\``;
    return { verdicts, troubles };
  }

  /**
   * Python's reply, or else the `failure`.
   * @param {Python} python
   * @param {string} op
   * @param {object} args
   */
  async #ask(python, op, args) {
    const { seconds } = this;
    const start = performance.now();
    try {
      return Object(await python.call(`marking.${op}`, args, { seconds }));
    } catch (error) {
      const [message, isLost] = [messageOf(error), error instanceof WorkerLost];
      if (!isLost && message !== "Stopped.") python.end();
      if (performance.now() - start >= 1000 * seconds)
        return { failure: `The code was stopped after ${seconds} s.` };
      return { failure: isLost ? "The code crashed Python." : message };
    }
  }
}

/**
 * Workers are told nothing that they do not need, and above all no solution.
 * @param {any} worksheet
 * @returns {any[]}
 */
function blocksOf({ tasks }) {
  const unneeded = { prompt: undefined, choices_html: undefined, solution: undefined };
  return tasks.map((/** @type {any} */ task) => ({ ...task, ...unneeded }));
}

/**
 * @param {Python} python
 * @param {any[][]} worksheets
 */
async function setUp(python, worksheets) {
  // Nothing can be installed once the sandbox has closed.
  await python.install("text");
  await python.install("workbooks");
  await python.call("marking.prepare", { worksheets }, { seconds: SET_UP_SECONDS });
}

/**
 * A student who never pressed Check is judged on their playgrounds as they left them.
 * @param {any} block
 * @param {import("../handin/format.js").HandIn} handIn
 */
function workOn({ id, playgrounds }, { entries }) {
  const { code, answer, pins, seen } = entries[id]?.work ?? {};
  const left = playgrounds
    .filter((/** @type {string} */ name) => entries[name]?.work.run)
    .map((/** @type {string} */ name) => [name, entries[name].work]);
  return { code, answer, pins, seen: { ...Object.fromEntries(left), ...seen } };
}

/**
 * Whatever came back, it is a verdict within the task's marks.
 * @param {any} verdict
 * @param {any[]} blocks
 * @param {string} id
 */
function bounded(verdict, blocks, id) {
  const most = blocks.find((block) => block.id === id).marks;
  return {
    state: String(verdict?.state ?? "tutor"),
    marks: Math.min(Math.max(Number(verdict?.marks) || 0, 0), most),
    feedback: String(verdict?.feedback ?? "").slice(0, 5000),
    published: verdict?.published,
  };
}

/** @param {string} traceback */
function causeIn(traceback) {
  if (traceback.includes("MemoryError")) return "The code ran out of memory.";
  const lines = traceback.split("\n");
  return (lines.findLast((line) => /^[\w.]+(:|$)/.test(line)) ?? lines[0]).slice(0, 200);
}
