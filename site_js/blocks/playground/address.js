// Keeps the page's address and a playground's settings in step.

import { pagePrefix } from "../../work/keys.js";
import { shelve, unshelve } from "../../work/shelf.js";

const SETTLE_MS = 150; // browsers refuse a burst of changes to the address
const NOT_KEPT = "This browser's storage is full or blocked, so your data will be gone after a reload.";

/**
 * @param {import("./driver.js").Driver} driver
 * @param {import("../../page.js").Page} page
 */
export async function followAddress(driver, { root, signal, data }) {
  // A link cannot hold a reader's own data, so that is kept in the browser.
  const ownKey = `${pagePrefix(data)}own data`;
  let asked = "";
  const open = () => {
    asked = location.hash;
    if (asked.includes("=")) driver.send({ action: "open_link", args: { url: asked }, key: "link" });
  };
  let written = "";
  let writtenAt = -Infinity;
  let timer = 0;
  const write = () => {
    if (signal.aborted || driver.outOfDate) return;
    writtenAt = performance.now();
    history.replaceState(history.state, "", (written = driver.scene.link));
    root.classList.toggle("nn-no-text", driver.scene.hidden.includes("text"));
  };

  let scene = driver.scene;
  driver.addEventListener("progress", () => {
    if (scene === driver.scene && written) return;
    scene = driver.scene;
    if (scene.data.use) shelve(ownKey, scene.data).catch(() => (driver.problem = NOT_KEPT));
    clearTimeout(timer);
    if (performance.now() > writtenAt + SETTLE_MS) write();
    else timer = setTimeout(write, SETTLE_MS);
  });
  addEventListener("hashchange", open, { signal });
  open();
  const kept = await unshelve(ownKey);
  if (!kept) return;
  const inUse = asked.includes("ownData=true");
  driver.send({
    action: "recall",
    args: { own: kept, in_use: inUse },
    tables: inUse && kept.use === "table",
  });
}
