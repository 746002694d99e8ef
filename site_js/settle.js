// Shows a worksheet once its blocks have taken their room, at the place where the reader wants to be.
// The browser looks for that place too early, while the blocks are still empty.

/**
 * A block that grows when its stored output is read back gives a promise of that, as `restored`.
 * @param {import("./page.js").Page} page
 */
export async function settle({ root, blocks, signal }) {
  await Promise.allSettled([...blocks.values()].map((block) => block?.restored));
  if (signal.aborted) return;
  if (!returnToPlace(root)) root.querySelector(":target")?.scrollIntoView();
  root.querySelector(".nn-bar")?.setAttribute("data-settled", ""); // see worksheet.css
  addEventListener("pagehide", () => notePlace(root), { signal });
}

const key = () => `nn-labs-place ${location.href}`;

/**
 * The headings and blocks. They have ids, which outlast edits to the page.
 * @param {HTMLElement} root
 */
const landmarks = (root) => [...root.querySelectorAll(":is(h1, h2, h3, .nn-block)[id]")];

/** @param {HTMLElement} root */
function notePlace(root) {
  const places = landmarks(root).map((element) => ({
    id: element.id,
    top: element.getBoundingClientRect().top,
  }));
  const [nearest] = places.sort((a, b) => Math.abs(a.top) - Math.abs(b.top));
  try {
    sessionStorage.setItem(key(), JSON.stringify(nearest));
  } catch {
    // Storage is blocked or full, and the page has said so.
  }
}

/**
 * After a reload, or Back.
 * @param {HTMLElement} root
 */
function returnToPlace(root) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    const { id, top } = JSON.parse(sessionStorage.getItem(key()) ?? "{}");
    sessionStorage.removeItem(key());
    const landmark = arrival.type !== "navigate" && landmarks(root).find((element) => element.id === id);
    if (landmark) scrollBy(0, landmark.getBoundingClientRect().top - top);
    return Boolean(landmark);
  } catch {
    return false;
  }
}
