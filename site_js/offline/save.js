// The Save offline button. The file is described in docs/manual/formats.md.

import { button, download, h } from "../dom.js";
import { hasHash } from "../python/files.js";
import { base64Of } from "../wire.js";
import { WORK_ID, savedFile } from "./file.js";
import { gatherWork } from "./work.js";

/** @typedef {{path: string, gzip: boolean, sha256: string | null}} Gap See nn_labs/assets/saved_file.py. */

/**
 * @param {import("../page.js").Page} page
 * @param {import("../work/outcome.js").Outcome} outcome
 */
export function saveButton(page, outcome) {
  let saving = false;
  async function save() {
    if (saving) return;
    saving = true;
    outcome.say("Saving…");
    await outcome.of(async () => {
      const [file, { name }] = [await wholeFile(page), page.data.offline];
      download(name, file);
      const size = `${(file.size / 1e6).toFixed(1)}\u00a0MB`;
      return [
        "Downloaded ",
        h("b", {}, name),
        ` (${size}). It opens with no network, and has your work so far.`,
      ];
    });
    saving = false;
  }
  return button("Save offline", save, { title: "One file with this page, Python and your work" });
}

/** @param {import("../page.js").Page} page */
async function wholeFile(page) {
  const root = new URL(`${page.data.root}/`, location.href);
  const html = savedFile?.untouched ?? (await assemble(page.data.offline.recipe, root));
  const work = await gatherWork(page, savedFile ? savedFile.work.site : root.href);
  const place = /** @type {Element} */ (html.querySelector(`#${WORK_ID}`));
  place.textContent = JSON.stringify(work).replaceAll("<", "\\u003c");
  return new Blob(["<!doctype html>\n", html.outerHTML], { type: "text/html" });
}

/**
 * @param {string} recipePath
 * @param {URL} root
 */
async function assemble(recipePath, root) {
  /** @param {string} path */
  async function get(path) {
    const response = await fetch(new URL(path.split("/").map(encodeURIComponent).join("/"), root));
    // A network may put its login page in a file's place.
    if (!response.ok || response.headers.get("Content-Type")?.startsWith("text/html")) throw new Error(path);
    return response.blob();
  }
  /** @param {Gap} gap */
  async function filling({ path, gzip, sha256 }) {
    const file = await get(path);
    if (sha256 && !(await hasHash(new Uint8Array(await file.arrayBuffer()), sha256))) throw new Error(path);
    if (!gzip) return base64Of(file);
    return base64Of(await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob());
  }
  try {
    /** @type {(string | Gap)[]} */
    const recipe = JSON.parse(await (await get(recipePath)).text());
    const parts = await Promise.all(recipe.map((part) => (typeof part === "string" ? part : filling(part))));
    return new DOMParser().parseFromString(parts.join(""), "text/html").documentElement;
  } catch (cause) {
    throw new Error(
      "Part of this page could not be downloaded, so nothing was saved. Check your connection.",
      {
        cause,
      },
    );
  }
}
