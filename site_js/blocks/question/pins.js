// Runs and sweeps that are pinned to a question as evidence.

import { button, fill, h, messageOf } from "../../dom.js";

const MOST_PINS = 12;

/**
 * A pin's picture for one of its rows. Pins may come from a file, so only a picture's own bytes are shown.
 * @param {any} pin
 * @param {number} row
 */
export function pinPicture(pin, row) {
  const src = pin.pictures?.[row];
  return (
    /^data:image\/(png|jpeg);base64,/.test(src) &&
    h("img", { src, class: "nn-thumbnail", alt: "The network's output" })
  );
}

/**
 * Pins side by side: a row for each run, and for each variant of a sweep.
 * @param {any[]} pins
 * @param {(pin: any, row: number) => import("../../dom.js").Child[]} [actions]
 */
export function pinTable(pins, actions) {
  const rows = pins.flatMap((pin) =>
    (pin.rows ?? []).map((/** @type {any} */ cells, /** @type {number} */ row) => ({ pin, cells, row })),
  );
  const columns = [...new Set(rows.flatMap(({ cells }) => Object.keys(cells).filter((name) => cells[name])))];
  columns.sort((a, b) => Number(a === "Result") - Number(b === "Result"));
  const head = h(
    "tr",
    {},
    ["Output", ...columns].map((name) => h("th", { scope: "col" }, name)),
    actions && h("td"),
  );
  const body = rows.map(({ pin, cells, row }) =>
    h(
      "tr",
      {},
      h("td", {}, pinPicture(pin, row)),
      columns.map((name) => h("td", { "data-column": name }, String(cells[name] ?? ""))),
      actions && h("td", {}, actions(pin, row)),
    ),
  );
  const table = h("table", { class: "nn-table nn-pins" }, h("thead", {}, head), h("tbody", {}, body));
  return h(
    "div",
    { class: "nn-wide nn-pinned", tabindex: 0, role: "group", "aria-label": "Pinned evidence" },
    table,
  );
}

/**
 * @param {any} spec
 * @param {import("../../page.js").Page} page
 * @param {() => any[]} read
 * @param {(pins: any[]) => void} save
 */
export function pinBoard(spec, page, read, save) {
  const playground = () => page.blocks.get(spec.evidence);
  const note = h("span", { class: "nn-aside", role: "status" });
  const board = h("div");

  /** @param {() => Promise<unknown>} act */
  const attempt = (act) => () => {
    note.textContent = "";
    act().catch((error) => (note.textContent = messageOf(error)));
  };
  /** @param {any} pin */
  function add(pin) {
    const evidence = (/** @type {any} */ { run, variants, settings }) =>
      JSON.stringify([run, variants, settings]);
    if (read().some((other) => evidence(other) === evidence(pin))) throw new Error("That is already pinned.");
    if (read().length >= MOST_PINS) throw new Error(`A question holds ${MOST_PINS} pins. Remove one first.`);
    save([...read(), pin]);
    show();
    note.textContent = "Pinned.";
  }
  const pinRun = button(
    "Pin the run",
    attempt(async () => add(await playground().pin())),
  );
  const pinSweep = attempt(async () => {
    const [latest] = [...playground().sweeps].sort((a, b) => b.finished() - a.finished());
    if (!latest?.finished()) throw new Error("Run a sweep to its end first.");
    add(latest.pin());
  });

  function show() {
    const pins = read();
    /** @type {Parameters<typeof pinTable>[1]} */
    const actions = (pin, row) => {
      const { settings, run } = (pin.variants ? pin.variants[row].best : pin) ?? {};
      const remove = () => {
        save(pins.filter((other) => other !== pin));
        show();
        note.textContent = "Removed.";
        pinRun.focus();
      };
      const open = attempt(() => {
        const block = /** @type {HTMLElement} */ (document.getElementById(`nn-${spec.evidence}`));
        Object.assign(block, { tabIndex: -1 }).focus({ preventScroll: true });
        return playground().open({ settings, run, data: pin.data });
      });
      const quiet = { class: "nn-button nn-quiet" };
      return [run && button("Open", open, quiet), row === 0 && button("Remove", remove, quiet)];
    };
    fill(board, pins.length > 0 && pinTable(pins, actions));
  }

  const buttons = h(
    "div",
    { class: "nn-row" },
    pinRun,
    button("Pin the sweep", pinSweep),
    h("a", { href: `#nn-${spec.evidence}` }, "Go to the playground"),
    note,
  );
  return { element: h("div", { class: "nn-evidence nn-ui" }, buttons, board), show };
}
