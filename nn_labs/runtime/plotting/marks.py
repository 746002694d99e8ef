"""What one drawing call leaves behind, and how much of it a figure may hold."""

from collections import Counter
from typing import Any

import numpy as np

from .arguments import Artist, Json, listed, number
from .colours import ColourScale, Pixels
from .grids import png_url
from .text import plain

# Beyond these the page would stall.
LIMITS = {"points": 500_000, "bars": 5_000, "grid cells": 2_000_000, "drawing calls": 2_000}
# matplotlib's order of painting: pictures and bars, then the grid at 1.5, lines, and text on top.
ZORDERS = {"image": 0, "line": 2, "hline": 2, "vline": 2, "contour": 2, "text": 3}


class Budget:
    """One chart's part of what its figure holds. `total` is the figure's, and its charts share it."""

    def __init__(self, total: Counter[str]) -> None:
        self._total, self._own = total, Counter[str]()

    def give_back(self) -> None:
        self._total -= self._own
        self._own.clear()

    def spend(self, what: str, amount: int) -> None:
        if (total := self._total[what] + amount) > LIMITS[what]:
            advice = "Collect the values in a list and plot it once, after the loop."
            if what != "drawing calls":
                advice = "Draw fewer: values[::10] keeps every tenth."
            raise ValueError(
                f"This figure would have {total:,} {what}; the limit is {LIMITS[what]:,}. {advice}"
            )
        self._total[what] = total
        self._own[what] += amount


class Mark(Artist):
    def __init__(self, kind: str, label: Any = None, zorder: Any = None, **fields: Any) -> None:
        zorder = ZORDERS.get(kind, 1) if zorder is None else number("zorder", zorder)
        self.fields: Json = {"kind": kind, "label": plain(label), "zorder": zorder, **fields}
        self.colour_scale: ColourScale | None = None
        self.picture: Pixels | None = None  # rows from y[0] to y[-1], columns from x[0] to x[-1]

    def set_label(self, label: Any) -> None:
        self.fields["label"] = plain(label)

    def export(self, x_inverted: bool, y_inverted: bool) -> Json:
        result = {key: listed(v) if isinstance(v, np.ndarray) else v for key, v in self.fields.items()}
        if self.picture is not None:
            x, y = self.fields["x"], self.fields["y"]
            rightwards = 1 if (x[0] < x[-1]) != x_inverted else -1
            downwards = 1 if (y[0] < y[-1]) == y_inverted else -1
            result["url"] = png_url(self.picture[::downwards, ::rightwards])
        return result
