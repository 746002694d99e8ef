// The cell block: an editor, its buttons, and what the code gave.

import { button, download, h, setText, uniqueId } from "../dom.js";
import { shelve, unshelve } from "../work/shelf.js";
import { codeEditor } from "./cell/editor.js";
import { CellOutput } from "./cell/output.js";
import { checking, labelOf } from "./checking.js";

/**
 * @param {HTMLElement} element
 * @param {any} spec
 * @param {import("../page.js").Page} page
 */
export function mount(element, spec, page) {
  const { runner, store } = page;
  const fits = (/** @type {any} */ { code = "" }) => typeof code === "string";
  const work = store.open(spec, labelOf(element, spec), { fits, onChange: load });
  const marking = checking(element, spec, page, work);
  const output = new CellOutput();
  const outputKey = `${store.prefix}${spec.id}/output`;
  let state = "idle";
  /** @type {string | undefined} The code that the output came from. */
  let ranCode;

  /** Only code that differs from its starter is stored, so an untouched cell follows the author's. */
  const currentCode = () => work.read().code ?? spec.starter;
  /** @param {string} code */
  function setCode(code, starter = work.read().starter ?? spec.starter) {
    marking.keepAdvice();
    marking.edit(code === spec.starter ? { code: undefined, starter: undefined } : { code, starter });
    load();
  }
  function reset() {
    store.setAside(spec.id, "The cell was reset.");
    setCode(spec.starter);
    marking.dropAdvice();
    run.focus(); // the button that was pressed has gone
  }

  const start = () => state === "idle" && runner.run([spec.id]);
  const keys = h(
    "span",
    { class: "nn-aside nn-keys", id: uniqueId() },
    "Shift+Enter runs. Esc, then Tab, leaves.",
  );
  const editor = codeEditor({
    code: currentCode(),
    label: `Code of ${spec.title}`,
    helpId: keys.id,
    readonly: spec.readonly,
    onEdit: setCode,
    onRun: start,
    complete: (path) => runner.complete(path),
  });
  const run = button("Run", () => (state === "idle" ? start() : runner.stop()), {
    class: "nn-button nn-primary nn-run",
  });
  const resetButton = button("Reset", reset, {
    class: "nn-button nn-quiet",
    title: 'Back to the starter code. Yours is kept under "Earlier work".',
  });
  const save =
    spec.is_file &&
    button("Download", () => download(spec.title, editor.read().replace(/\n?$/, "\n")), {
      class: "nn-button nn-quiet",
      "aria-label": `Download ${spec.title}`,
    });
  const status = h("span", { class: "nn-aside" });
  const announcement = h("span", { class: "nn-unseen", "aria-live": "polite" });
  const offer = h(
    "div",
    { class: "nn-offer nn-ui" },
    h("p", {}, "The starter code has been corrected since you changed this cell. It is now:"),
    h("pre", { tabindex: 0 }, spec.starter),
    h(
      "div",
      { class: "nn-row" },
      button("Use the new starter", reset),
      button("Keep my code", () => {
        work.save({ starter: spec.starter });
        load();
        run.focus();
      }),
    ),
  );

  function load() {
    const { code, starter } = work.read();
    editor.write(currentCode());
    resetButton.hidden = code === undefined;
    offer.hidden = code === undefined || starter === spec.starter;
    marking.show();
    showState();
  }

  function showState() {
    const stale = output.items.length > 0 && ranCode !== editor.read();
    setText(run, state === "idle" ? "Run" : "Stop");
    if (state !== "idle") setText(announcement, "");
    status.textContent =
      { waiting: "Waiting for Python…", running: "Running…" }[state] ?? (stale ? "Changed since it ran" : "");
    output.element.classList.toggle("nn-stale", stale);
    element.dataset.run = state;
  }

  runner.add({
    spec,
    element,
    code: editor.read,
    setState(next) {
      state = next;
      showState();
    },
    announce: () => setText(announcement, `${spec.title}: ${output.summary()}`),
    receive(event) {
      if (event.started) ranCode = event.code;
      output.receive(event);
      if (event.finished && !output.items.length) output.show([{ notice: "Done. It printed nothing." }]);
      // Its own code never changes, so only a run can tell that its verdict is out of date.
      if (event.finished && spec.readonly && spec.automatic) marking.run();
      // Output can be made again, so a failure to keep it is not worth a warning.
      if ("finished" in event) shelve(outputKey, { code: ranCode, items: output.items }).catch(() => {});
    },
  });
  /** @param {{code: string, items: any[]}} kept */
  function showKept(kept) {
    ranCode = kept.code;
    const shown = output.show(kept.items);
    showState();
    return shown;
  }
  const restored = unshelve(outputKey).then((kept) => kept && ranCode === undefined && showKept(kept));

  /**
   * Output from a file, unless the code here is different or has output of its own.
   * @param {{code: string, items: any[]}} kept
   */
  function adoptOutput(kept) {
    if (kept.code !== editor.read() || ranCode === kept.code) return;
    showKept(kept);
    shelve(outputKey, kept).catch(() => {});
  }

  element.append(
    offer,
    editor.element,
    h(
      "div",
      { class: "nn-row nn-actions nn-ui" },
      run,
      marking.check,
      marking.hint,
      resetButton,
      save,
      status,
      announcement,
      keys,
    ),
    output.element,
    ...marking.below,
  );
  load();
  return { work, output, code: editor.read, ranCode: () => ranCode, adoptOutput, restored };
}
