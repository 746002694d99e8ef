"""Keeps what is slow to download or make between builds."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import pooch

Files = dict[str, bytes]
"""Contents by path."""


def default_cache() -> Path:
    return Path(os.environ.get("NN_LABS_CACHE") or pooch.os_cache("nn-labs"))


def digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in contents)).hexdigest()[:12]


def cached_folder(folder: Path, fill: Callable[[Path], object]) -> Path:
    """Fill a folder unless it exists. It gets its name only once it is whole."""
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        made = Path(scratch, "made")
        made.mkdir()
        fill(made)
        try:
            made.rename(folder)
        except OSError:
            if not folder.is_dir():  # otherwise another build got there first
                raise
    return folder


def write_whole(path: Path, contents: bytes) -> None:
    """Another build never sees part of the file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(contents)
    Path(file.name).replace(path)
