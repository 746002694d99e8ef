// A sweep from start to finish. The sweep block and a playground's "Repeat this" are both this panel.

import { button, download, fill, h, messageOf, setText } from "../../dom.js";
import { onSite } from "../../offline/file.js";
import { LIGHT, onRestyle } from "../../draw/canvas.js";
import { pictureCanvas } from "../../draw/heatmap.js";
import { callOnData } from "../../python/tables.js";
import { sweepForm } from "./form.js";
import { sweepResults } from "./results.js";
import { startSpares, trainSweep } from "./workers.js";

const REDRAW_MS = 200;
const LINGER_MS = 1500; // scrolling past starts nothing

/** @typedef {{plan: any, rows: any[], summary: any, finished: number}} Outcome */

/**
 * @param {import("../../page.js").Page} page
 * @param {() => any} playground What its block's `mount` returned.
 * @param {{fixed?: object, onEdit?: () => void, onEnd?: (outcome: Outcome) => void}} options
 */
export function sweepPanel(page, playground, { fixed = {}, onEdit = () => {}, onEnd }) {
  const { python, signal } = page;
  const form = sweepForm(page.data.sweep_form, onEdit);
  const start = button("Run sweep", () => (stopper ? stopper.abort() : run()), {
    class: "nn-button nn-primary",
  });
  const csv = button("Download CSV", downloadTable, { hidden: true });
  const progress = h("progress", { hidden: true, "aria-label": "Runs finished" });
  const status = h("span", { class: "nn-aside", role: "status" });
  const problem = h("div", { class: "nn-problem" });
  const holder = h("div");
  const element = h(
    "div",
    { class: "nn-sweeper nn-ui" },
    h("div", { class: "nn-row" }, form.varied),
    h("div", { class: "nn-row nn-limits" }, form.limits, start, csv, progress, status),
    h("div", { role: "alert" }, problem),
    holder,
  );
  // A second worker takes a moment to start, so begin when the reader gets to the button.
  const warmUp = () => python.state === "ready" && navigator.hardwareConcurrency > 1 && startSpares(page, 1);
  element.addEventListener("focusin", warmUp);
  start.addEventListener("pointerenter", warmUp);
  let lingering = 0;
  const watcher = new IntersectionObserver((entries) => {
    clearTimeout(lingering);
    if (entries[entries.length - 1].isIntersecting) lingering = setTimeout(warmUp, LINGER_MS);
  });
  watcher.observe(start);

  /** @type {AbortController | undefined} */
  let stopper;
  /** @type {Outcome | undefined} */
  let outcome;
  /** @type {ReturnType<typeof sweepResults> | undefined} */
  let results;
  const draw = () => outcome && results?.draw(outcome.rows, outcome.summary);
  onRestyle(element.appendChild(h("div")), draw, signal);
  signal.addEventListener("abort", () => stopper?.abort());

  /**
   * @param {string} op
   * @param {any} data The own data that the request is about.
   * @param {object} args
   */
  const call = (op, data, args) => callOnData(page, `sweeps.${op}`, args, data?.use === "table");

  /** @param {Outcome} next */
  function show(next) {
    outcome = next;
    results = sweepResults(next.plan, (row) => open(next.plan.request, row).catch(complain));
    fill(holder, results.element);
    csv.hidden = !next.rows.length;
    playground().sweeps.add(panel);
    draw();
  }

  /** @param {unknown} error */
  const complain = (error) => setText(problem, messageOf(error));

  async function run() {
    const { signal: stop } = (stopper = new AbortController());
    Object.assign(start, { textContent: "Stop" });
    problem.textContent = "";
    status.textContent = "Starting…";
    try {
      const { settings, data } = await playground().driver.settled();
      const cores = navigator.hardwareConcurrency;
      const own = "dataset" in fixed ? {} : (data ?? {});
      const plan = await call("plan", own, {
        settings: { ...settings, ...fixed },
        data: own,
        typed: form.read(),
        cores,
      });
      if (!stop.aborted) await train(plan, stop);
    } catch (error) {
      complain(error);
      stopper.abort();
    }
    if (status.textContent === "Starting…" || problem.textContent) status.textContent = "";
    stopper = undefined;
    start.textContent = "Run sweep";
    progress.hidden = true;
  }

  /**
   * @param {any} plan
   * @param {AbortSignal} stop
   */
  async function train(plan, stop) {
    const began = performance.now();
    /** @type {Outcome} */
    const current = { plan, rows: [], summary: undefined, finished: 0 };
    const seen = new Set();
    show(current);
    Object.assign(progress, { hidden: false, max: plan.total, value: 0 });
    status.textContent = "Training…";

    /** @param {boolean} final */
    async function refresh(final) {
      const brief = ({ variant, run, ending, epoch, test_loss, parameters } = current.rows[0]) => ({
        variant,
        run,
        ending,
        epoch,
        test_loss,
        parameters: final ? parameters : undefined,
      });
      current.summary = await call("summarise", plan.request.data, {
        request: plan.request,
        rows: current.rows.map(brief),
        final,
      });
      draw();
    }
    let [refreshed, shownRows, refreshing] = [0, 0, false];
    /** @param {any[]} rows */
    async function receive(rows) {
      for (const row of rows) {
        const key = `${row.variant} ${row.run}`;
        if (!seen.has(key)) current.rows.push(row);
        seen.add(key);
      }
      progress.value = seen.size;
      // A summary costs time in proportion to the rows, so a long sweep asks less often.
      if (refreshing || shownRows === seen.size || performance.now() < refreshed + REDRAW_MS + seen.size / 2)
        return;
      [refreshing, shownRows] = [true, seen.size];
      await refresh(false).catch(() => {});
      [refreshing, refreshed] = [false, performance.now()];
    }

    await trainSweep(page, plan, receive, stop);
    const whole = seen.size === plan.total;
    await refresh(whole);
    const seconds = ((performance.now() - began) / 1000).toFixed(1);
    status.textContent = whole
      ? `${plan.total} runs finished in ${seconds} s.`
      : `Stopped after ${seen.size} of ${plan.total} runs.`;
    csv.hidden = !seen.size;
    current.finished = Date.now();
    onEnd?.(current);
  }

  /**
   * @param {any} request
   * @param {any} row
   */
  async function open(request, { variant, run, epoch }) {
    const settings = await call("settings_of", request.data, { request, variant, run });
    await playground().open({ settings, data: request.data }, epoch);
  }

  async function downloadTable() {
    if (!outcome) return;
    const {
      plan: { request },
      rows,
    } = outcome;
    const address = page.data.playground ? onSite(page.data.playground, page.data) : "";
    const brief = rows.map(({ variant, run, ending, epoch, test_loss }) => ({
      variant,
      run,
      ending,
      epoch,
      test_loss,
    }));
    await call("table", request.data, { request, rows: brief, address }).then(
      (text) => download("sweep.csv", text),
      complain,
    );
  }

  const panel = {
    element,
    form,
    /** @param {Outcome} kept */
    restore: (kept) => outcome ?? show(kept),
    /** When it last ran to the end, or 0. */
    finished: () => (outcome?.summary?.pin ? outcome.finished : 0),
    pin() {
      const { summary, rows } = /** @type {Outcome} */ (outcome);
      const pictures = summary.pin.variants.map(
        (/** @type {any} */ { best }, /** @type {number} */ variant) => {
          const row = rows.find((row) => row.variant === variant && row.run === best?.number);
          return row ? pictureCanvas(row, LIGHT).toDataURL() : "";
        },
      );
      return { ...summary.pin, pictures };
    },
  };
  return panel;
}
