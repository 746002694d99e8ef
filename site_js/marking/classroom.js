// A class's hand-ins of one worksheet: their verdicts, and the tutor's own marks and comments.

import { messageOf } from "../dom.js";
import { answerText, isAnswered } from "../handin/format.js";
import { Notes } from "./notes.js";
import { answerPrint, fingerprint, personOf } from "./prints.js";
import { remarksOn, review } from "./review.js";

/**
 * @typedef {object} Row
 * @property {string} path
 * @property {import("./sender.js").Sender} [sender]
 * @property {import("../handin/format.js").HandIn} handIn
 * @property {string} name
 * @property {string[]} people
 * @property {string} key The same for copies of one file.
 * @property {string} answersPrint
 * @property {boolean} isDistinctive Whether it has enough typed in it that a match is no accident.
 * @property {Record<string, string>} noteIds Where the tutor's note on each task is stored.
 * @property {string[]} flags
 * @property {boolean} counts
 * @property {boolean} isCopy
 * @property {boolean} [afresh] Whether the tutor has asked for its checks to run again.
 * @property {number[]} credited Which of its students get its mark.
 * @property {import("./examiner.js").Result} [result]
 */
/** @typedef {import("./inbox.js").Arrival} Arrival */

const DISTINCTIVE_LENGTH = 80;

/** Fires "change" whenever anything that is shown may have changed. */
export class Classroom extends EventTarget {
  /** @type {Row[]} */
  rows = [];
  /** @type {Arrival[]} Files that cannot be marked. */
  refused = [];
  failure = "";
  isMarking = false;
  worksheet;
  /** @type {any[]} */
  tasks;
  outOf;
  notes;
  #course;
  #marker;
  #signal;
  /** @type {Set<string>} */
  #taken = new Set();
  #rulings = "";

  /**
   * @param {string} course
   * @param {any} worksheet
   * @param {import("./marker.js").Marker} marker
   * @param {AbortSignal} signal Fires when the tutor turns to another worksheet.
   */
  constructor(course, worksheet, marker, signal) {
    super();
    this.#course = course;
    this.#marker = marker;
    this.#signal = signal;
    this.worksheet = worksheet;
    this.tasks = worksheet.tasks;
    this.outOf = this.tasks.reduce((sum, task) => sum + task.marks, 0);
    this.notes = new Notes(course, worksheet.id, signal);
    // A second tab, or a file of marks, can change which hand-ins count.
    this.notes.store.addEventListener("change", () => this.#review());
  }

  /**
   * A file that is dropped for a second time is passed over.
   * @param {Arrival[]} arrivals
   */
  add(arrivals) {
    const isNew = (/** @type {string[]} */ ...parts) =>
      !this.#taken.has(parts.join()) && this.#taken.add(parts.join());
    for (const arrival of arrivals) {
      try {
        const row = this.#rowOf(arrival);
        if (isNew(row.path, row.key)) this.rows.push(row);
      } catch (error) {
        const problem =
          error instanceof RangeError
            ? "This file is damaged: its data is nested too deeply."
            : messageOf(error);
        if (isNew(arrival.path, problem)) this.refused.push({ ...arrival, problem });
      }
    }
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    this.rows.sort((a, b) => compare(a.name, b.name) || b.handIn.made - a.handIn.made);
    this.#review();
    this.#markRest();
  }

  /**
   * @param {Arrival} arrival
   * @returns {Row}
   */
  #rowOf({ path, sender, handIn, problem }) {
    if (!handIn) throw new Error(problem);
    if (handIn.course !== this.#course)
      throw new Error(`This hand-in is from another course, "${handIn.course}".`);
    if (handIn.worksheet !== this.worksheet.id)
      throw new Error(`This hand-in is of another worksheet, "${handIn.worksheet}".`);
    const people = handIn.students.map(personOf);
    const works = this.tasks.map((task) => handIn.entries[task.id]?.work);
    const prints = works.map(answerPrint);
    const typed = works.filter((work) => !Array.isArray(work?.answer)).map(answerText);
    // A note follows its answer, so it outlives a resubmission in which that answer is the same.
    const owner = fingerprint([sender?.key, people[0]]);
    return {
      path,
      sender,
      handIn,
      people,
      name: handIn.students.map((student) => student.name).join(" and "),
      key: fingerprint([handIn.students, handIn.made, prints]),
      answersPrint: prints.join(),
      isDistinctive: typed.join("").length >= DISTINCTIVE_LENGTH,
      noteIds: Object.fromEntries(this.tasks.map(({ id }, i) => [id, `${owner}.${id}.${prints[i]}`])),
      flags: [],
      counts: true,
      isCopy: false,
      credited: [],
    };
  }

  #review() {
    const ruling = (/** @type {Row} */ row) => this.notes.on(row.key).counts;
    if (this.#rulings !== (this.#rulings = JSON.stringify(this.rows.map(ruling)))) review(this.rows, ruling);
    this.#announce();
  }

  /**
   * @param {Row} row
   * @param {boolean} counts
   */
  setCounts(row, counts) {
    this.notes.save(row.key, { counts });
  }

  /** Marks again those whose code was cut short, as after a change to the time limit. */
  retry() {
    this.markAgain(this.rows.filter((row) => row.result?.wasCutShort));
  }

  /** @param {Row[]} rows */
  markAgain(rows) {
    for (const row of rows) Object.assign(row, { result: undefined, afresh: true });
    this.#markRest();
  }

  async #markRest() {
    if (this.isMarking) return;
    [this.isMarking, this.failure] = [true, ""];
    this.#announce();
    /** @param {Row} row @param {import("./examiner.js").Result} result */
    const onMarked = (row, result) => {
      row.result = result;
      this.#announce();
    };
    try {
      for (let waiting; !this.#signal.aborted && (waiting = this.rows.filter((row) => !row.result)).length;) {
        waiting.sort((a, b) => Number(b.counts) - Number(a.counts));
        await this.#marker.markAll(this.worksheet, waiting, onMarked, this.#signal);
      }
    } catch (error) {
      this.failure = `Marking has stopped. ${messageOf(error)}`;
    }
    this.isMarking = false;
    this.#announce();
  }

