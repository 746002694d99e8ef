// Saves a worksheet's playground as it changes, and brings it back.

import { button } from "../../dom.js";

const WHILE_PLAYING_MS = 500;

/**
 * @param {import("../playground.js").Parts} parts
 * @param {HTMLElement} footer
 * @param {import("../../page.js").Page} page
 */
export function keepSaved({ driver, spec }, footer, { store, signal }) {
  const original = driver.saved;
  const origin = JSON.stringify([original.settings, original.run.parameters]);
  const restore = button("", () => {
    const { origin: before, data } = work.read();
    if (before !== origin || data?.painted) store.setAside(spec.id, "The playground was set up afresh.");
    work.save({ settings: undefined, view: undefined, data: undefined, run: undefined, origin: undefined });
    load();
  });
  restore.classList.add("nn-quiet");
  footer.append(restore);

  function label() {
    const saved = work.read();
    restore.hidden = !saved.run;
    restore.textContent =
      saved.origin === origin ? "Back to the first set-up" : "Use this playground's new set-up";
  }

  function load() {
    const { settings, view, data, run } = work.read();
    // Which controls show is the author's to say, so it is never stored.
    if (run || !restore.hidden) driver.adopt(run ? { ...original, settings, view, data, run } : original);
    label();
  }

  let savedAt = 0;
  let behind = false;
  function save() {
    if (!behind || driver.outOfDate) return;
    const { settings, view, data, run } = driver.saved;
    work.save({ settings, view, data, run, origin: work.read().origin ?? origin });
    [savedAt, behind] = [performance.now(), false];
    label();
  }

  const work = store.open(spec, `Playground "${spec.id}"`, { onChange: load });
  restore.hidden = true;
  load();
  driver.addEventListener("progress", () => (behind = true));
  driver.addEventListener(
    "change",
    () => (!driver.playing || performance.now() > savedAt + WHILE_PLAYING_MS) && save(),
  );
  driver.addEventListener("unusable", () => store.setAside(spec.id, "It could not be opened."));
  addEventListener("pagehide", save, { signal });
  signal.addEventListener("abort", save);
}
