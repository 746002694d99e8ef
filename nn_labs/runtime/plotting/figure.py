"""A figure: a sheet that holds one chart or a grid of them."""

import itertools
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from .arguments import Artist, Json, choice, number, strict, unsupported
from .axes import Axes, Cell, Colorbar
from .axis import Axis
from .marks import Mark
from .text import FONT_KEYWORDS, font, plain

MAX_AXES = 100
# The page chooses resolution and spacing itself, so these have nothing to change.
LAYOUT_KEYWORDS = ("dpi", "layout", "tight_layout", "constrained_layout")

_serials = itertools.count()


class Figure(Artist):
    def __init__(self, figsize: Any, show: Callable[["Figure"], None]) -> None:
        self._show, self.serial = show, next(_serials)
        self.set_size_inches((6.4, 4.8) if figsize is None else figsize)
        self.clear()

    def clear(self) -> None:
        self.axes: list[Axes] = []
        self.current: Axes | None = None
        self.drawn = Counter[str]()
        self._title, self._font = "", font()

    clf = clear

    @strict()
    def set_size_inches(self, w: Any, h: Any = None) -> None:
        size = w if h is None else (w, h)
        if np.shape(size) != (2,):
            raise ValueError("figsize must be (width, height) in inches, such as (8, 4).")
        self.size = [number("figsize, in inches,", side, 0.5, 100) for side in size]

    def gca(self) -> Axes:
        return self.current or self.add_subplot()

    @strict()
    def add_subplot(self, *args: Any, sharex: Axes | None = None, sharey: Axes | None = None) -> Axes:
        """The chart at a place in a grid: (rows, columns, place) or 121. Places count from 1, row by row."""
        args = (
            tuple(map(int, str(args[0]))) if len(args) == 1 and str(args[0]).isdigit() else args or (1, 1, 1)
        )
        if len(args) != 3:
            raise TypeError("subplot needs rows, columns and a place, such as subplot(1, 2, 1).")
        if not all(other is None or isinstance(other, Axes) for other in (sharex, sharey)):
            raise TypeError("In subplot, sharex= and sharey= take the chart to share with.")
        rows, columns = _grid_shape(args[0], args[1])
        if _whole("The place", args[2]) not in range(1, rows * columns + 1):
            raise ValueError(f"A {rows} × {columns} grid has places 1 to {rows * columns}, not {args[2]}.")
        row, column = divmod(int(args[2]) - 1, columns)
        cell = (column / columns, row / rows, 1 / columns, 1 / rows)
        self.current = next((axes for axes in self.axes if axes.cell == cell), None)
        self.current = self.current or self._add(
            cell, sharex.xaxis if sharex else None, sharey.yaxis if sharey else None
        )
        return self.current

    def _add(self, cell: Cell, xaxis: Axis | None, yaxis: Axis | None) -> Axes:
        covered = [axes for axes in self.axes if _overlap(axes.cell, cell)]
        if any(axes.marks for axes in covered):
            raise ValueError(
                "This subplot would cover a chart that is drawn already. Call plt.figure() first."
            )
        self.axes = [*(axes for axes in self.axes if axes not in covered), Axes(self, cell, xaxis, yaxis)]
        return self.axes[-1]

    @strict()
    def subplots(
        self,
        nrows: int = 1,
        ncols: int = 1,
        *,
        sharex: Any = False,
        sharey: Any = False,
        squeeze: bool = True,
    ) -> Any:
        grid = np.empty(_grid_shape(nrows, ncols), dtype=object)
        for place, (row, column) in enumerate(np.ndindex(grid.shape), start=1):
            first = {True: grid[0, 0], "all": grid[0, 0], "row": grid[row, 0], "col": grid[0, column]}
            partners = {**first, False: None, "none": None}
            grid[row, column] = self.add_subplot(
                *grid.shape,
                place,
                sharex=partners[choice("sharex", sharex, partners)],
                sharey=partners[choice("sharey", sharey, partners)],
            )
        if not squeeze:
            return grid.view(AxesArray)
        return grid.item() if grid.size == 1 else grid.squeeze().view(AxesArray)

    @strict(also=FONT_KEYWORDS)
    def suptitle(self, t: Any, **style: Any) -> None:
        self._title, self._font = plain(t), font(**style, default=13)

    @strict(also=("shrink", "fraction", "pad"))
    def colorbar(
        self, mappable: Any = None, *, ax: Any = None, label: Any = None, ticks: Any = None, **_spacing: Any
    ) -> Colorbar:
        """Show what the colours of an image, a contour plot or scatter(..., c=numbers) stand for."""
        owners = {mark: axes for axes in (*self.axes, self.gca()) for mark in axes.marks if mark.colour_scale}
        if mappable is None and owners:
            mappable = [*owners, *(mark for mark in owners if owners[mark] is self.current)][-1]
        if not (isinstance(mappable, Mark) and mappable in owners and mappable.colour_scale):
            raise ValueError(
                "colorbar needs colours to explain: imshow, contourf or scatter(..., c=numbers)."
            )
        axes = owners[mappable] if ax is None else np.ravel(ax)[-1]
        if axes.colour_bar is not None:
            raise ValueError(unsupported("A second colorbar on one chart", ""))
        bar = axes.colour_bar = Colorbar(mappable.colour_scale, label, ticks)
        return bar

    def tight_layout(self, *_args: Any, **_spacing: Any) -> None:
        """Does nothing: the page always makes room for labels."""

    subplots_adjust = tight_layout

    def show(self) -> None:
        self._show(self)

    def export(self) -> Json:
        axes = [axes.export() for axes in self.axes]
        return {"size": list(self.size), "title": self._title, "font": self._font, "axes": axes}


class AxesArray(np.ndarray[Any, np.dtype[np.object_]]):
    """The charts of `subplots`. Calling a chart's method on all of them is a common slip."""

    quiet = True

    def __getattr__(self, name: str) -> Any:
        advice = f" Pick one first: axes[{', '.join('0' * self.ndim)}].{name}(...)." * hasattr(Axes, name)
        raise AttributeError(f"This is an array of {self.size} charts, which has no {name}.{advice}")


def _whole(what: str, value: Any) -> int:
    if not isinstance(value, int | np.integer):
        raise TypeError(f"{what} must be a whole number, not {value!r}.")
    return int(value)


def _grid_shape(rows: Any, columns: Any) -> tuple[int, int]:
    shape = _whole("The number of rows", rows), _whole("The number of columns", columns)
    if min(shape) < 1 or shape[0] * shape[1] > MAX_AXES:
        raise ValueError(f"A figure holds 1 to {MAX_AXES} charts, not {rows} × {columns}.")
    return shape


def _overlap(a: Cell, b: Cell) -> bool:
    return all(min(a[i] + a[i + 2], b[i] + b[i + 2]) - max(a[i], b[i]) > 1e-9 for i in (0, 1))
