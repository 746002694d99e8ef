// Which of a class's hand-ins count and for whom, and what a tutor should know of each.

import { showMarks, verdictOn } from "../work/progress.js";
import { groupBy, personOf } from "./prints.js";

/** @typedef {import("./classroom.js").Row} Row */

/** @typedef {(row: Row) => boolean | undefined} Ruling Whether the tutor has said that a row counts. */

/**
 * Sets each row's `flags`, `counts`, `isCopy` and `credited`.
 * @param {Row[]} rows
 * @param {Ruling} ruling
 */
export function review(rows, ruling) {
  for (const row of rows)
    Object.assign(row, {
      flags: row.sender?.late ? ["Late."] : [],
      counts: false,
      isCopy: false,
      credited: [],
    });
  settleResubmissions(withoutCopies(rows), ruling);
  const counted = rows.filter((row) => row.counts);
  flagSameAnswers(counted);
  credit(counted);
}

/** @param {Row[]} rows */
function withoutCopies(rows) {
  return [...groupBy(rows, (row) => row.key).values()].map(([first, ...copies]) => {
    for (const copy of copies) {
      copy.isCopy = true;
      copy.flags.push(`Duplicate of ${first.path}.`);
      // They have no line in the gradebook unless the hand-in names them.
      if (copy.sender && copy.sender.key !== first.sender?.key)
        first.flags.push(`Also sent by ${copy.sender.label}.`);
    }
    return first;
  });
}

/**
 * Where a platform says who sent a file, nobody can replace another's work by typing their name. A sender is only
 * read from a file's name, though, so it is never enough by itself to leave a student out.
 * @param {Row[]} rows
 * @param {Ruling} ruling
 */
function settleResubmissions(rows, ruling) {
  const bySender = groupBy(rows, (row) => (row.sender ? `from ${row.sender.key}` : `by ${row.people[0]}`));
  for (const group of bySender.values()) {
    /** @type {Row[]} */
    const counted = [];
    for (const row of group.sort((a, b) => b.handIn.made - a.handIn.made)) {
      const later = counted.find((other) => shareAStudent(row, other));
      row.counts = ruling(row) ?? !later;
      if (row.counts) counted.push(row);
      else if (later) row.flags.push("Replaced by a resubmission.");
      if (!row.counts && later === group[0]) later.flags.push("Resubmission: the latest counts.");
    }
    for (const row of counted) {
      const other = counted.find((other) => !shareAStudent(row, other));
      if (other) row.flags.push(`The same sender handed in ${other.name}'s too.`);
    }
  }
}

/** @param {Row} one @param {Row} other */
function shareAStudent(one, other) {
  const names = (/** @type {Row} */ row) => row.handIn.students.map(({ name }) => personOf({ name, id: "" }));
  return (
    one.people.some((id) => other.people.includes(id)) ||
    names(one).some((name) => names(other).includes(name))
  );
}

/** @param {Row[]} rows */
function flagSameAnswers(rows) {
  const distinctive = rows.filter((row) => row.isDistinctive);
  for (const group of groupBy(distinctive, (row) => row.answersPrint).values()) {
    for (const row of group) {
      const other = group[Number(row === group[0])];
      const more = group.length > 2 ? ` and ${group.length - 2} more` : "";
      if (other && !row.people.includes(other.people[0]))
        row.flags.push(`Same answers as ${other.name}${more}.`);
    }
  }
}

/** @param {Row[]} rows */
function credit(rows) {
  const named = rows.flatMap((row) => row.people.map((person, place) => ({ row, person, place })));
  for (const mentions of groupBy(named, ({ person }) => person).values()) {
    // A student's own hand-in comes before one that names them as a partner.
    const own = mentions.filter(({ place }) => place === 0);
    for (const { row, place } of own.length ? own : mentions) row.credited.push(place);
    for (const { row, place } of new Set(mentions.map(({ row }) => row)).size > 1 ? mentions : []) {
      const { name } = row.handIn.students[place];
      const why =
        own.length && place
          ? "has a hand-in of their own, which counts for them"
          : "is named in another hand-in too";
      row.flags.push(`${name} ${why}.`);
    }
  }
}

/**
 * All that a tutor should know of a hand-in, a line for each thing.
 * @param {Row} row
 * @param {any[]} tasks
 */
export function remarksOn({ flags, result, handIn, counts }, tasks) {
  const changed = tasks.filter((task) => handIn.versions[task.id] !== task.version).map((task) => task.title);
  const some = `${changed.slice(0, 3).join(", ")}${changed.length > 3 ? " and more" : ""}`;
  const differences = tasks.flatMap((task) => {
    const [claimed, found] = [verdictOn(task, handIn.entries[task.id]?.work), result?.verdicts[task.id]];
    if (!claimed || !found || found.state === "tutor") return [];
    const [theirs, ours] = [claimed.marks, found.published ?? found.marks].map((marks) =>
      showMarks(typeof marks === "number" ? marks : 0),
    );
    return theirs === ours ? [] : `${task.title}: the hand-in claims ${theirs}, and the check gives ${ours}.`;
  });
  const remarks = [
    !counts && "Not counted.",
    ...(result?.troubles ?? []),
    ...new Set(flags),
    changed.length && `From an older version of the worksheet: ${some} changed.`,
    ...differences,
  ];
  return remarks.filter(Boolean).join("\n");
}
