"""The further packages that an instructor names in the plugin's `wheels` option."""

import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from nn_labs.assets import AssetError
from nn_labs.assets.archive import read_zip
from nn_labs.assets.cache import Files, cached_folder, digest
from nn_labs.assets.download import NUMPY, PLATFORM, pip_download

_ADVICE = "Only pure-Python wheels, whose names end in -none-any.whl, can be bundled."
_COMPILED = re.compile(r"\.(so|pyd|dll|dylib)$")
_DATA_FOLDER = re.compile(r"[^/]+\.data/(purelib|platlib)/")


def installed(wheels: Sequence[str], course: Path, cache: Path) -> Files:
    """The files of these requirements or wheels, and of all that they depend on. Paths start at `course`."""
    requirements, identity = [], [PLATFORM.encode()]
    for wheel in wheels:
        if wheel.endswith(".whl") and "://" not in wheel:
            path = (course / wheel).resolve()
            _read_pure(path)
            requirements.append(str(path))
            identity.append(path.read_bytes())
        else:
            requirements.append(wheel)
            identity.append(wheel.encode())
    try:
        folder = cached_folder(
            cache / f"wheels-{digest(identity)}", lambda made: pip_download(["--", *requirements], made)
        )
    except OSError as error:
        raise AssetError(f"wheels: could not get {', '.join(wheels)}: {error}\n{_ADVICE}") from None
    needed = [path for path in sorted(folder.iterdir()) if not path.name.startswith(f"{NUMPY.name}-")]
    return {path: contents for wheel in needed for path, contents in _read_pure(wheel).items()}


def _read_pure(wheel: Path) -> Files:
    try:
        files = read_zip(wheel)
    except (OSError, zipfile.BadZipFile) as error:
        raise AssetError(f"wheels: could not read {wheel.name}: {error}") from None
    if not wheel.name.endswith("-none-any.whl") or any(map(_COMPILED.search, files)):
        raise AssetError(f"wheels: {wheel.name} is not pure Python. {_ADVICE}")
    return {_DATA_FOLDER.sub("", path): contents for path, contents in files.items()}
