"""Fetches Pyodide and the browser's wheels, each pinned by its hash, into a cache."""

import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import pooch
from packageurl.contrib.purl2url import get_download_url

from nn_labs.assets import AssetError

PYTHON_VERSION = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    file: str
    sha256: str


PYODIDE = Package(
    "pyodide",
    "314.0.8",
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
NUMPY = Package(
    "numpy",
    "2.6.0",
    f"numpy-2.6.0-cp314-cp314-{PLATFORM}.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)

ON_DEMAND = {
    "text": [
        Package(
            "charset-normalizer",
            "3.5.3",
            "charset_normalizer-3.5.3-py3-none-any.whl",
            "96e268b0cbda016ac519513294fcd17032264085b600abaac58b93049477e132",
        )
    ],
    "workbooks": [
        Package(
            "python-calamine",
            "0.12.0",
            f"python_calamine-0.12.0-cp314-cp314-{PLATFORM}.whl",
            "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
        )
    ],
}
"""What a page fetches only when it asks for it by name, with `python.install`."""


def fetch(package: Package, cache: Path) -> Path:
    """The package's file. Only a whole file with the right hash ever gets its name in the cache."""
    download = _from_npm if package is PYODIDE else _from_pip
    try:
        return Path(
            pooch.retrieve(
                package.name,
                f"sha256:{package.sha256}",
                fname=package.file,
                path=cache,
                downloader=lambda _url, target, _pooch: download(package, target),
            )
        )
    except (OSError, ValueError) as error:
        raise AssetError(
            f"Could not get {package.file}: {error}\n"
            f"Check the network and build again, or put the file in {cache}."
        ) from None


def _from_npm(package: Package, target: str) -> None:
    url = get_download_url(f"pkg:npm/{package.name}@{package.version}")
    if registry := _npm_registry():
        url = registry.rstrip("/") + urlsplit(url).path
    pooch.HTTPDownloader(timeout=60)(url, target, None)


def _npm_registry() -> str | None:
    if registry := os.environ.get("NPM_CONFIG_REGISTRY") or os.environ.get("npm_config_registry"):  # noqa: SIM112
        return registry
    if npm := shutil.which("npm"):
        return subprocess.run(
            [npm, "config", "get", "registry"], capture_output=True, text=True
        ).stdout.strip()
    return None


def _from_pip(package: Package, target: str) -> None:
    platform = PLATFORM if PLATFORM in package.file else "any"
    with tempfile.TemporaryDirectory() as folder:
        pip_download(["--no-deps", f"{package.name}=={package.version}"], Path(folder), platform)
        shutil.copyfile(Path(folder, package.file), target)


def pip_download(arguments: list[str], folder: Path, platform: str = PLATFORM) -> None:
    """Wheels that the browser's Python can load, through the user's own index settings."""
    target = ["--only-binary=:all:", "--platform", platform, "--python-version", PYTHON_VERSION]
    command = [sys.executable, "-m", "pip", "download", "--disable-pip-version-check", *target]
    result = subprocess.run(
        [*command, "--dest", str(folder), *arguments], capture_output=True, text=True, errors="replace"
    )
    if result.returncode:
        errors = [line for line in result.stderr.splitlines() if line.startswith("ERROR: ")]
        raise OSError(errors[-1].removeprefix("ERROR: ") if errors else result.stderr.strip())
