// What a cell printed and drew. Events are gathered and shown once a frame, so a flood cannot freeze the page.

import { fill, h } from "../../dom.js";
import { asTables, scoresInWords } from "../../draw/table.js";
import { withCode } from "../checking.js";
import { video } from "../video.js";

const MOST_SPOKEN = 300;

/** @type {WeakMap<Element, {update: (item: any) => void, end: () => void}>} */
const liveViews = new WeakMap();
/** @type {WeakMap<Element, Promise<unknown>>} Pictures wait for their modules. */
const drawn = new WeakMap();

export class CellOutput {
  element = h("div", { class: "nn-result nn-ui" });
  /** @type {any[]} All that is shown, in a form that can be stored. */
  items = [];
  /** @type {any[]} */
  #shown = [];
  #scheduled = false;

  /** @param {any} event */
  receive(event) {
    const last = this.items.at(-1);
    if (event.started || event.clear) this.items = [];
    else if ("update" in event) {
      const { update, ...changes } = event;
      this.items = this.items.map((item) => (item.live === update ? { ...item, ...changes } : item));
    } else if (event.text && last?.text) this.items[this.items.length - 1] = { text: last.text + event.text };
    else if (!("finished" in event)) this.items.push(event);
    if ("finished" in event) this.#draw();
    else this.#schedule();
  }

  /**
   * Settles once every picture has taken its room.
   * @param {any[]} items
   */
  async show(items) {
    this.items = items;
    this.#draw();
    await Promise.allSettled([...this.element.children].map((child) => drawn.get(child)));
  }

  /** In a few words, for a screen reader: the error if there is one, and otherwise how the output ends. */
  summary() {
    const { error, advice = "" } = this.items.find((item) => item.error) ?? {};
    if (error) return `${String(error).split("\n").at(-1)}. ${advice}`;
    const words = this.items.map(inWords).join(" ").trim();
    return words.length > MOST_SPOKEN ? `Its output ends: ${words.slice(-MOST_SPOKEN)}` : words;
  }

  #schedule() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    this.#scheduled = false;
    const children = [...this.element.children];
    for (const child of children.slice(this.items.length)) {
      liveViews.get(child)?.end();
      child.remove();
    }
    this.items.forEach((item, i) => {
      if (item === this.#shown[i]) return;
      const live = liveViews.get(children[i]);
      if (live && item.watch === this.#shown[i].watch) return live.update(item);
      live?.end();
      const made = render(item, this.element);
      if (children[i]) children[i].replaceWith(made);
      else this.element.append(made);
      if (item.text) made.scrollTop = made.scrollHeight;
    });
    this.#shown = [...this.items];
  }
}

/**
 * A carriage return starts its line again, as progress counters expect.
 * @param {unknown} text
 */
export function asPrinted(text) {
  return String(text).replace(/^[^\n]*\r(?=[^\n])/gm, "");
}

/** @param {any} item */
function inWords(item) {
  if (item.figure) return "It drew a figure.";
  if (item.video || item.link || item.html) return "It showed a video or a page.";
  if (item.watch) return scoresInWords(item.frame);
  return asPrinted(item.text ?? item.notice ?? "");
}

/**
 * @param {any} item
 * @param {HTMLElement} parent
 * @returns {HTMLElement}
 */
function render(item, parent) {
  if (item.text) return h("pre", { tabindex: 0 }, asPrinted(item.text));
  if (item.error) {
    return h(
      "div",
      { class: "nn-error" },
      h("pre", {}, String(item.error)),
      item.advice && h("p", {}, withCode(String(item.advice))),
    );
  }
  if (item.figure) return plotted(item.figure, parent);
  if (item.watch) return watching(item);
  if (item.video) return video(String(item.video), "YouTube video");
  if (/^https:/.test(item.link)) {
    return h(
      "p",
      {},
      "This shows another site: ",
      h("a", { href: item.link, target: "_blank", rel: "noopener" }, String(item.link)),
    );
  }
  if (item.html) return inertHtml(String(item.html));
  return h("p", { class: "nn-notice" }, String(item.notice ?? ""));
}

/**
 * @param {any} figure
 * @param {HTMLElement} parent
 */
function plotted(figure, parent) {
  const holder = h("div");
  const drawing = import("../../draw/figure.js").then(({ drawFigure, tabulate }) => {
    const tables = tabulate(figure);
    fill(
      holder,
      drawFigure(figure, parent.clientWidth || 640),
      tables.length > 0 && asTables(() => tables).element,
    );
  });
  drawn.set(holder, drawing);
  return holder;
}

/**
 * A picture that later frames redraw in place.
 * @param {any} item
 */
function watching(item) {
  const holder = h("div");
  const life = new AbortController();
  const view = import("../../draw/watch.js").then(({ watchView }) =>
    life.signal.aborted ? undefined : watchView(holder, item.watch, life.signal),
  );
  const update = (/** @type {any} */ { frame }) => view.then((show) => show?.(frame));
  liveViews.set(holder, { update, end: () => life.abort() });
  drawn.set(holder, update(item));
  return holder;
}

/**
 * Markup from a cell, in a frame where it can run no script and fetch nothing.
 * @param {string} html
 */
function inertHtml(html) {
  const policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
  const srcdoc = `<meta http-equiv="Content-Security-Policy" content="${policy}"><body style="font-family: sans-serif">${html}`;
  const fit = () => (frame.style.height = `${frame.contentDocument?.documentElement.offsetHeight}px`);
  const frame = h("iframe", { sandbox: "allow-same-origin", srcdoc, title: "HTML output", onload: fit });
  return frame;
}
