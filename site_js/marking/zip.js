// Reads and writes zips, with the browser's own compression and no workers.

import { LARGEST_HAND_IN } from "../handin/format.js";
import {
  BlobReader,
  BlobWriter,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
  configure,
} from "../vendor/zip.js";

/** @typedef {import("./sources.js").Source} Source */
/** @typedef {import("./sources.js").Contents} Contents */

export const MOST_UNPACKED = 2e9;
const MOST_ENTRIES = 20_000;
const LARGEST_READ_WHOLE = 200e6;

configure({ useWebWorkers: false, useCompressionStream: true });

/** @param {Iterable<[string, Blob]>} files Names and contents. */
export async function zip(files) {
  const writer = new ZipWriter(new BlobWriter("application/zip"));
  for (const [name, contents] of files) await writer.add(name, new BlobReader(contents));
  return writer.close();
}

/**
 * Sizes are judged before anything is unpacked, and the library refuses an entry that outgrows its stated size.
 * @param {string} path
 * @param {Contents} file
 * @returns {Promise<Source[]>}
 */
export async function unzip(path, file) {
  const entries = [];
  try {
    const isLarge = file instanceof Blob && file.size > LARGEST_READ_WHOLE;
    const reader = isLarge
      ? new BlobReader(file)
      : new Uint8ArrayReader(new Uint8Array(await file.arrayBuffer()));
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
