"""The `marking` block, and what its page is told of the course's worksheets."""

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from nn_labs.runtime.wire import Json
from nn_labs.worksheet.block import Block
from nn_labs.worksheet.source import Source

if TYPE_CHECKING:
    from nn_labs.worksheet.parse import Worksheet

PRIVATE_PAGE = "---\nhide: [navigation, toc]\n---\n\n# Marking\n\n/// marking\n///\n"


def read_marking(source: Source) -> Block:
    source.allow([])
    return Block(source, "marking", {})


def page_data(course: Iterable["Worksheet"], to_html: Callable[[str], str], *, private: bool) -> Json:
    """The worksheets that can be handed in. Only the tutor's private copy gets what is never published."""
    worksheets = [
        {
            "id": worksheet.id,
            "title": worksheet.title,
            "tasks": _tasks(worksheet.blocks, to_html, private),
            "files": worksheet.files,
        }
        for worksheet in course
        if any(block.source.kind == "hand-in" for block in worksheet.blocks)
    ]
    return {"is_private": private, "worksheets": sorted(worksheets, key=lambda found: str(found["title"]))}


def _tasks(blocks: Iterable[Block], to_html: Callable[[str], str], private: bool) -> list[Json]:
    def html(markdown: str) -> str:
        # A picture's address is relative to its worksheet, so here it is only named.
        return re.sub(r'<img (?:[^>]*?alt="([^"]*)")?[^>]*>', r"[picture: \1]", to_html(markdown))

    return [
        {
            **block.spec(private=private),
            "prompt": html(block.source.prose),
            "choices_html": [
                re.sub(r"^<p>|</p>$", "", html(text)) for role, text in block.passages if role == "choice"
            ],
            "solution": _solution(block) if private else None,
        }
        for block in blocks
        if "marks" in block.public
    ]


def _solution(block: Block) -> Json | None:
    fence = block.source.fences.get("solution")
    return block.solution or ({"code": fence.text} if fence else None)
