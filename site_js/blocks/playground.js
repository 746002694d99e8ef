// The playground block: puts its panels together, and draws them when something changes.

import { h, setText } from "../dom.js";
import { LIGHT, onRestyle, printing } from "../draw/canvas.js";
import { followAddress } from "./playground/address.js";
import { confusionPanel } from "./playground/confusion.js";
import { dataPanel } from "./playground/data.js";
import { diagram } from "./playground/diagram.js";
import { Driver } from "./playground/driver.js";
import { Fields } from "./playground/fields.js";
import { formulaPanel } from "./playground/formula.js";
import { fullScreenButton } from "./playground/full-screen.js";
import { helpPanel } from "./playground/help.js";
import { historyPanel } from "./playground/history.js";
import { outputPanel, stillOf } from "./playground/output.js";
import { ownDataPanel } from "./playground/own-data.js";
import { probePanel } from "./playground/probe.js";
import { repeatPanel } from "./playground/repeat.js";
import { keepSaved } from "./playground/saving.js";
import { sharePanel } from "./playground/share.js";
import { tablesPanel } from "./playground/tables.js";
import { toolbar } from "./playground/toolbar.js";

/**
 * @typedef {object} Parts What every panel is given.
 * @property {any} spec The block's options.
 * @property {any} controls Python's description of each setting.
 * @property {Driver} driver
 * @property {Fields} fields
 * @property {(name: string, value: unknown) => void} change
 * @property {(feature: any) => void} preview Fills the large picture from a feature.
 * @property {() => void} redraw
 * @property {AbortSignal} signal
 * @property {import("../page.js").Page} page
 */
/** @typedef {{element: HTMLElement, arrange?: () => void, draw?: () => void}} Panel `arrange` follows a new scene or size. */

/**
 * @param {HTMLElement} element
 * @param {any} spec
 * @param {import("../page.js").Page} page
 */
export function mount(element, spec, page) {
  const { python, signal, data } = page;
  const driver = new Driver(spec.id, page, spec.first);
  /** @type {Parts["change"]} */
  const change = (name, value) => driver.send({ action: "change", args: { name, value }, key: name });
  const fields = new Fields(data.controls, spec.locked, change);
  /** @type {any} */
  let previewed;
  const preview = (/** @type {any} */ feature) => {
    previewed = feature;
    redraw();
  };
  const parts = { spec, controls: data.controls, driver, fields, change, preview, redraw, signal, page };

  const probe = probePanel(parts);
  const own = ownDataPanel(parts, element);
  const left = dataPanel(parts, own.opener);
  const repeat = repeatPanel(parts);
  const [top, middle, chart, formula, confusion] = [
    toolbar,
    diagram,
    historyPanel,
    formulaPanel,
    confusionPanel,
  ].map((make) => make(parts));
  const share = sharePanel(parts);
  const tables = tablesPanel(parts);
  const help = helpPanel(parts);
  const fullScreen = fullScreenButton(element, () => restyle());
  const footer = h(
    "div",
    { class: "nn-row nn-footer" },
    repeat.opener,
    help.opener,
    tables.opener,
    fullScreen,
    share.opener,
  );
  const right = outputPanel(parts, probe, () => previewed);
  /** @type {Panel[]} */
  const panels = [top, left, middle, formula, right, chart, confusion, probe, tables, help];
  const problem = h("div", { class: "nn-problem" });
  const message = right.element.appendChild(h("div", { class: "nn-message", role: "status" }));
  const card = h(
    "div",
    { class: "nn-card nn-ui" },
    top.element,
    h("div", { role: "alert" }, problem),
    own.element,
    h(
      "div",
      { class: "nn-panels" },
      left.element,
      middle.element,
      formula.element,
      right.element,
      chart.element,
      probe.element,
    ),
    confusion.element,
    footer,
    share.element,
    help.element,
    tables.element,
    repeat.element,
  );
  element.append(card);

  /** @type {unknown} */
  let arranged;
  let scheduled = false;
  let near = false;

  function draw() {
    scheduled = false;
    if (arranged !== driver.scene) {
      arranged = driver.scene;
      fields.update(driver.scene);
      for (const panel of panels) panel.arrange?.();
    }
    for (const panel of panels) panel.draw?.();
    card.ariaBusy = String(driver.outOfDate);
    const waiting =
      driver.playing && python.state !== "ready" && "Training will start when Python has loaded.";
    setText(message, waiting || driver.note || driver.frame.advice);
    setText(problem, driver.problem);
  }

  function redraw() {
    if (scheduled || !near) return;
    scheduled = true;
    requestAnimationFrame(draw);
  }

  driver.addEventListener("change", redraw);
  const restyle = () => {
    arranged = undefined;
    if (printing === element.classList.contains("nn-printing")) return redraw();
    element.classList.toggle("nn-printing", printing);
    draw(); // paper does not wait for a frame, and has every playground on it
  };
  onRestyle(element.insertBefore(h("div"), card), restyle, signal); // an empty strip, so only width counts
  const watcher = new IntersectionObserver(
    (entries) => {
      near = entries[entries.length - 1].isIntersecting;
      driver.setOnScreen(near);
      redraw();
    },
    { rootMargin: "100px" },
  );
  watcher.observe(card);
  signal.addEventListener("abort", () => {
    watcher.disconnect();
    driver.setOnScreen(false);
  });

  if (spec.address) followAddress(driver, page);
  else if (data.worksheet) keepSaved(parts, footer, page);
  if (spec.autoplay && !matchMedia("(prefers-reduced-motion)").matches) driver.setPlaying(true);
  draw();
  return {
    driver,
    /** The sweep panels that have repeated this playground. */
    sweeps: new Set(),
    async pin() {
      const { pin, picture } = await driver.ask("pin");
      const still = stillOf(driver.scene, picture, { width: 264, colours: LIGHT, scale: 1 });
      return { ...pin, pictures: [still.cropped(112).toDataURL("image/jpeg", 0.8)] };
    },
    /**
     * Show a pinned run, or replay one from a sweep up to an epoch.
     * @param {{settings: object, data: any, run?: object}} run
     * @param {number} [replayTo]
     */
    async open(run, replayTo) {
      card.scrollIntoView({ block: "start" });
      await driver.ask("open_run", run, { tables: run.data.use === "table" });
      if (replayTo) driver.trainTo(replayTo);
    },
  };
}
