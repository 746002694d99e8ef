// Starts Python from the files that the page hands over, then answers its requests one at a time.
// It has no imports or exports, because a saved file runs it from its text: see offline/relay.js.

/** Pyodide wants a zip of the standard library. Ours is a pack, so it gets an empty one. */
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...Array(18).fill(0));
const STDLIB = "/lib/python3.14";
/** Without this statement, Python calls C functions through JavaScript. See support.js for when. */
const WASM_GC_TRAMPOLINE = "trampolineModule=getWasmTrampolineModule()";
const SIGINT = 2;
const POLL_MS = 50;
const MOST_MEMORY = 1.5 * 2 ** 30;
const WASM_PAGE = 2 ** 16;

/** @type {any} */
let pyodide;
/** @type {(request: string, emit: (event: string) => void) => any} */
let handle;
/** @type {typeof import("./sandbox.js") | undefined} Only in a worker that marks hand-ins. */
let sandbox;

/** @typedef {{contents: Promise<any>, arrive: (contents: unknown) => void}} Delivery */
/** @type {Map<string, Delivery>} */
const deliveries = new Map();

/**
 * The page sends each file as soon as it has it, so Python starts while numpy is still on its way.
 * @param {string} name
 * @returns {Delivery}
 */
function file(name) {
  /** @type {any} */
  const delivery = deliveries.get(name) ?? {};
  delivery.contents ??= new Promise((arrive) => (delivery.arrive = arrive));
  deliveries.set(name, delivery);
  return delivery;
}

/**
 * @param {string} name
 * @param {boolean} avoidWasmGc
 */
async function importScript(name, avoidWasmGc) {
  let source = new TextDecoder().decode(await file(name).contents);
  if (avoidWasmGc) source = source.replace(WASM_GC_TRAMPOLINE, "return 0");
  const script = new Blob([source], { type: "text/javascript" });
  // On disk, WebKit imports only from a data address, which is slower.
  return import(URL.createObjectURL(script)).catch(
    () => import(`data:text/javascript,${encodeURIComponent(source)}`),
  );
}

/** Pyodide fetches its own parts, and we already have them. */
function standInForNetwork() {
  self.fetch = async (url) => {
    if (!String(url).startsWith("file:///")) throw new TypeError("Python in this page has no network.");
    return new Response(EMPTY_ZIP);
  };
  // Workers share one compiled module, so a second one starts with the code that the first has warmed up.
  WebAssembly.instantiateStreaming = async (_, imports) => {
    /** @type {WebAssembly.Module} */
    const module = await file("pyodide.asm.wasm").contents;
    sandbox?.guard(/** @type {WebAssembly.Imports} */ (imports).env);
    // Pyodide would only log a failure, such as a lack of memory, and wait for ever.
    const instance = await WebAssembly.instantiate(module, imports).catch(die);
    return { module, instance: /** @type {WebAssembly.Instance} */ (instance) };
  };
}

/** A list that grows without end then gets a MemoryError, before it can take a small laptop's tab down. */
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE > MOST_MEMORY) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };
}

/** @param {{names: string[], avoidWasmGc: boolean}} options `names` are the files that will come. */
async function boot({ names, avoidWasmGc }) {
  standInForNetwork();
  limitMemory();
  if (names.includes("sandbox.js")) sandbox = await importScript("sandbox.js", false);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    importScript("pyodide.mjs", false),
    importScript("pyodide.asm.mjs", avoidWasmGc),
  ]);
  pyodide = await loadPyodide({
    indexURL: "file:///",
    createPyodideModule,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    env: { PYTHONPATH: STDLIB, PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: async (/** @type {any} */ fileSystem) => writeFiles(await readPack("stdlib.pack"), fileSystem),
  });
  pyodide.pyimport("sitecustomize").remove_stand_ins();
  // Imports make many objects and little garbage.
  const collector = pyodide.pyimport("gc");
  collector.disable();
  await install("numpy.pack");
  pyodide.pyimport("numpy"); // the other packs may still be on their way
  await install("nn_labs.pack");
  if (names.includes("wheels.pack")) await install("wheels.pack");
  unpackOnFirstImport(await readPack("deferred.pack"));
  handle = pyodide.pyimport("nn_labs.runtime.protocol").handle;
  collector.freeze();
  collector.enable();
}

/** @typedef {{dense: boolean, sizes: Record<string, number>, body: Uint8Array}} Pack */

