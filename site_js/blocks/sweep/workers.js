// Trains a sweep's parts on the page's Python and on as many more as Python says will pay.

import { Python, WorkerLost } from "../../python/client.js";
import { callOnData } from "../../python/tables.js";

const IDLE_MS = 60_000;
const MOST_LOSSES = 3;

/** @type {Python[]} */
const spares = [];
let sweepsUnderWay = 0;
let idleTimer = 0;
let lastId = 0;

/**
 * Start extra workers. They end by themselves once they have been idle for a while.
 * @param {import("../../page.js").Page} page
 * @param {number} count
 */
export function startSpares({ python }, count) {
  while (spares.length < count) spares.push(new Python(python.download));
  for (const spare of spares.slice(0, count)) spare.ready();
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => sweepsUnderWay || spares.splice(0).forEach((spare) => spare.end()), IDLE_MS);
  return spares.slice(0, count);
}

/**
 * Resolves when every part is done, or as soon as `stop` fires.
 * @param {import("../../page.js").Page} page
 * @param {{request: any, parts: number}} plan
 * @param {(rows: any[]) => void} onRows A part whose worker died is begun again, so a row may come twice.
 * @param {AbortSignal} stop
 */
export function trainSweep(page, { request, parts }, onRows, stop) {
  const waiting = [...Array(parts).keys()];
  let [left, losses] = [parts, 0];

  /**
   * @param {Python} python
   * @param {number} part
   */
  async function trainPart(python, part) {
    const id = String(++lastId);
    const tables = request.data.use === "table";
    await callOnData({ ...page, python }, "sweeps.start", { id, request, part, parts }, tables);
    while (!stop.aborted) {
      const { rows, done } = await python.call("sweeps.advance", { id });
      if (!stop.aborted) onRows(rows);
      if (done) return;
    }
    await python.call("sweeps.forget", { id });
  }

  sweepsUnderWay++;
  return new Promise((resolve, reject) => {
    stop.addEventListener("abort", resolve);
    /** @param {Python} python */
    async function work(python) {
      await python.ready();
      for (let part; !stop.aborted && (part = waiting.shift()) !== undefined;) {
        try {
          await trainPart(python, part);
          if (--left === 0) resolve(undefined);
        } catch (error) {
          if (!(error instanceof WorkerLost) || ++losses >= MOST_LOSSES) return reject(error);
          waiting.push(part);
        }
      }
    }
    [page.python, ...startSpares(page, parts - 1)].forEach(work);
  }).finally(() => {
    sweepsUnderWay--;
    startSpares(page, 0);
  });
}
