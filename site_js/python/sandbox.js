// Turns a worker into a place where other people's code can run. It imports nothing, since it arrives as bytes.
//
// WebAssembly reaches the world only through the functions that it is given. So once Python is ready, all but a
// few of those stop working, and its memory is copied, to be put back before each hand-in.

/** The time, random numbers, and files. Files live in memory, and only /tmp can be written to. */
const ALLOWED = new Set(
  `_Py_CheckEmscriptenSignals_Helper _PyEM_TrampolineCall_JS emscripten_get_heap_max
  clock_res_get clock_time_get emscripten_date_now emscripten_get_now random_get
  _tzset_js _timegm_js _mktime_js _localtime_js _gmtime_js environ_get environ_sizes_get __syscall_getuid32_js
  fd_read fd_pread fd_write fd_seek fd_fdstat_get _try_fcntl64 __syscall_fcntl64 __syscall_openat
  __syscall_faccessat __syscall_chdir __syscall_getcwd __syscall_getdents64 __syscall_readlinkat
  __syscall_fstat64 __syscall_stat64 __syscall_lstat64 __syscall_newfstatat
  __syscall_mkdirat __syscall_rmdir __syscall_unlinkat __syscall_renameat`.split(/\s+/),
);
const MOST_MEMORY = 512 * 2 ** 20;
const MOST_WRITTEN = 200 * 2 ** 20;
const [EACCES, ENOSPC, EAI_FAIL] = [2, 51, -4];
const WRITABLE = 0o222;
/** Python itself keeps these on a class. */
const CACHES = ["__slotnames__", "__annotations_cache__", "__annotate_func__"];

/** @type {((request: string, isNewHandIn: boolean) => Uint8Array) | undefined} Set when the sandbox closes. */
let serve;
/** What the present hand-in's code has done that it may not. */
let offence = "";

// Pyodide would otherwise call into Python at any moment, to free what JavaScript has dropped.
Object.assign(FinalizationRegistry.prototype, { register() {} });

/** @param {Record<string, any>} imports All that the interpreter, and any library that it loads, is given. */
export function guard(imports) {
  for (const [name, original] of Object.entries(imports)) {
    if (typeof original !== "function" || ALLOWED.has(name)) continue;
    const guarded = (/** @type {any[]} */ ...args) =>
      serve ? limit(name, original, args) : original(...args);
    imports[name] = Object.assign(guarded, original); // the linker reads its signature
  }
}

/**
 * @param {string} name
 * @param {Function} original
 * @param {number[]} args
 */
function limit(name, original, args) {
  if (name === "emscripten_resize_heap") return args[0] >>> 0 <= MOST_MEMORY && original(...args);
  if (name === "fd_close" && args[0] > 2) return original(...args);
  // These can fail as they would on any computer, and Python raises an ordinary error.
  if (name.startsWith("__syscall_")) return -EACCES;
  if (name.startsWith("fd_")) return EACCES;
  if (name === "getaddrinfo") return EAI_FAIL;
  offence ||= /exit|abort/.test(name) ? "shut Python down" : `tried to reach outside Python (${name})`;
  throw new Error(offence);
}

/**
 * Until it has closed, a sandbox takes only the request that closes it.
 * @param {any} pyodide
 * @param {string} op
 * @param {string} request
 * @param {() => Uint8Array} usually Answers the request as an ordinary worker would.
 */
export function answer(pyodide, op, request, usually) {
  try {
    if (serve) return serve(request, op === "marking.begin");
    if (op !== "marking.prepare") return encode({ ok: false, error: "Python was restarted." });
    const reply = JSON.parse(new TextDecoder().decode(usually()));
    if (reply.ok) close(pyodide, reply.value);
    return encode({ ...reply, value: undefined });
  } catch (error) {
    // Python was left in the middle of something, so the page will end this worker.
    if (!serve) throw error;
    return encode({ ok: false, error: `The code ${offence || "crashed Python"}.` });
  }
}

/** @param {object} reply */
const encode = (reply) => new TextEncoder().encode(JSON.stringify(reply));

/**
 * @param {any} pyodide
 * @param {{serve: number, watched: Watched[]}} prepared Addresses in Python's memory.
 */
