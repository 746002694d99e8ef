// Keeps one whole release of the site for use offline. Online, the server always has the last word.
// The build puts RELEASE before this text: see nn_labs/assets/offline.py.
/* global RELEASE */

/** @typedef {{sha256: string, ahead: boolean}} Listed One that is not kept `ahead` is kept on first use. */
/** @type {{immutable: string, files: Record<string, Listed>}} */
// @ts-expect-error: the build defines it
const { immutable, files } = RELEASE;
/** @type {any} */
const worker = self;

/** @type {string} */
const ROOT = worker.registration.scope;
/** Other courses may share the origin, so this is the only cache that we ever open. */
const CACHE = `nn-labs ${ROOT}`;
const LAST_RELEASE = `${ROOT}?last-release`;
const DOWNLOADS_AT_ONCE = 4;

/** @param {string} path */
const addressOf = (path) => ROOT + path.split("/").map(encodeURIComponent).join("/");

/**
 * With the hash in the key, a release that is being installed never disturbs the one in use.
 * @param {string} path
 */
const keyOf = (path) => addressOf(path) + (path.startsWith(immutable) ? "" : `?${files[path].sha256}`);

/**
 * Store a response only if it is this release's file, whole.
 * @param {string} path
 * @param {Response} response
 */
async function keep(path, response) {
  const bytes = await response.arrayBuffer();
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const hex = Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hex !== files[path].sha256) return false;
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "", "Cache-Control": "no-cache" };
  await (await caches.open(CACHE)).put(keyOf(path), new Response(bytes, { headers }));
  return true;
}

/** @param {string} key */
const kept = (key) => caches.match(key, { cacheName: CACHE }).catch(() => undefined);

/** @param {string} path */
async function download(path) {
  if (await kept(keyOf(path))) return;
  // The browser's own cache usually has Python already, from the page that started this worker.
  for (const cache of /** @type {const} */ (["force-cache", "reload"])) {
    if (await keep(path, await fetch(addressOf(path), { cache }))) return;
  }
  throw new Error(`${path} is not the file that this release lists.`);
}

/** If any file fails, the release before stays in use, and the next visit carries on from here. */
async function install() {
  const waiting = Object.keys(files).filter((path) => files[path].ahead);
  const downloadInTurn = async () => {
    for (let path; (path = waiting.shift());) await download(path);
  };
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, downloadInTurn));
  await worker.skipWaiting();
}

/** A page of the last release may still be open, and may yet ask for its scripts. Older files go. */
async function activate() {
  const cache = await caches.open(CACHE);
  const current = Object.keys(files).map((path) => new URL(keyOf(path)).href);
  const last = (await (await cache.match(LAST_RELEASE))?.json()) ?? [];
  const wanted = new Set([...current, ...last]);
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
  await cache.put(LAST_RELEASE, new Response(JSON.stringify(current)));
  await worker.clients.claim();
}

/**
 * @param {any} event
 * @param {string} path
 * @param {RequestCache} cache
 */
async function fetchAndKeep(event, path, cache) {
  const response = await fetch(event.request, { cache });
  if (response.status === 200 && files[path] && !(await kept(keyOf(path)))) {
    event.waitUntil(keep(path, response.clone()).catch(() => {})); // storage may be full
  }
  return response;
}

/**
 * @param {any} event
 * @param {string} path
 */
async function keptOrFetched(event, path) {
  const copy = event.request.cache !== "reload" && (await kept(addressOf(path)));
  return copy || fetchAndKeep(event, path, event.request.cache);
}

/**
 * @param {any} event
 * @param {string} path
 */
async function fetchedOrKept(event, path) {
  try {
    const response = await fetchAndKeep(event, path, "no-cache");
    if (response.status !== 200 || response.redirected) return response;
    // Or the browser would reuse it for as long as the host allows, without asking us.
    const headers = new Headers(response.headers);
    headers.set("Cache-Control", "no-cache");
    return new Response(response.body, { headers });
  } catch {
    return (await kept(keyOf(path))) ?? Response.error();
  }
}

/** @param {any} event */
function route(event) {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(ROOT)) return;
  const address = url.split(/[?#]/)[0];
  const path = decodeURIComponent(address.slice(ROOT.length)).replace(/(^|\/)$/, "$1index.html");
  // Anything that is not listed may belong to another site below ours, and is left alone.
  if (path.startsWith(immutable)) event.respondWith(keptOrFetched(event, path));
  else if (Object.hasOwn(files, path)) event.respondWith(fetchedOrKept(event, path));
  else if (files[`${path}/index.html`]) {
    event.respondWith(Response.redirect(`${address}/${url.slice(address.length)}`));
  }
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", route);
