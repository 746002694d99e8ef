// The arithmetic for one point, neuron by neuron.

import { button, fill, h, iconButton } from "../../dom.js";

const REFRESH_MS = 300;

/** @param {import("../playground.js").Parts} parts */
export function probePanel({ driver, redraw }) {
  const coordinates = [0, 1].map(() => h("input", { type: "text", onchange: () => ask() }));
  const names = [h("span"), h("span")];
  const table = h("div", { class: "nn-sums", tabindex: 0, role: "group", "aria-label": "Each neuron's sum" });
  // After the answer to a place that has just been typed.
  const paint = button("Paint here", () => ask(() => probe.place && asker?.paintAt?.(probe.place)));
  const element = h(
    "div",
    {
      class: "nn-probe",
      hidden: true,
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close(),
    },
    h(
      "div",
      { class: "nn-heading" },
      h("b", {}, "One point"),
      coordinates.map((input, i) => h("label", {}, names[i], input)),
      paint,
      iconButton("close", "Close", close),
    ),
    table,
  );
  const probe = { element, choose, draw, place: /** @type {number[] | undefined} */ (undefined) };
  let open = false;
  const stale = driver.whenChanged(REFRESH_MS);

  /** @type {{from: HTMLElement, byKeyboard: boolean, paintAt?: (place: number[]) => void} | undefined} */
  let asker;

  /**
   * @param {number[]} place
   * @param {typeof asker} who
   */
  function choose(place, who) {
    [open, asker] = [true, who];
    paint.hidden = !who?.paintAt;
    place.forEach((value, i) => {
      const { label, low, high } = driver.scene.axes[i];
      names[i].textContent = `${label} = `;
      coordinates[i].value = value.toFixed(Math.max(0, 2 - Math.floor(Math.log10(high - low))));
    });
    ask(() => who?.byKeyboard && coordinates[0].focus());
  }

  function close() {
    show(undefined);
    asker?.from.focus({ preventScroll: true });
  }

  /** @param {() => unknown} [then] */
  function ask(then) {
    driver.send({
      action: "probe",
      args: { place: coordinates.map((input) => input.value) },
      key: then ? undefined : "probe",
      done(reply) {
        if (!open) return;
        show(reply);
        then?.();
      },
    });
  }

  /** @param {any} reply */
  function show(reply) {
    const opening = element.hidden;
    probe.place = reply?.place;
    element.hidden = !(open = !!reply);
    fill(table, reply?.layers.map(layerRows));
    if (opening) element.scrollIntoView({ block: "nearest" });
    redraw();
  }

  function draw() {
    if (probe.place && stale()) ask();
  }

  return probe;
}

/** @param {{title: string, neurons: {name: string, sum?: string, activation?: string, output: string}[]}} layer */
function layerRows({ title, neurons }) {
  const lines = neurons.map(({ name, sum, activation, output }) =>
    sum
      ? h("p", {}, h("i", {}, name), ` z = ${sum}`, h("span", {}, ` → ${activation} = `, h("b", {}, output)))
      : h("span", {}, `${name} = `, h("b", {}, output), " "),
  );
  return h("div", {}, h("span", { class: "nn-aside" }, title), h("div", {}, lines));
}
