"""What travels beside a notebook's text: the files that it uses, and notes on what was left behind."""

import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath


@dataclass
class Luggage:
    source: Path
    """The notebook's folder."""
    folder: str
    """Where the files go, from the worksheet's folder."""
    files: dict[str, bytes] = field(default_factory=dict)
    attached: list[str] = field(default_factory=list)
    """Those of the files that cells open."""
    notes: list[str] = field(default_factory=list)
    cell: int = 0
    """The number of the cell being read."""

    def note(self, message: str) -> None:
        if (note := f"cell {self.cell}: {message}") not in self.notes:
            self.notes.append(note)

    def find(self, name: str) -> Path | None:
        """Only files in or below the notebook's folder are taken, since they will be published."""
        try:
            path = (self.source / name).resolve()
            return path if path.is_relative_to(self.source.resolve()) and path.is_file() else None
        except (OSError, ValueError):  # most strings are not file names
            return None

    def add(self, name: str, contents: bytes) -> str:
        """Returns the file's path from the worksheet. Two files of one name are kept apart."""
        first = path = PurePosixPath(self.folder, re.sub(r"[^\w.-]+", "-", name).lstrip("."))
        count = 1
        while self.files.setdefault(str(path), contents) != contents:
            count += 1
            path = first.with_stem(f"{first.stem}-{count}")
        return str(path)
