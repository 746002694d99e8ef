// The files in a drop or a choice, folders and all, not yet read.

/** @typedef {Pick<Blob, "size" | "text" | "arrayBuffer">} Contents */
/** @typedef {{path: string, size: number, open: () => Promise<Contents>}} Source */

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
