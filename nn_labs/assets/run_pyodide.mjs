// Runs a Python program in Pyodide under Deno, for bytecode.py. JSON comes in and goes out.
/* global Deno, Response, console */

import { Buffer } from "node:buffer";
import { fileURLToPath } from "node:url";

const [folder] = Deno.args;
const { loadPyodide } = await import(`${folder}pyodide.mjs`);
const request = await new Response(Deno.stdin.readable).json();
const env = {
  PYTHONHASHSEED: "0", // the same source gives the same bytes
  PYTHONNODEBUGRANGES: "1", // bytecode keeps line numbers, and is smaller without columns
};
function fsInit(fileSystem) {
  for (const [path, base64] of Object.entries(request.files)) {
    fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fileSystem.writeFile(path, Buffer.from(base64, "base64"));
  }
}
const pyodide = await loadPyodide({ indexURL: fileURLToPath(folder), env, fsInit });
pyodide.globals.set("arguments", request.arguments);
try {
  console.log(
    pyodide.runPython(`${request.program}\nimport json\njson.dumps(main(**json.loads(arguments)))`),
  );
} catch (error) {
  console.error(error.message);
  Deno.exit(1);
}
