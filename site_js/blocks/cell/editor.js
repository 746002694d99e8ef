// The code editor.

import * as cm from "../../vendor/editor.js";
import { cursorBelowBars, letTabThrough } from "./keyboard.js";

/** Gives each line its depth, so that cell.css can wrap it further in than it starts. */
const lineDepths = cm.EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, i) => doc.line(i + 1));
  const marks = lines.map(({ from, text }) => {
    const style = `--depth: ${Math.max(0, text.search(/[^ ]/))}ch`;
    return cm.Decoration.line({ attributes: { style } }).range(from);
  });
  return cm.Decoration.set(marks);
});

/**
 * @param {object} options
 * @param {string} options.code
 * @param {string} options.label
 * @param {string} options.helpId The element that says which keys to use.
 * @param {boolean} options.readonly
 * @param {(code: string) => void} options.onEdit
 * @param {() => void} options.onRun
 * @param {(path: string[]) => Promise<string[]>} options.complete
 */
export function codeEditor({ code, label, helpId, readonly, onEdit, onRun, complete }) {
  let quiet = false;
  const run = () => {
    onRun();
    return true;
  };

  /** @param {import("@codemirror/autocomplete").CompletionContext} context */
  async function fromPython(context) {
    const typed = context.matchBefore(/[A-Za-z_][\w.]*/);
    const inProse = /#|^[^"']*["'][^"']*$/.test(context.matchBefore(/.*/)?.text ?? "");
    if (!typed || inProse) return null;
    const path = typed.text.split(".");
    const from = context.pos - (path.pop() ?? "").length;
    const options = (await complete(path)).map((name) => ({ label: name, type: "variable" }));
    return { from, options, validFor: /^\w*$/ };
  }

  const view = new cm.EditorView({
    doc: code,
    extensions: [
      cm.keymap.of([
        { key: "Shift-Enter", run },
        { key: "Mod-Enter", run },
        // Enter always makes a new line, as in Jupyter. Tab takes a completion.
        { key: "Tab", run: cm.acceptCompletion },
        ...cm.completionKeymap.filter((binding) => binding.key !== "Enter"),
        ...cm.closeBracketsKeymap,
        ...cm.defaultKeymap,
        ...cm.historyKeymap,
        ...(readonly ? [] : [cm.indentWithTab]),
      ]),
      cm.python(),
      cm.pythonLanguage.data.of({ autocomplete: fromPython }),
      cm.autocompletion({ defaultKeymap: false, icons: false }),
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.lineNumbers(),
      cm.EditorView.lineWrapping,
      lineDepths,
      cursorBelowBars,
      cm.history(),
      cm.indentUnit.of("    "),
      cm.indentOnInput(),
      cm.bracketMatching(),
      cm.closeBrackets(),
      cm.EditorState.readOnly.of(readonly),
      cm.EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": helpId, tabindex: "0" }),
      cm.EditorView.updateListener.of(
        (update) => update.docChanged && !quiet && onEdit(update.state.doc.toString()),
      ),
    ],
  });

  letTabThrough(view);

  const read = () => view.state.doc.toString();
  return {
    element: view.dom,
    read,
    /** @param {string} next Shown without counting as an edit. It can be undone. */
    write(next) {
      if (next === read()) return;
      quiet = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: next } });
      quiet = false;
    },
  };
}
