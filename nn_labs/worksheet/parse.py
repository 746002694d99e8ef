"""From a Markdown file to its blocks."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from nn_labs.worksheet.block import Block, identifier
from nn_labs.worksheet.playground import read_playground
from nn_labs.worksheet.scan import scan
from nn_labs.worksheet.source import WorksheetError

READERS = {"playground": read_playground}


@dataclass(frozen=True)
class Worksheet:
    path: str
    id: str | None
    """Names its students' stored work. A page without one stores nothing."""
    lines: list[str]
    blocks: list[Block]


def parse(path: str, contents: str, other_kinds: Collection[str] = ()) -> Worksheet:
    lines = contents.replace("\r\n", "\n").split("\n")
    blocks = [READERS[source.kind](source) for source in scan(path, lines, READERS, other_kinds)]
    first_with: dict[str, Block] = {}
    for block in blocks:
        if (first := first_with.setdefault(block.id, block)) is not block:
            message = (
                f'the id "{block.id}" is already used on line {first.source.first_line}. Choose another.'
            )
            raise block.source.error(message, "id")
    return Worksheet(path, _worksheet_id(path, lines), lines, blocks)


def _worksheet_id(path: str, lines: list[str]) -> str | None:
    front_matter = lines[1 : lines.index("---", 1)] if lines[0] == "---" and "---" in lines[1:] else []
    for number, line in enumerate(front_matter, start=2):
        if found := re.fullmatch(r"worksheet:\s*[\"']?(.*?)[\"']?\s*(\s#.*)?", line):
            try:
                return identifier("worksheet", found[1])
            except ValueError as error:
                raise WorksheetError(path, number, str(error)) from None
    return None
