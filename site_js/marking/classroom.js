// A class's hand-ins of one worksheet: their verdicts, and the tutor's own marks and comments.

import { messageOf } from "../dom.js";
import { answerText, isAnswered } from "../handin/format.js";
import { showMarks, verdictOn } from "../work/progress.js";
import { FORMAT } from "../work/entry.js";
import { markingStore } from "../work/store.js";
import { answerPrint, fingerprint, groupBy, personOf, review } from "./review.js";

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
 * @property {number[]} credited Which of its students get its mark.
 * @property {import("./marker.js").Result} [result]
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
  store;
  #course;
  #marker;
  #signal;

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
    this.store = markingStore(course, worksheet.id, signal);
    this.store.addEventListener("change", () => this.#announce());
  }

  /** @param {Arrival[]} arrivals */
  add(arrivals) {
    for (const arrival of arrivals) {
      try {
        this.rows.push(this.#rowOf(arrival));
      } catch (error) {
        const problem =
          error instanceof RangeError
            ? "This file is damaged: its data is nested too deeply."
            : messageOf(error);
        this.refused.push({ ...arrival, problem });
      }
    }
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    this.rows.sort((a, b) => compare(a.name, b.name) || b.handIn.made - a.handIn.made);
    this.review();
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
      credited: [],
    };
  }

  review() {
    review(this.rows, (row) => this.store.entry(row.key)?.work.counts);
    this.#announce();
  }

  /**
   * @param {Row} row
   * @param {boolean} counts
   */
  setCounts(row, counts) {
    this.#save(row.key, { counts });
    this.review();
  }

  /** Marks again those whose code ran into trouble, as after a change to the time limit. */
  retry() {
    for (const row of this.rows) if (row.result?.troubles.length) row.result = undefined;
    this.#markRest();
  }

  async #markRest() {
    if (this.isMarking) return;
    [this.isMarking, this.failure] = [true, ""];
    this.#announce();
    try {
      for (let waiting; !this.#signal.aborted && (waiting = this.rows.filter((row) => !row.result)).length;) {
        const queue = waiting.values();
        const next = () => (this.#signal.aborted ? undefined : queue.next().value);
        await this.#marker.markAll(this.worksheet, next, (row, result) => {
          row.result = result;
          this.#announce();
        });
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
    const unchecked = { state: isAnswered(row.handIn.entries[task.id]?.work) ? "tutor" : "blank", marks: 0 };
    /** @type {{state: string, marks: number, feedback?: string}} */
    const verdict = row.result ? (row.result.verdicts[task.id] ?? unchecked) : { state: "waiting", marks: 0 };
    const note = this.store.entry(row.noteIds[task.id])?.work;
    const isGiven = Number.isFinite(note?.marks);
    const marks = isGiven ? Math.min(Math.max(note.marks, 0), task.marks) : verdict.marks;
    const byMarks = marks >= task.marks ? "right" : marks > 0 ? "partly" : "wrong";
    return {
      verdict,
      marks,
      isGiven,
      state: isGiven ? byMarks : verdict.state,
      isToMark: !isGiven && verdict.state === "tutor" && task.marks > 0,
      comment: String(note?.comment ?? ""),
    };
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

  /**
   * All that a tutor should know of a hand-in.
   * @param {Row} row
   */
  notesOn({ flags, result, handIn, counts }) {
    const changed = this.tasks.filter((task) => handIn.versions[task.id] !== task.version);
    const differences = this.tasks.flatMap((task) => {
      const [claimed, found] = [verdictOn(task, handIn.entries[task.id]?.work), result?.verdicts[task.id]];
      if (!claimed || !found || !task.automatic || found.state === "tutor") return [];
      const [theirs, ours] = [claimed.marks, found.published ?? found.marks].map((marks) =>
        showMarks(typeof marks === "number" ? marks : 0),
      );
      return theirs === ours
        ? []
        : `${task.title}: the hand-in claims ${theirs}, and the check gives ${ours}.`;
    });
    const titles = changed.slice(0, 3).map((task) => task.title);
    return [
      ...(counts ? [] : ["Not counted."]),
      ...(result?.troubles ?? []),
      ...flags,
      ...(changed.length
        ? [
            `From an older version of the worksheet: ${titles.join(", ")}${changed.length > 3 ? " and more" : ""} changed.`,
          ]
        : []),
      ...differences,
    ];
  }

  /**
   * @param {Row} row
   * @param {any} task
   * @param {{marks?: number, comment?: string}} changes
   */
  saveNote(row, task, changes) {
    this.#save(row.noteIds[task.id], changes);
  }

  /**
   * @param {string} id
   * @param {object} changes
   */
  #save(id, changes) {
    this.store.open({ id, kind: "note" }, "", { onChange() {} }).save(changes);
  }

  /** Notes that gave way to another tutor's, by the id of the note that is shown. */
  otherNotes() {
    const aside = Object.entries(this.store.entries()).filter(([id]) => id.includes("~"));
    return groupBy(aside, ([id]) => id.split("~")[0]);
  }

  exportNotes() {
    const { id } = this.worksheet;
    return JSON.stringify({
      format: FORMAT,
      course: this.#course,
      worksheet: id,
      notes: this.store.entries(),
    });
  }

  /**
   * @param {any} file What `exportNotes` gave, parsed.
   * @returns {string} What happened.
   */
  importNotes(file) {
    if (file.course !== this.#course || file.worksheet !== this.worksheet.id)
      throw new Error(`These marks are for another worksheet, "${file.worksheet}".`);
    const before = this.otherNotes().size;
    this.store.merge(file.notes);
    const clashes = this.otherNotes().size - before;
    this.review();
    const both = ` You both marked ${clashes} of them: the later mark is used, and the other is shown beside it.`;
    return `Took in the marks and comments on ${Object.keys(file.notes).length} answers.${clashes ? both : ""}`;
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}
