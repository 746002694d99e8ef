// Stands between a saved file and python/worker.js, so that Stop can keep a student's variables.
// A busy worker learns of Stop when a blob's address is revoked, but on disk it cannot read the page's blobs.
// It can read those of a worker that started it. file.js puts SOURCE, the worker's text, before this.
/* global SOURCE */

/** @type {string} */
// @ts-expect-error: file.js defines it
const workerText = SOURCE;

/** @typedef {(message: any) => void} Deliver */

/** @returns {Promise<Deliver>} */
function startBehindUs() {
  // Chromium allows only a classic worker here, which Pyodide refuses if it finds `importScripts`.
  const text = `"use strict"; self.importScripts = undefined; postMessage(""); {${workerText}}`;
  const worker = new Worker(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
  /** @type {Map<string, string>} Our address for each of the page's. */
  const stopUrls = new Map();

  /** @type {Deliver} */
  function deliver(message) {
    if (message.revoked) {
      URL.revokeObjectURL(stopUrls.get(message.revoked) ?? "");
      stopUrls.delete(message.revoked);
      return;
    }
    if (message.stopUrl) stopUrls.set(message.stopUrl, URL.createObjectURL(new Blob()));
    const transfer = message.contents instanceof ArrayBuffer ? [message.contents] : [];
    worker.postMessage({ ...message, stopUrl: stopUrls.get(message.stopUrl) }, transfer);
  }

  return new Promise((resolve, reject) => {
    worker.onerror = (event) => {
      event.preventDefault();
      reject(event);
    };
    worker.onmessage = () => {
      worker.onerror = null; // from now on an error reaches the page
      worker.onmessage = ({ data }) => postMessage(data, { transfer: data.bytes ? [data.bytes.buffer] : [] });
      resolve(deliver);
    };
  });
}

/**
 * WebKit starts no worker from a worker on disk. Python then never hears Stop, and the page ends it instead.
 * @returns {Promise<Deliver>}
 */
async function startHere() {
  await import(`data:text/javascript,${encodeURIComponent(workerText)}`);
  return ({ stopUrl, seconds, ...message }) => {
    // WebKit ends a worker only while it is in JavaScript. With a deadline, Python goes there to read the time.
    const data = { ...message, seconds: seconds ?? (stopUrl && Infinity) };
    /** @type {any} */ (self).onmessage({ data });
  };
}

const started = Promise.resolve().then(startBehindUs).catch(startHere);
addEventListener("message", (event) => {
  event.stopImmediatePropagation();
  started.then((deliver) => deliver(event.data)).catch(reportError);
});

export {};
