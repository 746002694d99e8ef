// Keeps the page's address and a playground's settings in step.

const SETTLE_MS = 150; // browsers refuse a burst of changes to the address

/**
 * @param {import("./driver.js").Driver} driver
 * @param {import("../../page.js").Page} page
 */
export function followAddress(driver, { root, signal }) {
  const open = () => {
    if (location.hash.includes("="))
      driver.send({ action: "open_link", args: { url: location.hash }, key: "link" });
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
    clearTimeout(timer);
    if (performance.now() > writtenAt + SETTLE_MS) write();
    else timer = setTimeout(write, SETTLE_MS);
  });
  addEventListener("hashchange", open, { signal });
  open();
}
