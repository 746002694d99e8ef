// Every page loads this file. Only a page with blocks loads anything more.

/** A custom element, so that pages start and stop under Material's instant navigation too. */
class PageElement extends HTMLElement {
  #leaving = new AbortController();

  async connectedCallback() {
    if ("nnTooOld" in document.documentElement.dataset) return; // see nn_labs/assets/head.py
    this.#leaving = new AbortController();
    const { signal } = this.#leaving;
    const [data] = JSON.parse(this.previousElementSibling?.textContent ?? "");
    try {
      const { startPage } = await import("./page.js");
      if (!signal.aborted) await startPage(data, /** @type {HTMLElement} */ (this.parentElement), signal);
    } catch (error) {
      console.error(error);
      const message = Object.assign(document.createElement("p"), { className: "nn-banner", role: "alert" });
      const retry = Object.assign(document.createElement("button"), { className: "nn-button" });
      retry.append("Try again");
      retry.onclick = () => location.reload();
      message.append("Part of this page did not load. Check your connection. ", retry);
      this.parentElement?.prepend(message);
    }
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }
}

/** A Playground link with only its host changed lands on the home page. */
function forwardPlaygroundLink() {
  const playground = document.querySelector("a[data-nn-playground]");
  if (playground instanceof HTMLAnchorElement && /^#\w+=/.test(location.hash)) {
    location.replace(playground.href + location.hash);
  }
}

/** See service-worker.js. */
async function keepSiteOffline() {
  const meta = document.querySelector("meta[name=nn-service-worker]");
  if (!(meta instanceof HTMLMetaElement) || !location.protocol.startsWith("http")) return;
  const script = new URL(meta.content, location.href).href;
  if ("off" in meta.dataset) {
    // A built copy of the site may once have been served at the address of this preview.
    const earlier = await navigator.serviceWorker?.getRegistration(script);
    if (earlier?.active?.scriptURL === script) await earlier.unregister();
    return;
  }
  // The page's own download goes first, and the service worker then copies it from the browser's cache.
  const pause = () => new Promise((later) => setTimeout(later, 1000));
  // On a slow machine, the page may not have got as far as showing its status.
  while (document.querySelector("nn-page") && !document.querySelector(".nn-status:not([data-state=loading])"))
    await pause();
  await pause();
  await navigator.serviceWorker?.register(script);
}

forwardPlaygroundLink();
addEventListener("hashchange", forwardPlaygroundLink);
customElements.define("nn-page", PageElement);
keepSiteOffline().catch((error) => console.warn("This site will not work offline.", error));
