// From whatever a tutor drops (files, folders, a platform's zip) to hand-ins. A bad file costs only itself.

import { messageOf } from "../dom.js";
import { LARGEST_HAND_IN, NotAHandIn, readHandIn } from "../handin/format.js";
import { MARKS_FILE, readNotes } from "./notes.js";
import { senderOf } from "./sender.js";
import { MOST_UNPACKED, unzip } from "./zip.js";

/** @typedef {import("./sources.js").Source} Source */
/**
 * @typedef {object} Arrival
 * @property {string} path
 * @property {import("./sender.js").Sender} [sender]
 * @property {import("../handin/format.js").HandIn} [handIn]
 * @property {string} [problem] Why there is no hand-in.
 * @property {boolean} [isOtherKind] It is no hand-in at all, as opposed to a damaged one.
 * @property {any} [notes] What is in a tutor's file of marks.
 */

const DEEPEST_ZIP = 2; // a student's own zip, inside the platform's
const MOST_NAMES_OF_A_SENDER = 2;
const AT_ONCE = 8;
const CLUTTER = /(^|\/)(__MACOSX\/|\.[^/]*$|Thumbs\.db$|desktop\.ini$)/i;

/**
 * @param {Source[]} sources
 * @param {(count: number) => void} onProgress
 * @returns {Promise<Arrival[]>}
 */
export async function receive(sources, onProgress) {
  /** @type {Arrival[]} */
  const arrivals = [];
  let room = MOST_UNPACKED;

  /**
   * @param {Source[]} all
   * @param {number} depth
   */
  async function takeAll(all, depth) {
    const queue = all.filter(({ path }) => !CLUTTER.test(path)).values();
    const takeRest = async () => {
      for (const source of queue) await take(source, depth);
    };
    await Promise.all(Array.from({ length: AT_ONCE }, takeRest));
  }

  /**
   * @param {Source} source
   * @param {number} depth
   */
  async function take({ path, size, open }, depth) {
    const arrival = { path, sender: senderOf(path) };
    try {
      if (depth && size > LARGEST_HAND_IN)
        throw new Error("unpacks to over 100 MB, the most that a hand-in can be.");
      if (depth && (room -= size) < 0) throw new Error("is past the 2 GB that can be unpacked at once.");
      if (MARKS_FILE.test(path) && !depth && !arrival.sender) {
        arrivals.push({ ...arrival, notes: readNotes(await (await open()).text()) });
      } else if (/\.zip$/i.test(path)) {
        if (depth >= DEEPEST_ZIP) throw new Error("is a zip inside a zip inside a zip.");
        return await takeAll(await unzip(path, await open()), depth + 1);
      } else arrivals.push({ ...arrival, handIn: await readHandIn(await open()) });
    } catch (error) {
      const problem = `This file ${error instanceof DOMException ? "could not be opened." : messageOf(error)}`;
      arrivals.push({ ...arrival, problem, isOtherKind: error instanceof NotAHandIn });
    }
    onProgress(arrivals.length);
  }

  await takeAll(sources, 0);
  return withoutExtras(withTrueSenders(arrivals.sort((a, b) => (a.path < b.path ? -1 : 1))));
}

/**
 * The folder or zip that holds a whole class is nobody's submission, though "cs_101_2027_lab.zip" reads like one.
 * @param {Arrival[]} arrivals In the order of their paths.
 */
function withTrueSenders(arrivals) {
  const names = new Set(arrivals.flatMap(({ handIn }) => handIn?.students[0].name ?? []));
  if (names.size <= MOST_NAMES_OF_A_SENDER) return arrivals;
  const [first, last] = [arrivals[0], arrivals[arrivals.length - 1]].map(({ path }) => path.split("/"));
  const shared = first.findIndex((part, i) => part !== last[i]);
  return arrivals.map((each) => ({
    ...each,
    sender: senderOf(each.path.split("/").slice(shared).join("/")),
  }));
}

/**
 * Leaves out Brightspace's index, Blackboard's receipts, and what was sent along with a hand-in, such as a PDF.
 * Someone who sent only such things keeps one row.
 * @param {Arrival[]} arrivals
 */
function withoutExtras(arrivals) {
  const isFromPlatform = arrivals.some(({ sender }) => sender);
  const shown = new Set(arrivals.filter(({ isOtherKind }) => !isOtherKind).map(({ sender }) => sender?.key));
  const isReceipt = (/** @type {Arrival} */ { path }) => Number(path.endsWith(".txt"));
  return arrivals
    .toSorted((a, b) => isReceipt(a) - isReceipt(b))
    .filter(({ path, sender, isOtherKind }) => {
      if (!isOtherKind) return true;
      if (!sender) return !(isFromPlatform && /(^|\/)index\.html$/.test(path));
      return !shown.has(sender.key) && shown.add(sender.key);
    });
}
