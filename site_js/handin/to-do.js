// What a student has still to answer, check or put right.

import { fill, h } from "../dom.js";
import { verdictOn } from "../work/progress.js";
import { isAnswered } from "./format.js";

/**
 * @param {any[]} tasks
 * @param {import("../work/store.js").Store} store
 */
export function stillToDo(tasks, store) {
  const element = h("div", { class: "nn-to-do" });
  const wanted = tasks.filter((task) => task.kind !== "cell" || task.marks || task.automatic);
  /** @param {any} task */
  function standing(task) {
    const work = store.entry(task.id)?.work;
    const state = verdictOn(task, work)?.state;
    if (state === "right" || state === "tutor") return "";
    if (state === "wrong" || state === "partly") return "Not right yet";
    if (task.readonly) return "Not checked";
    if (state === "blank" || !isAnswered(work)) return "Not answered";
    return task.automatic ? "Not checked" : "";
  }
  let shown = "-";
  function update() {
    const standings = wanted.map(standing);
    if (shown === (shown = standings.join())) return;
    const lines = ["Not answered", "Not checked", "Not right yet"].map((name) => {
      const links = wanted
        .filter((_, i) => standings[i] === name)
        .flatMap((task) => [", ", h("a", { href: `#nn-${task.id}` }, task.title)]);
      return links.length > 0 && h("p", {}, h("b", {}, `${name}: `), links.slice(1));
    });
    fill(element, lines.some(Boolean) ? lines : h("p", {}, "✓ Everything is answered."));
  }
  store.addEventListener("change", update);
  update();
  return element;
}
