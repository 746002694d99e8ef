"""Packs what a page loads: the Python runtime, our Python, and our JS and styles."""

import hashlib
import io
import re
import tarfile
import tempfile
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import nn_core
import nn_labs
from nn_labs.assets.download import NUMPY, PYODIDE, fetch
from nn_labs.runtime.wire import Json

_PACKAGE = Path(nn_labs.__file__).parent
# A wheel carries the JS inside the package, and a checkout beside it.
SITE_JS = _PACKAGE / "site_js" if (_PACKAGE / "site_js").is_dir() else _PACKAGE.parent / "site_js"
SOURCES = (Path(nn_core.__file__).parent, _PACKAGE / "runtime", SITE_JS)

_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_UNUSED_IN_NUMPY = re.compile(
    r"/(tests|include|f2py|_pyinstaller|_examples)/|\.(pyi|pxd|a|h)$|_tests\.cpython"
)


@dataclass(frozen=True)
class Assets:
    files: dict[str, Path | bytes]
    """Contents by their address in the site."""
    folder: str
    """Where our own files are. Its name changes with them, so a browser never mixes two releases."""
    boot: list[str]
    """What a worker needs to start."""

    def manifest(self) -> list[Json]:
        return [{"url": url, "bytes": _size(self.files[url])} for url in self.boot]


def pack(cache: Path) -> Assets:
    runtime = _runtime(cache)
    python = {f"assets/nn-labs/{runtime.name}/{path.name}": path for path in sorted(runtime.iterdir())}
    ours = {
        path.relative_to(SITE_JS).as_posix(): path.read_bytes()
        for path in sorted(SITE_JS.rglob("*"))
        if path.is_file() and not path.name.endswith(".d.ts")
    }
    ours["nn_labs.zip"] = _our_python()
    folder = f"assets/nn-labs/{_digest(ours.values())}"
    files: dict[str, Path | bytes] = {
        **python,
        **{f"{folder}/{name}": contents for name, contents in ours.items()},
    }
    return Assets(files, folder, [*python, f"{folder}/nn_labs.zip"])


def _runtime(cache: Path) -> Path:
    """A folder of Pyodide and numpy, made once for each version of them and of this file."""
    folder = (
        cache
        / f"python-{_digest([PYODIDE.sha256.encode(), NUMPY.sha256.encode(), Path(__file__).read_bytes()])}"
    )
    if folder.is_dir():
        return folder
    pyodide, numpy = fetch(PYODIDE, cache), fetch(NUMPY, cache)
    with (
        tempfile.TemporaryDirectory(dir=cache) as scratch,
        tarfile.open(pyodide) as tar,
        zipfile.ZipFile(numpy) as wheel,
    ):
        made = Path(scratch, "made")
        made.mkdir()
        for name in _PYODIDE_FILES:
            contents = tar.extractfile(f"package/{name}")
            assert contents
            (made / name).write_bytes(contents.read())
        kept = [name for name in wheel.namelist() if not _UNUSED_IN_NUMPY.search(name)]
        (made / "numpy.zip").write_bytes(_zip({name: wheel.read(name) for name in kept}))
        if not folder.is_dir():  # another build may have got there first
            made.rename(folder)
    return folder


def _our_python() -> bytes:
    paths = [
        _PACKAGE / "__init__.py",
        *(path for folder in SOURCES[:2] for path in sorted(folder.rglob("*.py"))),
    ]
    return _zip({path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes() for path in paths})


def _zip(files: dict[str, bytes]) -> bytes:
    """With no dates in it, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, contents in files.items():
            archive.writestr(zipfile.ZipInfo(name), contents, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:10]


def _size(contents: Path | bytes) -> int:
    return contents.stat().st_size if isinstance(contents, Path) else len(contents)
