// The arithmetic for one point, neuron by neuron.

import { fill, h, iconButton } from "../../dom.js";

const REFRESH_MS = 300;

/** @param {import("../playground.js").Parts} parts */
export function probePanel({ driver, redraw }) {
  const coordinates = [0, 1].map(() => h("input", { type: "text", onchange: ask }));
  const names = [h("span"), h("span")];
  const table = h("div", { class: "nn-sums", tabindex: 0, role: "group", "aria-label": "Each neuron's sum" });
  const element = h(
    "div",
    { class: "nn-probe", hidden: true },
    h(
      "div",
      { class: "nn-heading" },
      h("b", {}, "One point"),
      coordinates.map((input, i) => h("label", {}, names[i], input)),
      iconButton("close", "Close", () => show(undefined)),
    ),
    table,
  );
  const probe = { element, choose, draw, place: /** @type {number[] | undefined} */ (undefined) };
  let open = false;
  const stale = driver.whenChanged(REFRESH_MS);

  /** @param {number[]} place */
  function choose(place) {
    open = true;
    place.forEach((value, i) => {
      const { label, low, high } = driver.scene.axes[i];
      names[i].textContent = `${label} = `;
      coordinates[i].value = value.toFixed(Math.max(0, 2 - Math.floor(Math.log10(high - low))));
    });
    ask();
  }

  function ask() {
    driver.send({
      action: "probe",
      args: { place: coordinates.map((input) => input.value) },
      key: "probe",
      done: (reply) => open && show(reply),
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
