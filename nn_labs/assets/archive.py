"""Reads zips and wheels, and writes the packs that a worker unpacks."""

import gzip
import json
import zipfile
from pathlib import Path

import zstandard

from nn_labs.assets.cache import Files

STDLIB = "/lib/python3.14/"
SITE_PACKAGES = STDLIB + "site-packages/"


def read_zip(path: Path, into: str = SITE_PACKAGES) -> Files:
    """The files by the paths that they will have in the browser."""
    with zipfile.ZipFile(path) as archive:
        return {into + item.filename: archive.read(item) for item in archive.infolist() if not item.is_dir()}


def write_pack(files: Files, *, dense: bool = False) -> bytes:
    """One gzip stream: a line of JSON that gives each file's size, then the files end to end.

    The browser inflates that natively, where Python would unzip slowly. In a dense pack the files are also
    one Zstandard frame, which is a quarter smaller but can be opened only once Python has started.
    """
    paths = sorted(files, key=lambda path: (path.rpartition(".")[2], path))  # like compresses with like
    index = json.dumps({"dense": dense, "sizes": {path: len(files[path]) for path in paths}})
    body = b"".join(files[path] for path in paths)
    return gzip.compress(
        f"{index}\n".encode() + (zstandard.compress(body, 19) if dense else body), 6, mtime=0
    )
