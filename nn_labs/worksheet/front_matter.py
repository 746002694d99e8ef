"""The options at the top of a worksheet's file."""

from binascii import b2a_base64
from pathlib import Path

from nn_labs.worksheet.scan import read_options
from nn_labs.worksheet.source import Source, texts

_LARGEST_FILE = 25_000_000


def front_matter(path: str, lines: list[str]) -> Source:
    source = Source(path, "worksheet", first_line=1)
    if lines[0].rstrip() == "---" and "---" in lines[1:]:
        read_options(source, lines, 1, lines.index("---", 1))
    return source


def attached_files(source: Source, folder: Path) -> dict[str, str]:
    """The files that cells can open, in base64 by name. They travel inside the page."""
    files = {}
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
        files[file.name] = b2a_base64(file.read_bytes(), newline=False).decode()
    return files
