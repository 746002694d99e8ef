"""Compiles Python for the browser, whatever version runs the build.

Bytecode must come from the version that will load it, so Pyodide itself compiles it. Deno, which pip
installs, runs Pyodide.
"""

import json
import os
import shutil
import subprocess
import tarfile
import tempfile
from base64 import b64decode, b64encode
from pathlib import Path, PurePosixPath
from typing import Any

from deno import find_deno_bin

from nn_labs.assets import AssetError
from nn_labs.assets.cache import Files, cached_folder, digest, write_whole
from nn_labs.assets.download import PYODIDE, fetch

_RUNNER = Path(__file__).with_name("run_pyodide.mjs")
_PYODIDE_FILES = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json"

_COMPILE = """
import importlib.util, marshal
from base64 import b64decode, b64encode

UNCHECKED_HASH = (1).to_bytes(4, "little")  # PEP 552: never compared with the source

def main(sources):
    return {path: b64encode(pyc(path, b64decode(text))).decode() for path, text in sources.items()}

def pyc(path, source):
    code = marshal.dumps(compile(source, path, "exec", dont_inherit=True))
    return importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(source) + code
"""

_LIST_IMPORTS = """
import sys

def main(stages):
    return [files_after(modules) for modules in stages]

def files_after(modules):
    for module in modules:
        __import__(module)
    return [getattr(module, "__file__", None) for module in list(sys.modules.values())]
"""


def stock_pyodide(cache: Path) -> Path:
    """A folder of Pyodide as its makers publish it."""

    def unpack(folder: Path) -> None:
        with tarfile.open(fetch(PYODIDE, cache)) as tar:
            for name in _PYODIDE_FILES.split():
                contents = tar.extractfile(f"package/{name}")
                assert contents
                (folder / name).write_bytes(contents.read())

    return cached_folder(cache / f"pyodide-{PYODIDE.sha256[:12]}", unpack)


def compiled(sources: Files, cache: Path, *, only_cached: bool = False) -> Files:
    """The bytecode of each source, by the source's path. Only new sources are compiled."""
    folder = cache / f"bytecode-{digest([PYODIDE.sha256.encode(), _COMPILE.encode(), _RUNNER.read_bytes()])}"
    kept = {path: folder / digest([path.encode(), source]) for path, source in sources.items()}
    new = {path: b64encode(sources[path]).decode() for path in sources if not kept[path].is_file()}
    if new and not only_cached:
        for path, code in _run(_COMPILE, cache, {}, sources=new).items():
            write_whole(kept[path], b64decode(code))
    return {path: file.read_bytes() for path, file in kept.items() if file.is_file()}


def beside_source(path: str) -> str:
    """Where Python looks for the bytecode of a source file that is present."""
    source = PurePosixPath(path)
    return f"{source.parent}/__pycache__/{source.stem}.cpython-314.pyc"


def files_imported(stages: list[list[str]], installed: Files, cache: Path) -> list[set[str]]:
    """The files that Pyodide has loaded after importing each list of modules."""
    loaded = _run(_LIST_IMPORTS, cache, installed, stages=stages)
    return [{path.replace("python314.zip", "python3.14") for path in paths if path} for paths in loaded]


def _run(program: str, cache: Path, files: Files, **arguments: object) -> Any:
    """What the program's `main` returns in a Pyodide that starts with these files."""
    pyodide = stock_pyodide(cache).resolve()
    encoded = {path: b64encode(contents).decode() for path, contents in files.items()}
    request = {"program": program, "files": encoded, "arguments": json.dumps(arguments)}
    with tempfile.TemporaryDirectory() as scratch:
        # Pyodide imports a WebSocket library that it has no use for here.
        Path(scratch, "imports.json").write_text('{"imports": {"ws": "data:text/javascript,"}}')
        # Deno treats a script that is installed among other packages as one of theirs.
        shutil.copy(_RUNNER, scratch)
        options = ["--no-config", "--no-remote", "--import-map=imports.json", "--allow-read", "--allow-env"]
        result = subprocess.run(
            [find_deno_bin(), "run", *options, _RUNNER.name, f"{pyodide.as_uri()}/"],
            input=json.dumps(request).encode(),
            capture_output=True,
            cwd=scratch,
            env={**os.environ, "DENO_DIR": scratch, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"},
        )
    if result.returncode:
        reason = result.stderr.decode(errors="replace").strip()
        raise AssetError(f"Could not compile Python for the browser:\n{reason}")
    return json.loads(result.stdout)
