// From whatever a tutor drops (files, folders, a platform's zip) to hand-ins. A bad file costs only itself.

import { messageOf } from "../dom.js";
import { LARGEST_HAND_IN, NotAHandIn, readHandIn } from "../handin/format.js";
import { senderOf } from "./sender.js";
import { BlobReader, Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from "./zip.js";

/** @typedef {Pick<Blob, "size" | "text" | "arrayBuffer">} Contents */
/** @typedef {{path: string, size: number, open: () => Promise<Contents>}} Source */
/**
 * @typedef {object} Arrival
 * @property {string} path
 * @property {import("./sender.js").Sender} [sender]
 * @property {import("../handin/format.js").HandIn} [handIn]
 * @property {string} [problem] Why there is no hand-in.
 * @property {boolean} [isOtherKind] It is no hand-in at all, as opposed to a damaged one.
 * @property {string} [marks] The text of a file of marks from another tutor.
 */

const MOST_UNPACKED = 2e9;
const MOST_ENTRIES = 20_000;
const DEEPEST_ZIP = 2; // a student's own zip, inside the platform's
const LARGEST_READ_WHOLE = 200e6;
const AT_ONCE = 8;
const CLUTTER = /(^|\/)(__MACOSX\/|\.[^/]*$|Thumbs\.db$|desktop\.ini$)/i;
export const MARKS_ENDING = ".marks.json";

/**
 * Call this during the event: a drop's items are gone afterwards.
 * @param {DataTransfer} transfer
 * @returns {Promise<Source[]>}
 */
export async function dropped(transfer) {
  const found = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? inFolder(entry) : chosen(file ? [file] : []);
  });
  return (await Promise.all(found)).flat();
}

/**
 * @param {Iterable<File>} files
 * @returns {Source[]}
 */
export function chosen(files) {
  return [...files].map((file) => ({
    path: file.webkitRelativePath || file.name,
    size: file.size,
    open: async () => file,
  }));
}

/**
 * @param {any} entry A FileSystemEntry.
 * @returns {Promise<Source[]>}
 */
async function inFolder(entry) {
  const open = () => new Promise((resolve, reject) => entry.file(resolve, reject));
  if (entry.isFile) return [{ path: entry.fullPath.slice(1), size: 0, open }];
  const reader = entry.createReader();
  const found = [];
  for (
    let batch;
    (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length;
  )
    found.push(...batch.map(inFolder));
  return (await Promise.all(found)).flat();
}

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
      if (path.endsWith(MARKS_ENDING) && !depth && !arrival.sender) {
        arrivals.push({ ...arrival, marks: await (await open()).text() });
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
  return withoutExtras(arrivals.sort((a, b) => (a.path < b.path ? -1 : 1)));
}

/**
 * Sizes are judged before anything is unpacked, and the library refuses an entry that outgrows its stated size.
 * @param {string} path
 * @param {Contents} zip
 * @returns {Promise<Source[]>}
 */
async function unzip(path, zip) {
  const entries = [];
  try {
    const isLarge = zip instanceof Blob && zip.size > LARGEST_READ_WHOLE;
    const reader = isLarge
      ? new BlobReader(zip)
      : new Uint8ArrayReader(new Uint8Array(await zip.arrayBuffer()));
    for await (const entry of new ZipReader(reader).getEntriesGenerator())
      if (!entry.directory && entries.push(entry) > MOST_ENTRIES) break;
  } catch (cause) {
    throw new Error("is not a whole zip. Download it again.", { cause });
  }
  if (!entries.length) throw new Error("is an empty zip.");
  if (entries.length > MOST_ENTRIES) throw new Error("holds over 20,000 files. Split it.");
  const unpacked = entries.map((entry) => entry.uncompressedSize).filter((size) => size <= LARGEST_HAND_IN);
  if (unpacked.reduce((sum, size) => sum + size, 0) > MOST_UNPACKED)
    throw new Error("unpacks to over 2 GB. Split it.");
  return entries.map((entry) => ({
    path: `${path}/${entry.filename.replaceAll("\\", "/")}`,
    size: entry.uncompressedSize,
    open: () =>
      entry.getData(new Uint8ArrayWriter(), { checkSignature: true }).then(inMemory, (cause) => {
        throw new Error(entry.encrypted ? "is locked with a password." : "is damaged inside its zip.", {
          cause,
        });
      }),
  }));
}

/**
 * Quicker than a Blob, every read of which goes through another process.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Contents}
 */
function inMemory(bytes) {
  return {
    size: bytes.length,
    text: async () => new TextDecoder().decode(bytes),
    arrayBuffer: async () => bytes.slice().buffer,
  };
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
