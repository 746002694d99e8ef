"""What a cell shows: text as it is printed, values, and figures."""

import io
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

import numpy as np

from nn_labs.runtime.wire import Json

MOST_CHARACTERS = 50_000
MOST_LINES = 1_000
MOST_ITEMS = 50
_MOST_WRITES = 10_000
_TAIL_LINES = 10


class Output(io.TextIOBase):
    """Stands in for `sys.stdout`. Past its limits it keeps only the last few lines, to show at the end."""

    encoding = "utf-8"

    def __init__(self, send: Callable[[Json], object]) -> None:
        self.send = send
        self.text = ""
        self.figures: list[Json] = []
        self._writes = self._lines = self._items = 0
        self._tail: deque[str] | None = None
        self._live: list[object] = []

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        length = len(text)
        if self._tail is None:
            lines = text[: MOST_CHARACTERS - len(self.text)].splitlines(keepends=True)
            shown = "".join(lines[: MOST_LINES - self._lines])
            self._writes += 1
            self._lines += shown.count("\n")
            self.text += shown
            if shown:
                self.send({"text": shown})
            text = text[len(shown) :]
            if text or self._writes >= _MOST_WRITES:
                self._tail = deque(maxlen=200)
                self.send(
                    {"notice": "The output is too long, so it is cut here. Its last lines follow at the end."}
                )
        if self._tail is not None:
            self._tail.append(text[-2000:])
        return length

    def show(self, item: Json) -> None:
        """Send something that is not text, such as {"figure": …}."""
        self._items += 1
        if self._items <= MOST_ITEMS:
            self.figures += [item["figure"]] if "figure" in item else []
            self.send(item)
        elif self._items == MOST_ITEMS + 1:
            self.send({"notice": f"Only the first {MOST_ITEMS} pictures are shown."})

    def show_live(self, owner: object, fixed: Json, changing: Json) -> None:
        """Show an item once, and after that send only its changes, for the page to make in place."""
        if owner in self._live:
            self.send({"update": self._live.index(owner), **changing})
            return
        self.show({"live": len(self._live), **fixed, **changing})
        if self._items <= MOST_ITEMS:
            self._live.append(owner)

    def clear(self) -> None:
        if self._writes < _MOST_WRITES:
            self._live = []
            self.text, self.figures, self._lines, self._items, self._tail = "", [], 0, 0, None
            self._writes += 1
            self.send({"clear": True})

    def finish(self) -> None:
        if self._tail:
            self.send({"text": "".join("".join(self._tail)[-2000:].splitlines(keepends=True)[-_TAIL_LINES:])})


_current = [Output(lambda item: None)]


def current() -> Output:
    return _current[-1]


@contextmanager
def capture(send: Callable[[Json], object]) -> Iterator[Output]:
    output = Output(send)
    _current.append(output)
    try:
        with redirect_stdout(output), redirect_stderr(output):
            yield output
    finally:
        _current.pop()
        output.finish()


def display(*values: object) -> None:
    """Show values as a notebook would."""
    for value in values:
        if callable(item := getattr(type(value), "as_output", None)):
            if shown := item(value):
                current().show(shown)
        elif not _is_quiet(value):
            current().write(repr(value) + "\n")


def _is_quiet(value: object) -> bool:
    """Whether it is what a plotting call returns, which nobody wants to read."""
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = value.ravel()[:3].tolist()
    if isinstance(value, list | tuple):
        return any(
            getattr(type(item), "quiet", False) or (type(item) is list and _holds_quiet(item))
            for item in value[:3]
        )
    return value is None or getattr(type(value), "quiet", False) is True


def _holds_quiet(items: list[object]) -> bool:
    return bool(items) and getattr(type(items[0]), "quiet", False) is True
