"""Chooses a legend's entries and its place."""

from typing import Any

import numpy as np

from .arguments import Artist, Json, choice
from .axis import Axis
from .marks import Mark
from .text import font, plain

# Shares of the free space, rightwards and upwards, in the order of matplotlib's numbers 1 to 10.
PLACES = {
    "upper right": (1, 1),
    "upper left": (0, 1),
    "lower left": (0, 0),
    "lower right": (1, 0),
    "right": (1, 0.5),
    "center left": (0, 0.5),
    "center right": (1, 0.5),
    "lower center": (0.5, 0),
    "upper center": (0.5, 1),
    "center": (0.5, 0.5),
}
WITH_SYMBOL = ("line", "hline", "vline", "scatter", "bar", "hist", "area")
_MOST_POINTS = 20_000  # enough to tell which corner is emptiest


class Legend(Artist):
    def __init__(
        self, marks: list[Mark], handles: Any, labels: Any, loc: Any, title: Any, fontsize: Any, frame: bool
    ) -> None:
        names = ["best", *PLACES]
        choice("loc", loc, [*names, *range(len(names))])
        self._loc = names[loc] if isinstance(loc, int) else loc
        self._look = {"title": plain(title), "font": font(fontsize), "frame": bool(frame)}
        drawn = [mark for mark in marks if mark.fields["kind"] in WITH_SYMBOL]
        if handles is not None and not all(handle in drawn for handle in handles):
            raise ValueError("A legend's handles must be drawn on this chart, as in: line, = plt.plot(x, y).")
        if isinstance(labels, str):
            raise TypeError(f"legend needs a list of labels: legend([{labels!r}]).")
        chosen = drawn if handles is None else handles
        labels = [mark.fields["label"] for mark in chosen] if labels is None else map(plain, labels)
        self._entries = [
            {"label": label, "mark": marks.index(mark)}
            for mark, label in zip(chosen, labels, strict=False)
            if label and not label.startswith("_")
        ]
        if not self._entries:
            # matplotlib warns and carries on, and so must code that is pasted here.
            print('legend() found nothing to list. Draw first, with a label: plt.plot(x, y, label="loss").')

    def export(self, marks: list[Mark], xaxis: Axis, yaxis: Axis, inches: tuple[float, float]) -> Json | None:
        if not self._entries:
            return None
        place = PLACES.get(self._loc) or self._emptiest(marks, xaxis, yaxis, inches)
        return {"entries": self._entries, "place": list(place), **self._look}

    def _emptiest(
        self, marks: list[Mark], xaxis: Axis, yaxis: Axis, inches: tuple[float, float]
    ) -> tuple[float, float]:
        width = (0.8 + 0.08 * max(len(str(entry["label"])) for entry in self._entries)) / inches[0]
        height = (0.3 + 0.25 * (len(self._entries) + bool(self._look["title"]))) / inches[1]
        width, height = min(width, 1), min(height, 1)
        with np.errstate(all="ignore"):
            xs, ys = zip(*(_outline(mark) for mark in marks), strict=True)
            step = 1 + sum(map(len, xs)) // _MOST_POINTS
            x, y = _shares(np.concatenate(xs)[::step], xaxis), _shares(np.concatenate(ys)[::step], yaxis)

            def hidden(place: tuple[float, float]) -> int:
                across, up = x - place[0] * (1 - width), y - place[1] * (1 - height)
                return int(((across >= 0) & (across <= width) & (up >= 0) & (up <= height)).sum())

            return min(PLACES.values(), key=hidden)


def _outline(mark: Mark) -> tuple[Any, Any]:
    """Points that a legend should keep clear of."""
    kind, x, y = (mark.fields[key] for key in ("kind", "x", "y"))
    if kind in ("bar", "hist"):
        return np.repeat(x, 8), np.linspace(mark.fields["bottom"], mark.fields["bottom"] + y, 8).T.ravel()
    if kind == "line" and 1 < len(x) < 100:  # a few points can still make a long line
        steps = np.linspace(0, len(x) - 1, 100)
        return np.interp(steps, np.arange(len(x)), x), np.interp(steps, np.arange(len(x)), y)
    return (x, y) if kind in ("line", "scatter", "area", "text") else ([], [])


def _shares(values: Any, axis: Axis) -> Any:
    start, end = axis.limits()
    if axis.scale == "log":
        values, start, end = np.log(values), np.log(start), np.log(end)
    return (values - start) / (end - start)
