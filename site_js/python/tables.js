// Requests that may read one of the reader's tables.

const SECONDS_FOR_A_TABLE = 120;

/**
 * With `tables`, the worker first gets the files and the libraries that read them, and is given longer.
 * @param {{python: import("./client.js").Python, files: import("../work/files.js").DataFiles}} where
 * @param {string} op
 * @param {object} args
 * @param {boolean} tables
 */
export async function callOnData({ python, files }, op, args, tables) {
  if (tables) await files.supply(python, { tables });
  return python.call(op, args, tables ? { seconds: SECONDS_FOR_A_TABLE } : {});
}
