// Takes one hand-in at a time through this page's checks, in a sandboxed worker.

import { messageOf } from "../dom.js";
import { WorkerLost } from "../python/client.js";
import { verdictOn } from "../work/progress.js";

/** @typedef {import("../handin/format.js").HandIn} HandIn */
/**
 * @typedef {object} Result
 * @property {Record<string, any>} verdicts By task.
 * @property {string[]} troubles What the code did that a tutor should know of.
 * @property {boolean} wasCutShort By the time limit or a crash, so another try may get further.
 */

/** After this many loops and crashes, the rest of a hand-in's code is left to the tutor. */
const MOST_FAILURES = 3;
const SET_UP_SECONDS = 120;

export class Examiner {
  #python;
  #worksheets;
  /** @type {{generation: number, done: Promise<unknown>} | undefined} */
  #prepared;

  /**
   * @param {import("../python/client.js").Python} python
   * @param {any[]} worksheets
   */
  constructor(python, worksheets) {
    this.#python = Object.assign(python, { sandboxed: true });
    // What a worker reads ahead stays in its memory, so it leaves out other worksheets' hidden checks.
    this.#worksheets = worksheets.map((each) => blocksOf(each).filter((block) => !block.has_hidden));
  }

  /** Sets up the worker, or the one that has taken its place. */
  ready() {
    const { generation } = this.#python;
    if (this.#prepared?.generation !== generation) this.#prepared = { generation, done: this.#setUp() };
    return this.#prepared.done;
  }

  async #setUp() {
    const python = this.#python;
    try {
      // Nothing can be installed once the sandbox has closed.
      await python.install("text");
      await python.install("workbooks");
      await python.call("marking.prepare", { worksheets: this.#worksheets }, { seconds: SET_UP_SECONDS });
    } catch (error) {
      python.end();
      throw error;
    }
  }

  /**
   * @param {any[]} blocks
   * @param {Record<string, string>} files
   * @param {HandIn} handIn
   * @param {() => number} limit Seconds for each check.
   * @returns {Promise<Result>}
   */
  async mark(blocks, files, handIn, limit) {
    const work = Object.fromEntries(blocks.map((block) => [block.id, workOn(block, handIn)]));
    const checked = blocks.filter((block) => block.automatic);
    /** @type {Result} */
    const result = { verdicts: {}, troubles: [], wasCutShort: false };
    const { verdicts, troubles } = result;
    /** @type {Record<string, string>} */
    const errors = {};
    /** @type {string[]} */
    const avoided = [];
    /** @param {any[]} tasks @param {string} feedback */
    const leave = (tasks, feedback) => {
      for (const { id } of tasks) verdicts[id] ??= { state: "tutor", marks: 0, feedback };
    };
    /** @param {string} op @param {object} args */
    const ask = async (op, args) => {
      const reply = await this.#ask(op, args, limit());
      result.wasCutShort ||= !!reply.failure;
      return { ...reply, trouble: reply.offence ?? reply.failure };
    };

    let begunIn = -1;
    for (const block of checked) {
      if (verdicts[block.id]) continue;
      await this.ready();
      if (begunIn !== this.#python.generation) {
        const begun = await ask("begin", { blocks, work, files, own_files: handIn.files, avoided });
        if (begun.trouble) {
          troubles.push(`It could not be marked. ${begun.trouble}`);
          break;
        }
        begunIn = this.#python.generation;
        for (const task of checked)
          if (begun.verdicts[task.id]) verdicts[task.id] ??= bounded(begun.verdicts[task.id], task);
        if (verdicts[block.id]) continue;
      }
      const reply = await ask("check", { block, work: work[block.id] });
      if (reply.trouble) {
        troubles.push(`${block.title}: ${reply.trouble}`);
        leave([block], reply.trouble);
        avoided.push(block.id);
        if (reply.offence || avoided.length === MOST_FAILURES) break;
      } else {
        verdicts[block.id] = bounded(reply.verdict, block);
        Object.assign(errors, reply.errors);
      }
    }
    leave(checked, `Not checked. ${troubles.at(-1)}`);

    const failed = blocks.filter(({ id }) => errors[id] && !avoided.includes(id));
    // A starter that nobody touched may well raise an error, and that is no news.
    const first = failed.find(({ id }) => work[id].code !== undefined);
    if (first) troubles.push(`${first.title}: ${causeIn(String(errors[first.id]))}`);
    for (const { id } of failed) if (verdicts[id]) verdicts[id].feedback += `\n\`\`\`\n${errors[id]}\n\`\`\``;
    return result;
  }

  /**
   * Python's reply, or else the `failure`.
   * @param {string} op
   * @param {object} args
   * @param {number} seconds
   */
  async #ask(op, args, seconds) {
    const start = performance.now();
    try {
      return Object(await this.#python.call(`marking.${op}`, args, { seconds }));
    } catch (error) {
      const [message, isLost] = [messageOf(error), error instanceof WorkerLost];
      if (!isLost && message !== "Stopped.") this.#python.end();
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
export function blocksOf({ tasks }) {
  const unneeded = { prompt: undefined, choices_html: undefined, solution: undefined };
  return tasks.map((/** @type {any} */ task) => ({ ...task, ...unneeded }));
}

/**
 * An answer is judged on the playgrounds that its last Check saw. If it has not been checked as it stands,
 * it may instead be about the playgrounds as they were `left`.
 * @param {any} block
 * @param {HandIn} handIn
 */
function workOn(block, { entries }) {
  const work = entries[block.id]?.work ?? {};
  const { code, answer, pins } = work;
  /** @type {string[]} */
  const changed = block.playgrounds.filter((/** @type {string} */ name) => entries[name]?.work.run);
  const left = Object.fromEntries(changed.map((name) => [name, entries[name].work]));
  const mayDiffer = changed.length && work.seen && !verdictOn(block, work);
  return { code, answer, pins, seen: { ...left, ...work.seen }, left: mayDiffer ? left : undefined };
}

/**
 * Whatever came back, it is a verdict within the task's marks.
 * @param {any} verdict
 * @param {{marks: number}} task
 */
function bounded(verdict, task) {
  return {
    state: String(verdict?.state ?? "tutor"),
    marks: Math.min(Math.max(Number(verdict?.marks) || 0, 0), task.marks),
    feedback: String(verdict?.feedback ?? "").slice(0, 5000),
    published: typeof verdict?.published === "number" ? verdict.published : undefined,
  };
}

/** @param {string} traceback */
function causeIn(traceback) {
  if (traceback.includes("MemoryError")) return "The code ran out of memory.";
  const lines = traceback.split("\n");
  return (lines.findLast((line) => /^[\w.]+(:|$)/.test(line)) ?? lines[0]).slice(0, 200);
}