/**
 * See nn_labs/assets/archive.py for the format.
 * @param {string} name
 * @returns {Promise<Pack>}
 */
async function readPack(name) {
  const bytes = new Uint8Array(await file(name).contents);
  const start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  return { ...JSON.parse(new TextDecoder().decode(bytes.subarray(0, start))), body: bytes.subarray(start) };
}

/**
 * @param {Pack} pack
 * @param {any} fileSystem
 */
function writeFiles({ dense, sizes, body }, fileSystem) {
  const bytes = dense ? expand(body) : body;
  const folders = new Set(Object.keys(sizes).map((path) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) fileSystem.mkdirTree(folder);
  let start = 0;
  for (const [path, size] of Object.entries(sizes)) {
    fileSystem.writeFile(path, bytes.subarray(start, (start += size)), { canOwn: true });
  }
}

/**
 * @param {Uint8Array} frame Zstandard, which Python can read and browsers cannot.
 * @returns {Uint8Array}
 */
function expand(frame) {
  const compressed = pyodide.toPy(frame);
  const expanded = pyodide.pyimport("compression.zstd").decompress(compressed);
  const bytes = expanded.toJs();
  compressed.destroy();
  expanded.destroy();
  return bytes;
}

/** @param {Pack} pack */
function makeImportable(pack) {
  writeFiles(pack, pyodide.FS);
  pyodide.pyimport("sys").path_importer_cache.clear(); // Python remembers what each folder held
}

/** @param {string} name */
async function install(name) {
  makeImportable(await readPack(name));
}

/** @param {Pack} pack */
function unpackOnFirstImport(pack) {
  const modules = new Set(Object.keys(pack.sizes).map(moduleName));
  // An import hook that finds nothing itself. It only puts the files where Python will look next.
  const find_spec = (/** @type {string} */ name) => {
    if (!modules.has(name)) return;
    makeImportable(pack);
    modules.clear();
  };
  const hook = pyodide.pyimport("types").SimpleNamespace.callKwargs({ find_spec });
  pyodide.pyimport("sys").meta_path.insert(0, hook);
}

/** @param {string} path */
function moduleName(path) {
  const inLibrary = path.slice(STDLIB.length + 1).replace("site-packages/", "");
  return inLibrary.replace(/(\/__init__)?\..*/, "").replaceAll("/", ".");
}

/**
 * Python reads this "buffer" as it runs, to learn of Ctrl+C. A busy worker gets no messages, and shared
 * memory needs headers that static hosts do not send. So the page says Stop by revoking a blob's address.
 * @param {string | undefined} stopUrl
 * @param {number} seconds
 */
function interruptBuffer(stopUrl, seconds = Infinity) {
  const deadline = Date.now() + 1000 * seconds;
  let nextPoll = Date.now() + POLL_MS;
  return {
    get 0() {
      if (Date.now() < nextPoll) return 0;
      const stop = Date.now() > deadline || (stopUrl && !isReadable(stopUrl));
      // After an interrupt, Python gets time to tidy up before the next.
      nextPoll = Date.now() + (stop ? 4 : 1) * POLL_MS;
      return stop ? SIGINT : 0;
    },
    set 0(_) {},
  };
}

/** @param {string} url */
function isReadable(url) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** @param {{id: number, op: string, args: any, stopUrl?: string, seconds?: number}} request */
async function answer({ id, op, args, stopUrl, seconds }) {
  if (op === "boot" || op === "install") {
    await (op === "boot" ? boot(args) : install(args));
    return postMessage({ id });
  }
  postMessage({ id, started: true });
  pyodide.setInterruptBuffer(stopUrl || seconds ? interruptBuffer(stopUrl, seconds) : undefined);
  const request = JSON.stringify({ op, args });
  const usually = () => {
    const reply = handle(request, (event) => postMessage({ id, event }));
    const bytes = reply.toJs();
    reply.destroy();
    return bytes;
  };
  const bytes = sandbox ? sandbox.answer(pyodide, op, request, usually) : usually();
  pyodide.setInterruptBuffer(undefined);
  postMessage({ id, bytes }, { transfer: [bytes.buffer] });
}

/** @param {unknown} error */
const die = (error) => postMessage({ fatal: String(Object(error).message ?? error) });

let queue = Promise.resolve();
self.onmessage = ({ data }) => {
  if (data.file) file(data.file).arrive(data.contents);
  else if (data.op) queue = queue.then(() => answer(data)).catch(die);
};
self.onmessageerror = () => die("a file did not reach it.");
