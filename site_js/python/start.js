// Gives a page its Python. A page that needs it runs this from its head, so Python starts before the theme does.

import { Python } from "./client.js";
import { Download } from "./files.js";

/** @type {Download | undefined} Outlives a page under instant navigation. */
let download;
/** @type {Python | undefined} */
let startedEarly;

/** @param {{boot: import("./files.js").Listed[], root: string}} site */
export function pagePython({ boot, root }) {
  download ??= new Download(boot, new URL(`${root}/`, location.href));
  const python = startedEarly ?? new Python(download);
  startedEarly = undefined;
  return python;
}

const site = document.querySelector("meta[name=nn-python]")?.getAttribute("content");
if (site && !("nnTooOld" in document.documentElement.dataset)) {
  startedEarly = pagePython(JSON.parse(site));
  startedEarly.start();
}
