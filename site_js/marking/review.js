// Compares a class's hand-ins with each other: copies, resubmissions, and who is named twice.

import { answerText } from "../handin/format.js";

/** @typedef {import("./classroom.js").Row} Row */

/**
 * 53 bits that stand for a value. They name things, and protect nothing.
 * @param {unknown} value
 */
export function fingerprint(value) {
  const text = JSON.stringify(value);
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let i = 0; i < text.length; i++) {
    low = Math.imul(low ^ text.charCodeAt(i), 0x01000193);
    high = Math.imul((high ^ (high >>> 15)) + low, 0x85ebca6b);
  }
  return (2 ** 32 * (high >>> 11) + (low >>> 0)).toString(36);
}

/**
 * The same for one person, however they space or capitalise their name.
 * @param {{name: string, id: string}} student
 */
export function personOf({ name, id }) {
  return (id || name).normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
}

/**
 * All that the student gave for a task.
 * @param {any} work
 */
export function answerPrint(work) {
  const pins = Array.isArray(work?.pins) ? work.pins.map((/** @type {any} */ pin) => pin?.rows) : [];
  return fingerprint([answerText(work), pins]);
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 */
export function groupBy(items, keyOf) {
  /** @type {Map<string, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/**
 * Sets each row's `flags` and `counts`.
 * @param {Row[]} rows
 * @param {(row: Row) => boolean | undefined} ruling Whether the tutor has said that a row counts.
 */
export function review(rows, ruling) {
  for (const row of rows) Object.assign(row, { flags: row.sender?.late ? ["Late."] : [], counts: true });
  /** @param {Row} row @param {string} flag */
  const drop = (row, flag) => Object.assign(row, { counts: false }).flags.push(flag);
  /** @param {(row: Row) => string} keyOf */
  const repeated = (keyOf) =>
    [
      ...groupBy(
        rows.filter((row) => row.counts),
        keyOf,
      ).values(),
    ].filter((group) => group.length > 1);

  for (const [first, ...copies] of repeated((row) => row.key))
    for (const copy of copies) drop(copy, `Duplicate of ${first.path}.`);

  // Where a platform says who sent a file, nobody can replace another's work by typing their name.
  for (const group of repeated((row) => (row.sender ? `from ${row.sender.key}` : `by ${row.people[0]}`))) {
    const [latest, ...earlier] = group.sort((a, b) => b.handIn.made - a.handIn.made);
    latest.flags.push("Resubmission: the latest counts.");
    for (const row of earlier) drop(row, "Replaced by a resubmission.");
  }

  // A copy shares its original's key, so a ruling is about the original.
  const originals = new Set([...groupBy(rows, (row) => row.key).values()].map(([first]) => first));
  for (const row of originals) row.counts = ruling(row) ?? row.counts;

  for (const group of repeated((row) => (row.isDistinctive ? row.answersPrint : row.key))) {
    for (const row of group) {
      const other = group[Number(row === group[0])];
      const more = group.length > 2 ? ` and ${group.length - 2} more` : "";
      if (!row.people.includes(other.people[0])) row.flags.push(`Same answers as ${other.name}${more}.`);
    }
  }

  const counted = rows.filter((row) => row.counts);
  const named = counted.flatMap((row) => row.people.map((person, place) => ({ row, person, place })));
  for (const row of rows) row.credited = [];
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
