"""Files that were attached to the worksheet or dropped on it. They lie in the working directory."""

from binascii import a2b_base64
from functools import lru_cache
from hashlib import sha256
from pathlib import Path


def add_files(files: dict[str, str]) -> None:
    """Put files, given in base64, where they can be opened by name."""
    for name, contents in files.items():
        Path(Path(name).name).write_bytes(a2b_base64(contents))


def digest(name: str) -> str:
    path = Path(Path(name).name).absolute()
    if not path.is_file():
        raise ValueError(f"The file {name} is not in this browser. Add it again under Own data.")
    return _digest(path, path.stat().st_size, path.stat().st_mtime_ns)


@lru_cache(maxsize=64)
def _digest(path: Path, _size: int, _changed: int) -> str:
    return sha256(path.read_bytes()).hexdigest()[:16]


def find(name: str, wanted: str) -> Path:
    """The file with these contents. It has another name if a newer file took its own."""
    others = (path.name for path in Path().iterdir() if path.is_file())
    for candidate in (Path(name).name, *others):
        if Path(candidate).is_file() and digest(candidate) == wanted:
            return Path(candidate)
    raise ValueError(f"This run was trained on a file {name} that is not here. Add it again under Own data.")
