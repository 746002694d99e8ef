// Starts a saved file: makes the modules inside it importable, then runs them as the hosted page would.
// It is the file's last script, written into it by nn_labs/assets/saved_file.py.

(async () => {
  // The browser's own "Save page as" keeps blocks that have already been drawn, and they cannot start twice.
  if (document.querySelector(".nn-status") || "nnTooOld" in document.documentElement.dataset) return;
  const folder = document.currentScript?.dataset.folder ?? "";
  const elements = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("script[data-nn-file]")]);
  const files = new Map(elements.map((element) => [element.dataset.nnFile ?? "", element]));

  /** @param {string} path */
  async function open(path) {
    const element = files.get(path);
    const binary = atob(element?.textContent ?? "");
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    const { body } = new Response(bytes);
    const contents = element?.hasAttribute("data-gzip")
      ? body?.pipeThrough(new DecompressionStream("gzip"))
      : body;
    return new Response(contents, {
      headers: path.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {},
    });
  }

  /** @type {Record<string, string>} */
  const sources = {};

  /**
   * A blob has no folder, so each relative import is changed to a name in the import map.
   * @param {string} name
   */
  async function module(name) {
    sources[name] = await (await open(folder + name)).text();
    const text = sources[name].replace(
      /(\bfrom |\bimport[ (])"(\.\.?\/[^"]+)"/g,
      (_, keyword, path) => `${keyword}"nn-labs${new URL(path, `file:///${name}`).pathname}"`,
    );
    return [`nn-labs/${name}`, URL.createObjectURL(new Blob([text], { type: "text/javascript" }))];
  }

  const untouched = document.documentElement.cloneNode(true);
  const work = JSON.parse(document.getElementById("nn-labs-saved-work")?.textContent ?? "");
  Object.assign(window, { nnSavedFile: { untouched, work, open, sources } });

  const names = [...files.keys()].flatMap((path) =>
    path.startsWith(folder) ? path.slice(folder.length) : [],
  );
  const map = Object.assign(document.createElement("script"), { type: "importmap" });
  map.text = JSON.stringify({ imports: Object.fromEntries(await Promise.all(names.map(module))) });
  document.head.append(map);
  for (const name of ["python/start.js", "main.js"]) await import(`nn-labs/${name}`);
  for (const script of document.scripts)
    if (script.type === "nn-module") import(script.src).catch(reportError);
})().catch((error) => {
  document.documentElement.dataset.nnCopy = "";
  console.error(error);
});