function close(pyodide, prepared) {
  const python = pyodide._module;
  const discard = { write: (/** @type {Uint8Array} */ bytes) => bytes.length };
  pyodide.setStdout(discard);
  pyodide.setStderr(discard);
  pyodide.setStdin({ error: true });
  watch(python, prepared.watched);
  const clearFiles = protectFiles(pyodide.FS);
  const memory = python.HEAPU8.slice(0, python._sbrk(0));

  serve = (request, isNewHandIn) => {
    if (isNewHandIn) {
      python.HEAPU8.fill(0, memory.length, python._sbrk(0) >>> 0).set(memory);
      clearFiles();
      offence = "";
    }
    const reply = call(python, prepared.serve, new TextEncoder().encode(request));
    return offence ? encode({ ok: true, value: { offence: `The code ${offence}.` } }) : reply;
  };
}

/**
 * Calls a Python function from bytes to bytes. Nothing is freed, since memory is put back anyway.
 * @param {any} python
 * @param {number} callable
 * @param {Uint8Array} bytes
 */
function call(python, callable, bytes) {
  const argument = python._PyBytes_FromStringAndSize(0, bytes.length);
  if (!argument) throw new Error("Out of memory.");
  python.HEAPU8.set(bytes, python._PyBytes_AsString(argument));
  const result = python._PyObject_CallOneArg(callable, argument);
  if (!result) throw new Error("Python raised an error.");
  const start = python._PyBytes_AsString(result);
  const reply = python.HEAPU8.slice(start, start + python._PyBytes_Size(result));
  JSON.parse(new TextDecoder().decode(reply)); // the page takes a reply's form on trust
  return reply;
}

/** @typedef {{label: string, address: number, names: string[] | null}} Watched With no `names`, all of them. */

/**
 * Python reports each change to these dictionaries as it happens, so one that is undone again still counts.
 * @param {any} python
 * @param {Watched[]} watched
 */
function watch(python, watched) {
  const byAddress = new Map(watched.map((namespace) => [namespace.address, namespace]));
  const CLONED = 3; // this event and the later ones are about the whole dictionary, and have no key
  /** @type {(event: number, address: number, key: number) => number} */
  const onChange = (event, address, key) => {
    const { label = "a library", names } = byAddress.get(address) ?? {};
    const text = event < CLONED && python._PyUnicode_AsUTF8(key);
    if (event < CLONED && !text) python._PyErr_Clear();
    const name = text ? python.UTF8ToString(text) : "";
    if (!name || (names ? names.includes(name) : !CACHES.includes(name)))
      offence ||= `changed ${name ? `${label}.${name}` : label}, which the checks rely on`;
    return 0;
  };
  const watcher = python._PyDict_AddWatcher(python.addFunction(onChange, "iiiii"));
  for (const address of byAddress.keys()) {
    if (python._PyDict_Watch(watcher, address)) throw new Error("The checks could not be guarded.");
  }
}

/**
 * Makes every file read-only for good, since the sandbox has no `chmod`.
 * @param {any} FS Emscripten's file system.
 * @returns {() => void} Gives an empty /tmp, and closes whatever was left open.
 */
function protectFiles(FS) {
  /** @param {any} node */
  const protect = (node) => {
    if (!FS.isChrdev(node.mode)) node.mode &= ~WRITABLE;
    if (FS.isDir(node.mode))
      Object.values(node.mounted?.root.contents ?? node.contents ?? {}).forEach(protect);
  };
  protect(FS.root);

  let written = 0;
  const { write } = FS;
  FS.write = (/** @type {any} */ stream, /** @type {any[]} */ ...rest) => {
    // Writing beyond the end of a file fills the gap too.
    if (FS.isFile(stream.node.mode))
      written += rest[2] + Math.max(0, stream.position - stream.node.usedBytes);
    if (written > MOST_WRITTEN) throw new FS.ErrnoError(ENOSPC);
    return write(stream, ...rest);
  };

  const [streams, folder] = [[...FS.streams], FS.cwd()];
  FS.mount(FS.filesystems.MEMFS, {}, "/tmp");
  return () => {
    written = 0;
    FS.streams.splice(0, Infinity, ...streams);
    FS.chdir(folder);
    FS.unmount("/tmp");
    FS.mount(FS.filesystems.MEMFS, {}, "/tmp");
  };
}
