// Talks to one playground's Python. One request is under way at a time, so no queue builds up in the
// worker, and what the reader asks for always goes before more training.

import { messageOf } from "../../dom.js";
import { WorkerLost } from "../../python/client.js";
import { callOnData } from "../../python/tables.js";

/**
 * @typedef {object} Request
 * @property {string} action A method of `Session`.
 * @property {object} [args]
 * @property {string} [key]
 * @property {boolean} [tables] Whether it may read a table, which needs the files and takes time.
 * @property {(reply: any) => void} [done]
 * @property {(error: unknown) => void} [failed]
 */

const MOST_LOSSES_IN_A_ROW = 3;

export class Driver extends EventTarget {
  playing = false;
  /** What changes with the settings. See `Session._scene`. */
  scene;
  /** What changes with every epoch. See `Session._frame`. */
  frame;
  note = "";
  problem = "";

  #id;
  #python;
  #page;
  /** @type {(Request & {plays: number})[]} */
  #queue = [];
  #busy = false;
  #onScreen = false;
  #due = 0;
  #timer = 0;
  #plays = 0;
  #stepTo = 0;
  #losses = 0;
  /** The worker that holds this playground's session. */
  #generation = -1;
  /** @type {any} State that the session has yet to take up. */
  #adopted;

  /**
   * @param {string} id
   * @param {import("../../page.js").Page} page
   * @param {{scene: any, frame: any}} first
   */
  constructor(id, page, first) {
    super();
    this.#page = page;
    this.#id = id;
    this.#python = page.python;
    this.scene = first.scene;
    this.frame = first.frame;
  }

  /** All that is needed to carry on from what is on screen. */
  get saved() {
    const { settings, view, hidden, data } = this.scene;
    return this.#adopted ?? { settings, view, hidden, data, run: this.frame.run };
  }