  /**
   * The tutor's mark if there is one, and otherwise the checks'.
   * @param {Row} row
   * @param {any} task
   */
  markOf(row, task) {
    const verdict = verdictIn(row, task);
    const note = this.notes.on(row.noteIds[task.id]);
    const isGiven = Number.isFinite(note.marks);
    const marks = isGiven ? Math.min(Math.max(Number(note.marks), 0), task.marks) : verdict.marks;
    const byMarks = marks >= task.marks ? "right" : marks > 0 ? "partly" : "wrong";
    return {
      verdict,
      marks,
      isGiven,
      state: isGiven ? byMarks : verdict.state,
      isToMark: !isGiven && verdict.state === "tutor" && task.marks > 0,
      comment: String(note.comment ?? ""),
    };
  }

  /** Each student who gets a mark, with the hand-in that it comes from. */
  credits() {
    return this.rows.flatMap((row) =>
      row.credited.toSorted().map((place) => ({ row, student: row.handIn.students[place] })),
    );
  }

  /** How many answers wait for a tutor. */
  toMark() {
    return this.rows.reduce((sum, row) => sum + (row.counts ? this.totalOf(row).toMark : 0), 0);
  }

  /** The first task on which any answer waits for a tutor. */
  firstToMark() {
    return this.tasks.find((task) => this.rows.some((row) => row.counts && this.markOf(row, task).isToMark));
  }

  /** @param {Row} row */
  remarksOn(row) {
    return remarksOn(row, this.tasks);
  }

  /** @param {Row} row */
  totalOf(row) {
    const marks = this.tasks.map((task) => this.markOf(row, task));
    return {
      marks,
      total: marks.reduce((sum, mark) => sum + mark.marks, 0),
      toMark: marks.filter((mark) => mark.isToMark).length,
    };
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}

/**
 * @param {Row} row
 * @param {any} task
 * @returns {{state: string, marks: number, feedback?: string}}
 */
function verdictIn({ result, handIn }, task) {
  const answered = isAnswered(handIn.entries[task.id]?.work);
  // What no check can mark is the tutor's at once, however long the checks take.
  if (!task.automatic) return { state: answered ? "tutor" : "blank", marks: 0 };
  const verdict = result?.verdicts[task.id] ?? { state: "waiting", marks: 0 };
  if (verdict.state !== "blank") return verdict;
  // The student wrote something that the check could not use, such as "eight", and the tutor should see it.
  return answered ? { ...verdict, state: "wrong" } : { state: "blank", marks: 0 };
}
