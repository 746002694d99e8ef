// Starts Python from the files that the page hands over, then answers its requests one at a time.

const SITE_PACKAGES = "/lib/python3.14/site-packages";
const SIGINT = 2;
const POLL_MS = 50;

/** @type {any} */
let pyodide;
/** @type {(request: string, emit: (event: string) => void) => any} */
let handle;

/** @param {Record<string, Blob>} files */
async function boot(files) {
  /** @param {string} name */
  const load = (name) => import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  // Pyodide fetches its own parts, and we already have them.
  self.fetch = async (url) => {
    const file = files[String(url).split("/").pop() ?? ""];
    if (!file) throw new TypeError("Python in this page has no network.");
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    load("pyodide.mjs"),
    load("pyodide.asm.mjs"),
  ]);
  pyodide = await loadPyodide({
    indexURL: "file:///",
    createPyodideModule,
    lockFileContents: await files["pyodide-lock.json"].text(),
  });
  await install([files["numpy.zip"], files["nn_labs.zip"]]);
  handle = pyodide.pyimport("nn_labs.runtime.protocol").handle;
}

/** @param {Blob[]} archives */
async function install(archives) {
  for (const archive of archives) {
    pyodide.unpackArchive(await archive.arrayBuffer(), "zip", { extractDir: SITE_PACKAGES });
  }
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
  const reply = handle(JSON.stringify({ op, args }), (event) => postMessage({ id, event }));
  pyodide.setInterruptBuffer(undefined);
  const bytes = reply.toJs();
  reply.destroy();
  postMessage({ id, bytes }, { transfer: [bytes.buffer] });
}

/** @param {unknown} error */
const die = (error) => postMessage({ fatal: String(error) });

let queue = Promise.resolve();
self.onmessage = ({ data }) => (queue = queue.then(() => answer(data)).catch(die));
