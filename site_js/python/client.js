// The page's side of one Python worker: starts it, asks it things, and replaces it when it dies.

import { messageOf } from "../dom.js";
import { checkBrowser, hasBrokenWasmGc } from "./support.js";

/** The worker ended before it answered, and took its variables with it. */
export class WorkerLost extends Error {}

/**
 * @typedef {object} Options
 * @property {(event: any) => void} [onEvent] Hears what Python sends while it works.
 * @property {AbortSignal} [stop] Lets the request run until this interrupts it.
 * @property {number} [seconds] Interrupts the request after this long.
 */
/** @typedef {Options & {resolve: (value: any) => void, reject: (error: Error) => void, waited: number}} Pending */

const INTERPRETER_FILE = /^(pyodide|stdlib)\./;
const PATIENCE_SECONDS = 8;
const BOOT_PATIENCE_SECONDS = 90;
const STOP_GRACE_MS = 600;

export class Python extends EventTarget {
  /** @type {"idle" | "loading" | "ready" | "failed"} */
  state = "idle";
  failure = "";
  /** Counts workers, so that a block can tell that the one it was talking to has gone. */
  generation = 0;
  download;
  /** Whether the next worker to start is one for other people's code. See sandbox.js. */
  sandboxed = false;

  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  /** @type {Map<string, number>} The last worker to have each pack. */
  #installedIn = new Map();
  #lastId = 0;
  #runningId = 0;
  #watchdog = 0;

  /** @param {import("./files.js").Download} download */
  constructor(download) {
    super();
    this.download = download;
  }

  /** Resolves once a worker is ready, however many retries that takes. */
  async ready() {
    if (this.state === "idle") this.start();
    while (this.state !== "ready")
      await new Promise((next) => this.addEventListener("change", next, { once: true }));
  }

  async start() {
    if (["loading", "ready"].includes(this.state)) return;
    this.#setState("loading");
    const generation = this.generation;
    try {
      checkBrowser();
      const worker = (this.#worker = new Worker(this.download.workerUrl, { type: "module" }));
      worker.onmessage = ({ data }) => this.#receive(data);
      worker.onerror = (event) => this.#lose(event.message ?? "its script did not load");
      const bootFiles = [...this.download.bootFiles, ...(this.sandboxed ? ["sandbox.js"] : [])];
      const options = { names: bootFiles, avoidWasmGc: hasBrokenWasmGc() };
      const booted = this.#send("boot", options, { seconds: BOOT_PATIENCE_SECONDS });
      const delivered = this.#deliverAll(bootFiles, worker).then(() => {
        // However slow the network, the worker is not to blame until it has its files.
        if (generation === this.generation) this.#watchdog = setInterval(() => this.#watch(), 1000);
      });
      await Promise.all([booted, delivered]);
      this.#setState("ready");
    } catch (error) {
      if (this.state !== "loading" || (generation !== this.generation && !(error instanceof BootFailure)))
        return;
      this.failure = messageOf(error);
      this.#end(new WorkerLost(this.failure));
      this.#setState("failed");
    }
  }

  /**
   * Make packages that are fetched on first use importable. A new worker needs asking again.
   * @param {"text" | "workbooks"} name See `ON_DEMAND` in nn_labs/assets/download.py.
   */
  async install(name) {
    const pack = `${name}.pack`;
    while (this.#installedIn.get(name) !== this.generation) {
      await Promise.all([this.download.file(pack), this.ready()]);
      const generation = this.generation;
      await this.#deliver(pack, this.#worker);
      if (generation !== this.generation || this.state !== "ready") continue;
      await this.#send("install", pack, {});
      this.#installedIn.set(name, generation);
    }
  }

  /**
   * The interpreter goes first, so that it starts up while the packages are on their way.
   * @param {string[]} files
   * @param {Worker} worker
   */
  async #deliverAll(files, worker) {
    for (const first of [true, false]) {
      const group = files.filter((file) => INTERPRETER_FILE.test(file) === first);
      await Promise.all(group.map((file) => this.#deliver(file, worker)));
    }
  }

  /**
   * @param {string} file
   * @param {Worker | undefined} worker
   */
  async #deliver(file, worker) {
    worker?.postMessage({ file, contents: await this.download.file(file) });
  }

  /**
   * @param {string} op
   * @param {object} args
   * @param {Options} [options]
   * @returns {Promise<any>}
   */
  async call(op, args, options = {}) {
    if (this.state !== "ready") await this.ready();
    return this.#send(op, args, options);
  }

  /** End the worker. The next request starts another. */
  end(reason = "Python was restarted.") {
    this.#end(new WorkerLost(reason));
    this.#setState("idle");
  }

  /** @param {Error} error */
  #end(error) {
    this.#worker?.terminate();
    this.generation++;
    clearInterval(this.#watchdog);
    for (const request of this.#pending.values()) request.reject(error);
    this.#pending.clear();
  }

  /** @param {string} cause */
  #lose(cause) {
    if (this.state === "loading") return this.#end(new BootFailure(`Python could not start: ${cause}`));
    console.warn(cause);
    this.end("Python crashed, and has been restarted.");
    this.start();
  }

  /**
   * @param {string} op
   * @param {unknown} args
   * @param {Options} options
   */
  #send(op, args, options) {
    const id = ++this.#lastId;
    const stopUrl = options.stop && URL.createObjectURL(new Blob());
    const revoke = () => {
      if (!stopUrl) return;
      URL.revokeObjectURL(stopUrl);
      this.#worker?.postMessage({ revoked: stopUrl }); // for offline/relay.js
    };
    const interrupt = () => {
      revoke();
      // Code that is stuck inside C never hears the interrupt.
      setTimeout(() => this.#pending.has(id) && this.#kill(), STOP_GRACE_MS);
    };
    options.stop?.addEventListener("abort", interrupt);
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { ...options, resolve, reject, waited: 0 });
      this.#worker?.postMessage({ id, op, args, stopUrl, seconds: options.seconds });
      if (options.stop?.aborted) interrupt();
    }).finally(revoke);
  }

  #kill() {
    this.end("The code would not stop, so Python was restarted.");
    this.start();
  }

  /** @param {{id: number, bytes?: Uint8Array, event?: string, started?: true, fatal?: string}} message */
  #receive({ id, bytes, event, started, fatal }) {
    const request = this.#pending.get(id);
    if (fatal) this.#lose(fatal);
    else if (started) this.#runningId = id;
    else if (event) request?.onEvent?.(JSON.parse(event));
    else if (request) {
      this.#pending.delete(id);
      const reply = bytes ? JSON.parse(new TextDecoder().decode(bytes)) : { ok: true };
      if (reply.ok) request.resolve(reply.value);
      else request.reject(new Error(reply.error));
    }
  }

  /** A worker can die without a word. Ticks are counted, not time, so a laptop's sleep is not mistaken for it. */
  #watch() {
    const [[id, oldest] = []] = this.#pending;
    if (!oldest || (oldest.stop && !oldest.seconds && id === this.#runningId)) return;
    if (++oldest.waited > (oldest.seconds ? oldest.seconds + 2 : PATIENCE_SECONDS))
      this.#lose("it stopped answering.");
  }

  /** @param {Python["state"]} state */
  #setState(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}

class BootFailure extends Error {}
