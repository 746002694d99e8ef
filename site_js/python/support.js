// What Python needs to know of the browser. See docs/manual/browsers.md.

/** Tells a browser that cannot run Python so, before anything is downloaded. */
export function checkBrowser() {
  if (typeof WebAssembly !== "object") {
    throw new Error("Python needs WebAssembly, which this browser lacks or has switched off.");
  }
}

/**
 * Pyodide's use of WebAssembly GC crashed iOS 18, and its reports name no release with the fix. Every
 * browser on an iPhone or iPad is WebKit, and an iPad calls itself a Mac.
 */
export function hasBrokenWasmGc() {
  return /^(iP|Mac)/.test(navigator.platform) && navigator.maxTouchPoints > 1;
}
