"""The copy of a course's pages that git is given. It holds what the site holds, and no more."""

import re
from collections.abc import Mapping
from pathlib import Path

from nn_labs.course import CourseError, write
from nn_labs.worksheet.front_matter import front_matter
from nn_labs.worksheet.parse import Worksheet
from nn_labs.worksheet.source import texts

_MARKER = ".written-by-nn-labs"
_NOTICE = "Every build writes this folder from the course's pages, without their keys. Edits here are lost.\n"
_KEYS = re.compile(rb"(?m)^(?:```|~~~).* (?:solution|hidden)\b|^worksheet: |BEGIN (?:SOLUTION|HIDDEN|MARK)")


def holds_keys(file: Path) -> bool:
    """Whether a file that is not a page, such as an editor's backup or a notebook, may hold solutions."""
    is_source = ".md" in file.name.lower() or file.suffix in (".ipynb", ".py", ".txt", ".bak", "")
    return is_source and bool(_KEYS.search(file.read_bytes()))


def update(folder: Path, docs: Path, names: list[str], worksheets: Mapping[str, Worksheet]) -> None:
    """Makes `folder` hold the files `names` of `docs`, with the files that their worksheets attach."""
    _claim(folder, docs)
    wanted: dict[Path, bytes] = {folder / _MARKER: _NOTICE.encode()}
    for name in names:
        if (worksheet := worksheets.get(name)) and worksheet.blocks:
            wanted[folder / name] = worksheet.public_source.encode()
            for attached in _attachments(worksheet, docs, name):
                wanted.setdefault(folder / attached, (docs / attached).read_bytes())
        else:
            wanted[folder / name] = (docs / name).read_bytes()
    for path in sorted(folder.rglob("*"), reverse=True):
        if path.is_dir() and not any(path.iterdir()):
            path.rmdir()
        elif path.is_file() and path not in wanted:
            path.unlink()
    for path, contents in wanted.items():
        if not path.is_file() or path.read_bytes() != contents:
            write(path, contents)


def _claim(folder: Path, docs: Path) -> None:
    """Files are deleted from this folder, so it must be one that we made."""
    if folder.resolve().is_relative_to(docs.resolve()) or docs.resolve().is_relative_to(folder.resolve()):
        raise CourseError(f'public_copy must be a folder beside "{docs.name}", such as "public".')
    if folder.exists() and not (folder / _MARKER).is_file() and (folder.is_file() or any(folder.iterdir())):
        raise CourseError(f'public_copy would overwrite "{folder.name}". Name a folder that does not exist.')


def _attachments(worksheet: Worksheet, docs: Path, name: str) -> list[Path]:
    top, docs = front_matter(worksheet.path, worksheet.lines), docs.resolve()
    paths = [((docs / name).parent / file).resolve() for file in top.get("files", texts, [])]
    if outside := [path for path in paths if not path.is_relative_to(docs)]:
        raise top.error(f'move "{outside[0].name}" into "{docs.name}", so that git is given it.', "files")
    return [path.relative_to(docs) for path in paths]
