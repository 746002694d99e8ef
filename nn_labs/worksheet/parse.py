"""From a Markdown file to its blocks."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from nn_core.validation import suggest
from nn_labs.runtime.wire import Json
from nn_labs.worksheet import maths
from nn_labs.worksheet.block import Block, identifier
from nn_labs.worksheet.cell import read_cell
from nn_labs.worksheet.front_matter import attached_files, front_matter, title_of
from nn_labs.worksheet.hand_in import read_hand_in
from nn_labs.worksheet.marking import read_marking
from nn_labs.worksheet.packing import unpack, without_keys
from nn_labs.worksheet.playground import read_playground
from nn_labs.worksheet.question import read_question
from nn_labs.worksheet.scan import scan
from nn_labs.worksheet.source import Source, WorksheetError
from nn_labs.worksheet.summary import read_summary
from nn_labs.worksheet.sweep import read_sweep, tie_sweeps
from nn_labs.worksheet.video import read_video

READERS: dict[str, Callable[[Source], Block]] = {
    "playground": read_playground,
    "cell": read_cell,
    "question": read_question,
    "sweep": read_sweep,
    "summary": read_summary,
    "video": read_video,
    "hand-in": read_hand_in,
    "marking": read_marking,
}


@dataclass(frozen=True)
class Worksheet:
    path: str
    id: str | None
    """Names its students' stored work. A page without one stores nothing."""
    lines: list[str]
    blocks: list[Block]
    files: dict[str, str]

    @property
    def title(self) -> str:
        return title_of(self.lines) or self.id or ""

    @property
    def is_public_copy(self) -> bool:
        """Whether its solutions have been removed."""
        return any(block.source.packed is not None for block in self.blocks)

    @cached_property
    def public_source(self) -> str:
        return without_keys(self.lines, self.blocks)

    @property
    def needs_python(self) -> bool:
        return any(block.source.kind != "video" for block in self.blocks)

    @property
    def can_be_saved(self) -> bool:
        """Whether it has Save offline. A page that only shows a playground as an illustration does not."""
        is_tool = any(block.public.get("address") or block.source.kind == "marking" for block in self.blocks)
        return is_tool or (bool(self.id) and self.needs_python)

    def specs(self, *, private: bool = False) -> list[Json]:
        """All that is published of each block, and if `private`, its hidden check too."""
        return [block.spec(private=private) for block in self.blocks]


def parse(
    path: str,
    contents: str,
    folder: Path = Path(),
    other_kinds: Collection[str] = (),
    own_maths: bool = False,
) -> Worksheet:
    """`path` is for messages, and `folder` is where attached files are."""
    lines = contents.replace("\r\n", "\n").split("\n")
    blocks = [READERS[source.kind](unpack(source)) for source in scan(path, lines, READERS, other_kinds)]
    if not blocks:
        return Worksheet(path, None, lines, [], {})

    if len(blocks) > 1 and (marking := [block for block in blocks if block.source.kind == "marking"]):
        raise marking[0].source.error("marking needs a page of its own, with no other block.")
    top = front_matter(path, lines)
    worksheet = Worksheet(
        path, top.get("worksheet", identifier, None), lines, blocks, attached_files(top, folder)
    )
    if not worksheet.id and any(
        block.source.kind not in ("playground", "sweep", "video", "marking") for block in blocks
    ):
        name = re.sub(r"\W+", "-", Path(path).stem)
        raise top.error(
            f"students' work is stored under a name. "
            f'Start the file with the lines "---", "worksheet: {name}", "---".'
        )
    _number_blocks(lines, blocks)
    _check_names(blocks)
    tie_sweeps(blocks)
    if not own_maths:
        _check_maths(worksheet)
    return worksheet


def check_ids(worksheets: Iterable[Worksheet]) -> None:
    """Two worksheets with one name would overwrite each other's stored work."""
    first_with: dict[str, Worksheet] = {}
    for worksheet in worksheets:
        if worksheet.id and (first := first_with.setdefault(worksheet.id, worksheet)) is not worksheet:
            message = f'the name "{worksheet.id}" is already used by {first.path}. Choose another.'
            raise front_matter(worksheet.path, worksheet.lines).error(message, "worksheet")


def _number_blocks(lines: list[str], blocks: list[Block]) -> None:
    """Gives each block its title, its part (the ## heading above it), and the count of cells down to it."""
    part, end, cells, questions = "", 0, 0, 0
    for block in blocks:
        between = maths.without_code("\n".join(lines[end : block.source.first_line]))
        part = [part, *re.findall(r"(?m)^## +(.*?)\s*(?:\{.*\})?$", between)][-1]
        end = block.source.last_line
        if block.source.kind == "cell":
            cells += 1
            block.public["title"] = block.public["title"] or f"Cell {cells}"
        if block.source.kind == "question":
            questions += 1
            block.public["title"] = f"Question {questions}"
        block.public |= {"part": part, "cells_above": cells}


def _check_names(blocks: list[Block]) -> None:
    first_with: dict[str, Block] = {}
    for block in blocks:
        names = {"id": block.id} | ({"file": block.public["title"]} if block.public.get("is_file") else {})
        for option, name in names.items():
            if (first := first_with.setdefault(name, block)) is not block:
                message = f'the {option} "{name}" is already used on line {first.source.first_line}.'
                raise block.source.error(message, option)
    playgrounds = [block.id for block in blocks if block.source.kind == "playground"]
    for block in blocks:
        named = [
            *block.public.get("playgrounds", ()),
            block.public.get("evidence"),
            block.public.get("playground"),
        ]
        for id in named:
            if id and id not in playgrounds:
                raise block.source.error(
                    f'there is no playground "{id}" on this page. {suggest(id, playgrounds)}'
                )


def _check_maths(worksheet: Worksheet) -> None:
    contents = "\n".join(worksheet.lines)
    for formula, problem in maths.mistakes(contents):
        line = contents[: contents.find(formula)].count("\n") + 1
        raise WorksheetError(
            worksheet.path, line, f"{formula} is not valid maths: {problem} For a plain dollar, write \\$."
        )