  /** The same, once what the reader has asked for is done. */
  async settled() {
    if (this.#queue.length) await this.ask("show");
    return this.saved;
  }

  /** Whether the picture is of something other than what was asked for. */
  get outOfDate() {
    return !!this.#adopted || this.#queue.some((request) => request.action === "open_link");
  }

  /**
   * A test of whether the run has changed since the test last said so. While training, it says so less often.
   * @param {number} whilePlayingMs
   */
  whenChanged(whilePlayingMs) {
    /** @type {unknown[]} */
    let seen = [];
    let seenAt = -Infinity;
    return () => {
      const now = [this.scene, this.frame.run.parameters.base64, String(this.frame.focus)];
      const due = !this.playing || performance.now() > seenAt + whilePlayingMs;
      if (!due || now.every((part, i) => part === seen[i])) return false;
      [seen, seenAt] = [now, performance.now()];
      return true;
    };
  }

  /**
   * Carry on from other state, as soon as the playground is on screen.
   * @param {any} saved
   */
  adopt(saved) {
    this.#adopted = saved;
    this.#generation = -1;
    this.setPlaying(false);
  }

  /** @param {boolean} onScreen */
  setOnScreen(onScreen) {
    this.#onScreen = onScreen;
    this.#pump();
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.playing = playing;
    this.#stepTo = this.#due = 0;
    if (playing) {
      this.#plays++;
      this.note = this.problem = "";
    }
    this.#announce("change");
    this.#pump();
  }

  step() {
    this.playing = false;
    this.send({ action: "step" });
    this.#announce("change");
  }

  /**
   * A request with a key takes the place of one with the same key that is still waiting.
   * @param {Request} request
   */
  send(request) {
    this.#queue = this.#queue.filter((waiting) => !request.key || waiting.key !== request.key);
    this.#queue.push({ ...request, plays: this.#plays });
    if (this.outOfDate) this.#announce("change");
    this.#pump();
  }

  /**
   * @param {string} action
   * @param {object} [args]
   * @param {{tables?: boolean}} [options]
   * @returns {Promise<any>}
   */
  ask(action, args, options) {
    return new Promise((done, failed) => this.send({ action, args, ...options, done, failed }));
  }

  /**
   * Train at full speed up to an epoch.
   * @param {number} epoch
   */
  trainTo(epoch) {
    this.#stepTo = epoch;
    this.#pump();
  }

  /** @returns {(Request & {plays?: number}) | undefined} */
  #next() {
    // A Step that was pressed twice waits for the first, but nothing else waits for a long replay.
    if (this.#queue.length && !(this.#stepTo && this.#queue[0].action === "step")) return this.#queue[0];
    if (this.#stepTo) return { action: "step" };
    if (!this.#onScreen) return;
    if (this.#adopted) return { action: "show" };
    if (this.playing && performance.now() >= this.#due) return { action: "advance" };
    if (!this.frame.fine && (!this.playing || this.#due - performance.now() > 100)) {
      return { action: "look", args: { focus: this.frame.focus, fine: true } };
    }
  }

  async #pump() {
    if (this.#busy) return;
    this.#busy = true;
    clearTimeout(this.#timer);
    while (this.#next()) {
      if (this.#python.state !== "ready") await this.#python.ready();
      try {
        if (this.#generation !== this.#python.generation) await this.#start();
        else await this.#perform(this.#next());
        this.#losses = 0;
      } catch (error) {
        if (error instanceof WorkerLost && ++this.#losses < MOST_LOSSES_IN_A_ROW) continue;
        this.#fail(error);
        if (this.#generation !== this.#python.generation || !this.#queue.length) break;
      }
    }
    this.#busy = false;
    if (this.playing && this.#onScreen)
      this.#timer = setTimeout(() => this.#pump(), this.#due - performance.now());
  }

  async #start() {
    const [generation, saved] = [this.#python.generation, this.saved];
    const adopted = this.#adopted;
    let reply;
    try {
      await this.#call("start", { saved }, saved.data?.use === "table");
      reply = adopted && (await this.#call("act", { action: "show", args: {} })); // or else it is on screen
    } catch (error) {
      if (!(error instanceof WorkerLost) && adopted) {
        this.#adopted = undefined;
        this.#announce("unusable");
      }
      throw error;
    }
    if (adopted !== this.#adopted) return;
    this.#generation = generation;
    this.#adopted = undefined;
    if (reply) Object.assign(this, { scene: reply.scene, frame: reply.frame });
    this.#announce("change");
  }

  /** @param {(Request & {plays?: number}) | undefined} request */
  async #perform(request) {
    if (!request) return;
    const { action, done } = request;
    const to = this.#stepTo || this.frame.run.epoch + 1;
    const args = action === "step" ? { to } : (request.args ?? {});
    const dequeue = () => (this.#queue = this.#queue.filter((waiting) => waiting !== request));
    let reply;
    try {
      reply = await this.#call("act", { action, args }, request.tables);
    } catch (error) {
      if (error instanceof WorkerLost) throw error;
      dequeue();
      request.failed?.(error);
      throw error;
    }
    dequeue();
    done?.(reply);
    if (!reply.frame || this.#adopted) return;
    if (reply.restarted || action === "seek") this.#stepTo = 0;

    this.frame = reply.frame;
    this.scene = reply.scene ?? this.scene;
    if (action === "step") this.#stepTo = reply.stopped ? 0 : to;
    if (action === "advance") this.#due = performance.now() + 1000 * reply.wait;
    else if (action !== "look") this.#due = 0;
    // A Play that was pressed after the request still stands.
    if ((reply.stopped || reply.restarted) && (request.plays ?? this.#plays) === this.#plays)
      this.playing = false;
    if (action !== "look" && (action !== "advance" || reply.stopped)) {
      this.note = reply.note ?? "";
      this.problem = reply.problem ?? "";
    }
    if (action !== "look") this.#announce("progress");
    // Drawing a frame that is about to be replaced would only delay the one that the reader asked for.
    if (action !== "advance" || !this.#queue.length) this.#announce("change");
  }

  /**
   * @param {string} op
   * @param {object} args
   */
  #call(op, args, tables = false) {
    return callOnData(this.#page, `playground.${op}`, { id: this.#id, ...args }, tables);
  }

  /** @param {unknown} error */
  #fail(error) {
    this.problem = messageOf(error);
    this.#stepTo = 0;
    if (error instanceof WorkerLost || this.#generation !== this.#python.generation) {
      for (const request of this.#queue.splice(0)) request.failed?.(error);
    }
    this.playing = false;
    this.scene = { ...this.scene }; // puts the refused control back
    this.#announce("change");
  }

  /** @param {"change" | "progress" | "unusable"} what A change needs drawing, and progress saving too. */
  #announce(what) {
    this.dispatchEvent(new Event(what));
  }
}
