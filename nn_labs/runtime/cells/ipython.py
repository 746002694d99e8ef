"""The parts of `IPython.display` that notebooks in courses use, so that their cells can be pasted in."""

import re
from dataclasses import dataclass

from nn_labs.runtime.cells import output
from nn_labs.runtime.cells.output import display
from nn_labs.runtime.wire import Json

__all__ = ["HTML", "YouTubeVideo", "clear_output", "display"]


class YouTubeVideo:
    def __init__(self, id: str, *_size: object, **_options: object) -> None:
        if not re.fullmatch(r"[\w-]{11}", id):
            raise ValueError(f'A YouTube id is the 11 characters after "v=" in its address, not "{id}".')
        self.id = id

    def as_output(self) -> Json:
        return {"video": self.id}


@dataclass
class HTML:
    data: str

    def as_output(self) -> Json:
        frame = re.search(r"<iframe[^>]*\ssrc\s*=\s*[\"']?\s*(https://[^\"'\s>]+)", self.data, re.IGNORECASE)
        if not frame:
            return {"html": self.data[: output.MOST_CHARACTERS]}
        video = re.match(r"https://(www\.)?youtube(-nocookie)?\.com/embed/([\w-]{11})", frame[1])
        return {"video": video[3]} if video else {"link": frame[1]}


def clear_output(wait: bool = False) -> None:
    output.current().clear()
