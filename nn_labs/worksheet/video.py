"""The `video` block."""

import re
from typing import Any

from nn_labs.worksheet.block import Block
from nn_labs.worksheet.source import Source, text


def read_video(source: Source) -> Block:
    source.allow(["youtube", "title"])
    public = {"youtube": source.need("youtube", _youtube_id), "title": source.need("title", text)}
    return Block(source, f"video-at-{source.first_line}", public)


def _youtube_id(name: str, value: Any) -> str:
    found = re.fullmatch(r"(?:https://\S*(?:v=|be/|embed/))?([\w-]{11})(?:[?&].*)?", text(name, value))
    if not found:
        raise ValueError(
            f'{name} must be a video\'s address, or the 11 characters after its "v=", not "{value}".'
        )
    return found[1]
