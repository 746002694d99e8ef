// The question block.

import { h, uniqueId } from "../dom.js";
import { checking, labelOf } from "./checking.js";
import { INPUTS } from "./question/inputs.js";
import { pinBoard } from "./question/pins.js";

/**
 * @param {HTMLElement} element
 * @param {any} spec
 * @param {import("../page.js").Page} page
 */
export function mount(element, spec, page) {
  const prompt = element.querySelector(".nn-prompt");
  if (prompt) prompt.id = uniqueId();
  const input = INPUTS[spec.type](element, spec, prompt?.id);
  const load = () => {
    input.write(work.read().answer);
    pins?.show();
    marking.show();
  };
  const fits = (/** @type {any} */ { answer, pins }) =>
    (answer === undefined || input.fits(answer)) &&
    (pins === undefined || (spec.evidence && Array.isArray(pins)));
  const work = page.store.open(spec, labelOf(element, spec), { fits, onChange: load });
  const marking = checking(element, spec, page, work);
  const pins = spec.evidence
    ? pinBoard(
        spec,
        page,
        () => work.read().pins ?? [],
        (pins) => marking.edit({ pins }),
      )
    : undefined;
  marking.check.classList.add("nn-primary");

  input.element.addEventListener("input", () => marking.edit({ answer: input.read() }));
  input.element.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target instanceof HTMLInputElement && spec.automatic) marking.check.click();
  });
  element.append(
    input.element,
    pins?.element ?? "",
    h("div", { class: "nn-row nn-actions nn-ui" }, marking.check, marking.hint),
    ...marking.below,
  );
  load();
  return { work };
}
