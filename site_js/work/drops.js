// Files that are dropped on a page, or chosen.

import { h } from "../dom.js";

/**
 * Whether a file is a hand-in, a copy or a saved page, which restore work. Any other is data.
 * @param {File} file
 */
export function isWork(file) {
  return /\.(html?|json)$/i.test(file.name);
}

/**
 * Hears of files dropped anywhere on the page, before an editor can paste them in or the browser open them.
 * @param {(transfer: DataTransfer, event: DragEvent) => void} take
 * @param {AbortSignal} signal
 */
export function onDroppedFiles(take, signal) {
  /** @param {DragEvent} event */
  function hear(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") take(event.dataTransfer, event);
  }
  for (const type of /** @type {const} */ (["dragover", "drop"]))
    addEventListener(type, hear, { signal, capture: true });
}

/**
 * A hidden input, to be opened by a button.
 * @param {(files: File[]) => void} take
 * @param {Record<string, unknown>} properties
 */
export function filePicker(take, properties) {
  const picker = h("input", { type: "file", hidden: true, ...properties });
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    picker.value = ""; // so that the same file can be chosen again
    if (files.length) take(files);
  });
  return picker;
}
