// The data inside a hand-in, and how it is found again. The format is in docs/manual/formats.md.

import { FORMAT } from "../work/entry.js";

/**
 * @typedef {object} HandIn
 * @property {number} format
 * @property {string} course
 * @property {string} worksheet
 * @property {number} made Milliseconds since 1970, by the student's clock.
 * @property {{name: string, id: string}[]} students Whoever made the file, then their partners.
 * @property {string} who_did_what
 * @property {Record<string, string>} versions Of each task's check.
 * @property {Record<string, import("../work/entry.js").Entry>} entries
 * @property {Record<string, {code: string, items: any[]}>} outputs
 * @property {Record<string, string>} files The student's own data files, in base64.
 */

export const LARGEST_HAND_IN = 100e6;
export const NAME = "nn-labs-hand-in";

/**
 * The element that carries the data. No browser runs a script of this type.
 * @param {HandIn} handIn
 */
export function embed(handIn) {
  const json = JSON.stringify(handIn).replaceAll("<", "\\u003c");
  return `<script type="application/json" id="${NAME}">${json}</script>`;
}

/** @type {[string, RegExp][]} What students send by mistake. */
const OTHER_KINDS = [
  ["a PDF", /^%PDF/],
  ["from Save offline", /<meta name="nn-saved-file"/],
  ["from Download a copy", /^\{\s*"format": ?\d+,\s*"course": ?"[^"]*",\s*"worksheets"/],
];

/** The file is of some other kind, as opposed to a hand-in that is damaged. */
export class NotAHandIn extends Error {}

/**
 * The file is searched as text: it is never opened as a page. An error's message follows the file's name.
 * @param {Pick<Blob, "size" | "text">} file
 * @returns {Promise<HandIn>}
 */
export async function readHandIn(file) {
  if (file.size > LARGEST_HAND_IN) throw new Error("is over 100 MB, the most that a hand-in can be.");
  if (!file.size) throw new Error("is empty.");
  const text = await file.text();
  const opening = text.lastIndexOf(`id="${NAME}"`);
  if (opening < 0 && !text.slice(0, 2000).includes(NAME)) {
    const kind = OTHER_KINDS.find(([, sign]) => sign.test(text))?.[0];
    throw new NotAHandIn(`is ${kind ? `${kind}, ` : ""}not the .html file that Hand in gives.`);
  }
  const end = opening < 0 ? -1 : text.indexOf("</script>", opening);
  if (end < 0) throw new Error("has been cut short, and its data is missing.");
  let data;
  try {
    data = JSON.parse(text.slice(text.indexOf(">", opening) + 1, end));
  } catch {
    throw new Error("is damaged: its data cannot be read.");
  }
  if (data?.format > FORMAT)
    throw new Error(`is in format ${Number(data.format)}, from a newer NN Labs than this page's.`);
  const wrong = Object.keys(PARTS).find((part) => !PARTS[part](data?.[part]));
  if (wrong) throw new Error(`is damaged: its "${wrong}" is missing or of the wrong kind.`);
  return data;
}

/** @typedef {(value: any) => boolean} Test */

/** @type {Test} */
const isText = (value) => typeof value === "string";
/** @type {Test} */
const isRecord = (value) => !!value && typeof value === "object" && !Array.isArray(value);
/** @type {(test: Test) => Test} */
const recordOf = (test) => (value) => isRecord(value) && Object.values(value).every(test);
/** @type {Test} */
const isStudent = (value) => isText(value?.name) && isText(value.id);

/** @type {Record<string, Test>} */
const PARTS = {
  format: Number.isInteger,
  course: isText,
  worksheet: isText,
  made: (value) => typeof value === "number" && !isNaN(new Date(value).getTime()),
  students: (value) =>
    Array.isArray(value) && value.length > 0 && value.length <= 10 && value.every(isStudent),
  who_did_what: isText,
  versions: recordOf(isText),
  entries: recordOf((entry) => isRecord(entry?.work)),
  outputs: recordOf((output) => Array.isArray(output?.items) && output.items.every(isRecord)),
  files: recordOf(isText),
};

/**
 * The blocks that a student answers or writes code in.
 * @param {any[]} blocks
 */
export function tasksOf(blocks) {
  return blocks.filter((spec) => "marks" in spec);
}

/**
 * @param {any} spec
 * @param {any} work
 * @returns {string}
 */
export function codeOf(spec, work) {
  return String((spec.readonly ? undefined : work?.code) ?? spec.starter);
}

/**
 * What the student wrote or chose, as text. It is empty if they have done nothing.
 * @param {any} work
 * @returns {string}
 */
export function answerText(work) {
  return flatten(work?.code ?? work?.answer).trim();
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function flatten(value) {
  if (typeof value !== "object" || !value) return String(value ?? "");
  const parts = Object.values(value).map(flatten);
  return parts.some(Boolean) ? parts.join("; ") : "";
}

/** @param {any} work */
export function isAnswered(work) {
  return !!(answerText(work) || work?.pins?.length);
}

/** @param {HandIn["students"]} students */
export function namesOf(students) {
  return students.map(({ name, id }) => (id ? `${name} (${id})` : name)).join(" and ");
}

/**
 * Words that are safe in a file's name on any system.
 * @param {string[]} words
 */
export function fileStem(...words) {
  const plain = words.join("-").replace(/[^\p{L}\p{M}\p{N}]+/gu, "-");
  return [...plain].slice(0, 60).join("").replace(/^-|-$/g, "");
}
