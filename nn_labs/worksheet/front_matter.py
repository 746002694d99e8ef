"""The top of a worksheet's file: its options and its title."""

import re
from binascii import b2a_base64
from pathlib import Path

from nn_labs.worksheet.scan import read_options
from nn_labs.worksheet.source import Source, texts

_LARGEST_FILE = 25_000_000


def front_matter(path: str, lines: list[str]) -> Source:
    source = Source(path, "worksheet", first_line=1)
    if length := _length(lines):
        read_options(source, lines, 1, length - 1)
    return source


def title_of(lines: list[str]) -> str:
    """The page's heading, if it has one above its first block or code."""
    for line in lines[_length(lines) :]:
        if line.startswith(("///", "```", "~~~")):
            break
        if found := re.fullmatch(r"# +(.*?)(?: +#+)?(?: +\{[^{}]*\})?\s*", line):
            return found[1]
    return ""


def _length(lines: list[str]) -> int:
    """How many lines the options take, with the two that MkDocs knows them by."""
    ends = (number for number, line in enumerate(lines[1:], 2) if line.rstrip() in ("---", "..."))
    return next(ends, 0) if lines[0].rstrip() == "---" else 0


def attached_files(source: Source, folder: Path) -> dict[str, str]:
    """The files that cells can open, in base64 by name. They travel inside the page."""
    files: dict[str, str] = {}
    for name in source.get("files", texts, []):
        file = folder / name
        if not file.is_file():
            raise source.error(
                f'there is no file "{name}". Give its path from this worksheet\'s folder.', "files"
            )
        if file.stat().st_size > _LARGEST_FILE:
            raise source.error(
                f'"{name}" is larger than {_LARGEST_FILE // 10**6} MB, the most that a page can hold.',
                "files",
            )
        contents = b2a_base64(file.read_bytes(), newline=False).decode()
        if files.setdefault(file.name, contents) != contents:
            raise source.error(f'two files are called "{file.name}", and cells open them by name.', "files")
    return files
