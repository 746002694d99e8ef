// The sweep block.

import { h } from "../dom.js";
import { shelve, unshelve } from "../work/shelf.js";
import { sweepPanel } from "./sweep/panel.js";

/**
 * @param {HTMLElement} element
 * @param {any} spec
 * @param {import("../page.js").Page} page
 */
export function mount(element, spec, page) {
  const { store } = page;
  const key = store && `${store.prefix}${spec.id}/output`;
  const load = () => panel.form.write(work?.read().form ?? spec.form);
  const fits = (/** @type {any} */ { form }) =>
    !form || (form.vary?.length === 2 && form.vary.every(Array.isArray));
  const work = store?.open(spec, `Sweep "${spec.id}"`, { fits, onChange: load });
  /** @type {ReturnType<typeof sweepPanel>} */
  const panel = sweepPanel(page, () => page.blocks.get(spec.playground), {
    fixed: spec.fixed,
    onEdit: () => work?.save({ form: panel.form.read() }),
    // The same seeds give the same results again, so a failure to keep them is not worth a warning.
    onEnd: (outcome) => key && shelve(key, outcome).catch(() => {}),
  });
  const from = Object.keys(spec.fixed).length ? "Other settings come" : "Its settings come";
  element.classList.add("nn-card", "nn-task");
  element.prepend(h("div", { class: "nn-title nn-ui" }, h("b", {}, "Sweep"), `${from} from the playground.`));
  element.append(panel.element);
  load();
  return { restored: key && unshelve(key).then((kept) => kept && panel.restore(kept)) };
}
