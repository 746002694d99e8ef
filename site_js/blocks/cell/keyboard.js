// Lets a keyboard pass through the editor, and keeps its cursor in sight.

import * as cm from "../../vendor/editor.js";

/** @typedef {import("@codemirror/view").EditorView} View */

const NOT_EDITING = ["Tab", "Shift", "Control", "Alt", "Meta", "CapsLock"];

/**
 * Tab indents only once the student has started to edit, so tabbing down the page never changes their code.
 * CodeMirror's own way out lasts two seconds, and misses an Escape that closes a list or ends a selection.
 * @param {View} view
 */
export function letTabThrough(view) {
  const on = view.dom.addEventListener.bind(view.dom);
  view.setTabFocusMode(true);
  on("focusout", () => document.hasFocus() && view.setTabFocusMode(true));
  view.contentDOM.addEventListener("mousedown", () => view.setTabFocusMode(false));
  on("keydown", ({ key }) => NOT_EDITING.includes(key) || view.setTabFocusMode(key === "Escape"), true);
}

/** CodeMirror scrolls its cursor to the window's edge, which is under the sticky bars. */
export const cursorBelowBars = cm.EditorView.updateListener.of(({ view, selectionSet, transactions }) => {
  if (!selectionSet || !transactions.some((transaction) => transaction.scrollIntoView)) return;
  requestAnimationFrame(() => {
    const cursor = view.hasFocus && view.coordsAtPos(view.state.selection.main.head);
    const covered = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
    if (cursor && cursor.top < covered) scrollBy(0, cursor.top - covered);
  });
});
