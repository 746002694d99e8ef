"""Gathers what a page loads: the interpreter, our Python, and our JS and styles."""

import hashlib
import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import nn_core
import nn_labs
from nn_labs.assets import bytecode, interpreter, wheels
from nn_labs.assets.archive import SITE_PACKAGES, write_pack
from nn_labs.assets.cache import Files, digest
from nn_labs.assets.download import ON_DEMAND
from nn_labs.runtime.wire import Json

_PACKAGE = Path(nn_labs.__file__).parent
# A wheel carries the JS inside the package, and a checkout beside it.
SITE_JS = _PACKAGE / "site_js" if (_PACKAGE / "site_js").is_dir() else _PACKAGE.parent / "site_js"
SOURCES = (Path(nn_core.__file__).parent, _PACKAGE / "runtime", SITE_JS)
FOLDER = "assets/nn-labs"
"""Each folder inside is named after its contents, so a browser never mixes two releases."""

_STATIC_IMPORT = re.compile(rb'^(?:import|export|\}) [^"\n]*from "(\.[^"]+)";$', re.MULTILINE)


@dataclass(frozen=True)
class Assets:
    files: Files
    """Contents by their address in the site."""
    folder: str
    """Where our own files are."""
    python: list[Json]
    """The files that a worker is given. One marked `onDemand` is not needed to start."""

    def manifest(self) -> list[Json]:
        return self.python

    def script(self, name: str) -> bytes:
        return self.files[f"{self.folder}/{name}"]

    def imported_by(self, *scripts: str) -> list[str]:
        """Some of our scripts and all that they import statically, however indirectly, as paths in `folder`."""
        found = list(dict.fromkeys(scripts))
        for name in found:
            found += [each for each in _imports(name, self.script(name)) if each not in found]
        return found


@lru_cache(maxsize=512)  # every page asks
def _imports(name: str, source: bytes) -> list[str]:
    paths = dict.fromkeys(_STATIC_IMPORT.findall(source))
    return [posixpath.normpath(posixpath.join(name, "..", path.decode())) for path in paths]


def pack(
    cache: Path, extra_wheels: Sequence[str] = (), course: Path = Path(), *, hurry: bool = False
) -> Assets:
    """In a `hurry`, a file of ours that has just been edited is left for the browser to compile."""
    made = interpreter.folder(cache)
    on_demand = [f"{name}.pack" for name in ON_DEMAND]
    python = _addressed({name: (made / name).read_bytes() for name in [*interpreter.BOOT_FILES, *on_demand]})
    python |= _addressed({"nn_labs.pack": write_pack(_our_python(cache, hurry))})
    on_demand.append("sandbox.js")  # only the marking page's workers are given it
    python |= _addressed({"sandbox.js": (SITE_JS / "python" / "sandbox.js").read_bytes()})
    if extra_wheels:
        python |= _addressed({"wheels.pack": write_pack(wheels.installed(extra_wheels, course, cache))})
    listed = [
        {
            "url": url,
            "bytes": len(contents),
            "sha256": hashlib.sha256(contents).hexdigest(),
            "onDemand": posixpath.basename(url) in on_demand,
        }
        for url, contents in python.items()
    ]
    scripts = {
        path.relative_to(SITE_JS).as_posix(): path.read_bytes()
        for path in sorted(SITE_JS.rglob("*"))
        if path.is_file() and not path.name.endswith(".d.ts")
    }
    styles = [scripts.pop(name) for name in list(scripts) if name.endswith(".css")]
    scripts["styles/all.css"] = b"\n".join(styles)  # a page shows nothing until it has every stylesheet
    return Assets(python | _addressed(scripts), _folder_for(scripts), listed)


def _folder_for(files: Files) -> str:
    return f"{FOLDER}/{digest([*map(str.encode, files), *files.values()])}"


def _addressed(files: Files) -> Files:
    folder = _folder_for(files)
    return {f"{folder}/{name}": contents for name, contents in files.items()}


def _our_python(cache: Path, hurry: bool) -> Files:
    """Bytecode to start from, and the source for students to read."""
    paths = [_PACKAGE / "__init__.py", *(path for folder in SOURCES[:2] for path in folder.rglob("*.py"))]
    sources = {
        SITE_PACKAGES + path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes() for path in paths
    }
    code = bytecode.compiled(sources, cache, only_cached=hurry)
    return sources | {bytecode.beside_source(path): contents for path, contents in code.items()}
