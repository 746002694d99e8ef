"""Makes Pyodide, the standard library and numpy small to download and quick to start.

Most of a stock start goes on compiling source, so what pages commonly import is compiled here. Bytecode is
larger than source, so other modules stay as source. The packs are:

- stdlib: what Pyodide imports as it starts.
- numpy: what else every page imports.
- deferred: all the rest, which a worker unpacks only when something imports from it.
"""

import re
import shutil
from pathlib import Path

from nn_labs.assets import bytecode
from nn_labs.assets.archive import SITE_PACKAGES, STDLIB, read_zip, write_pack
from nn_labs.assets.cache import Files, cached_folder, digest
from nn_labs.assets.download import NUMPY, ON_DEMAND, fetch

BOOT_FILES = (
    "pyodide.asm.wasm",
    "pyodide.asm.mjs",
    "pyodide.mjs",
    "stdlib.pack",
    "numpy.pack",
    "deferred.pack",
)

_WORKER_IMPORTS = "compression.zstd"
_EVERY_PAGE_IMPORTS = """
    numpy numpy.typing
    array copy dataclasses hashlib pathlib pprint random struct tempfile traceback unicodedata urllib.parse
"""
_COMMON_IMPORTS = "numpy.ma numpy.random csv difflib symtable zipfile"
# Servers, mail and packaging tools have nothing to work with in a browser. The last two duplicate C modules.
_UNUSED_IN_STDLIB = re.compile(
    rf"{STDLIB}(wsgiref|xmlrpc|http/server|imaplib|poplib|smtplib|ftplib|mailbox"
    r"|modulefinder|zipapp|antigravity|_pydatetime|_pyio)"
)
_UNUSED_IN_NUMPY = re.compile(
    r"/(tests|include|f2py|_pyinstaller|_examples)/|\.(pyi|pxd|a|h)$|_tests\.cpython|/RECORD$|/lapack_lite\."
)


def folder(cache: Path) -> Path:
    """Holds `BOOT_FILES` and a pack for each of `ON_DEMAND`. It is made once for each recipe."""
    recipe = (
        "interpreter.py",
        "archive.py",
        "bytecode.py",
        "download.py",
        "sitecustomize.py",
        "run_pyodide.mjs",
    )
    name = digest(Path(__file__).with_name(file).read_bytes() for file in recipe)
    return cached_folder(cache / f"python-{name}", lambda made: _fill(made, cache))


def _fill(made: Path, cache: Path) -> None:
    pyodide, numpy = bytecode.stock_pyodide(cache), fetch(NUMPY, cache)
    packages = _without(_UNUSED_IN_NUMPY, read_zip(numpy))
    packages[SITE_PACKAGES + "sitecustomize.py"] = Path(__file__).with_name("sitecustomize.py").read_bytes()
    library = _without(_UNUSED_IN_STDLIB, read_zip(pyodide / "python_stdlib.zip", STDLIB)) | packages
    stages = [imports.split() for imports in (_WORKER_IMPORTS, _EVERY_PAGE_IMPORTS, _COMMON_IMPORTS)]
    at_start, on_every_page, to_compile = bytecode.files_imported(stages, packages, cache)

    packs: dict[str, Files] = {"stdlib": {}, "numpy": {}, "deferred": {}}
    for path, contents in library.items():
        can_wait = path.endswith((".py", ".so")) and path not in on_every_page
        packs["stdlib" if path in at_start else "deferred" if can_wait else "numpy"][path] = contents
    for name, wheels in ON_DEMAND.items():
        packs[name] = {path: file for wheel in wheels for path, file in read_zip(fetch(wheel, cache)).items()}
        library |= packs[name]
        to_compile.update(packs[name])

    sources = {path: file for path, file in library.items() if path in to_compile and path.endswith(".py")}
    code = bytecode.compiled(sources, cache)
    for name, files in packs.items():
        packed = {path + "c" * (path in code): code.get(path, file) for path, file in files.items()}
        (made / f"{name}.pack").write_bytes(write_pack(packed, dense=name != "stdlib"))
    for name in BOOT_FILES:
        if name.startswith("pyodide"):
            shutil.copyfile(pyodide / name, made / name)


def _without(unused: re.Pattern[str], files: Files) -> Files:
    return {path: contents for path, contents in files.items() if not unused.search(path)}
