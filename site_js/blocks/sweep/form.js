// What to vary, how many runs, and the goal.

import { h, labelled } from "../../dom.js";

const LIMITS = { runs: "Runs of each", until: "Goal: test loss below", max_epochs: "Most epochs" };

/**
 * @param {any} described See `form.describe`.
 * @param {() => void} onEdit
 */
export function sweepForm(described, onEdit) {
  const varied = [
    ["Vary", "Values"],
    ["And vary", "Its values"],
  ].map(([label, valuesLabel]) => {
    const options = Object.entries(described.vary).map(([value, entry]) =>
      h("option", { value }, entry.label),
    );
    const values = h("input", { type: "text", oninput: onEdit });
    const onchange = () => {
      values.value = described.vary[setting.value]?.example ?? "";
      tidy();
      onEdit();
    };
    const setting = h("select", { onchange }, h("option", { value: "" }, "Nothing"), options);
    return {
      setting,
      values,
      element: h("div", { class: "nn-varied" }, labelled(label, setting), labelled(valuesLabel, values)),
    };
  });
  const limits = Object.entries(LIMITS).map(([name, label]) => {
    const input = h("input", { type: "text", inputmode: "decimal", oninput: onEdit });
    return { name, input, element: labelled(label, input) };
  });
  const tidy = () => varied.forEach(({ setting, values }) => (values.disabled = !setting.value));

  return {
    varied: varied.map(({ element }) => element),
    limits: limits.map(({ element }) => element),
    read: () => ({
      vary: varied.map(({ setting, values }) => [setting.value, values.value]),
      ...Object.fromEntries(limits.map(({ name, input }) => [name, input.value])),
    }),
    /** @param {any} typed */
    write(typed) {
      varied.forEach(({ setting, values }, i) => ([setting.value, values.value] = typed.vary[i]));
      for (const { name, input } of limits) input.value = typed[name];
      tidy();
    },
  };
}
