"""One chart: the titles, limits, ticks, grid, legend and colour bar around its data."""

from typing import TYPE_CHECKING, Any

import numpy as np

from .arguments import Artist, Json, choice, number, strict, unsupported
from .axis import Axis, Limits
from .colours import ColourScale, css_list
from .drawing import Drawing, angle
from .legend import Legend
from .marks import Budget, Mark
from .styles import STROKE_KEYWORDS, given, stroke
from .text import FONT_KEYWORDS, font, plain

if TYPE_CHECKING:
    from .figure import Figure

Cell = tuple[float, float, float, float]  # left, top, width and height, as shares of the figure
# A turned label is always anchored at its tick, which is what `ha` is used to ask for.
TICK_KEYWORDS = (*FONT_KEYWORDS, "rotation", "horizontalalignment")


class Colorbar(Artist):
    def __init__(self, scale: ColourScale, label: Any, ticks: Any) -> None:
        self._scale, self._label, self._axis = scale, plain(label), Axis("y")
        self._axis.set_limits(scale.low, scale.high)
        if ticks is not None:
            self._axis.set_ticks(ticks)

    @strict()
    def set_label(self, label: Any) -> None:
        self._label = plain(label)

    def export(self, inches: float) -> Json:
        scale, steps = self._scale, np.linspace(*self._axis.limits(), 129)
        middles = (steps[:-1] + steps[1:]) / 2
        if scale.levels is None:
            pixels = scale.pixels(middles)
        else:
            pixels = scale.cmap.table[(np.searchsorted(scale.levels, middles) - 1).clip(0, scale.cmap.N - 1)]
        return {"label": self._label, "colors": css_list(pixels), "axis": self._axis.export(inches)}


class Axes(Drawing):
    def __init__(self, figure: "Figure", cell: Cell, xaxis: Axis | None = None, yaxis: Axis | None = None):
        super().__init__(Budget(figure.drawn), xaxis or Axis("x"), yaxis or Axis("y"))
        self.figure, self.cell = figure, cell
        self.colour_bar: Colorbar | None = None
        self._texts = {"title": "", "xlabel": "", "ylabel": ""}
        self._fonts = {name: font() for name in self._texts}
        self._grid: dict[str, Json | None] = {"x": None, "y": None}
        self._legend: Legend | None = None
        self._frame, self._widen = True, False

    def clear(self) -> None:
        self.budget.give_back()
        others = [axis for axes in self.figure.axes if axes is not self for axis in (axes.xaxis, axes.yaxis)]
        shared = [axis if axis in others else None for axis in (self.xaxis, self.yaxis)]
        Axes.__init__(self, self.figure, self.cell, *shared)

    cla = clear

    @strict(also=FONT_KEYWORDS)
    def set_title(self, label: Any, **style: Any) -> None:
        self._texts["title"], self._fonts["title"] = plain(label), font(**style, default=12)

    @strict(also=FONT_KEYWORDS)
    def set_xlabel(self, xlabel: Any, **style: Any) -> None:
        self._texts["xlabel"], self._fonts["xlabel"] = plain(xlabel), font(**style)

    @strict(also=FONT_KEYWORDS)
    def set_ylabel(self, ylabel: Any, **style: Any) -> None:
        self._texts["ylabel"], self._fonts["ylabel"] = plain(ylabel), font(**style)

    @strict()
    def set_xlim(self, left: Any = None, right: Any = None, *, xmin: Any = None, xmax: Any = None) -> Limits:
        return self.xaxis.set_limits(left if xmin is None else xmin, right if xmax is None else xmax)

    @strict()
    def set_ylim(self, bottom: Any = None, top: Any = None, *, ymin: Any = None, ymax: Any = None) -> Limits:
        return self.yaxis.set_limits(bottom if ymin is None else ymin, top if ymax is None else ymax)

    def get_xlim(self) -> tuple[float, float]:
        return self.xaxis.limits()

    def get_ylim(self) -> tuple[float, float]:
        return self.yaxis.limits()

    def invert_xaxis(self) -> None:
        self.xaxis.inverted = not self.xaxis.inverted

    def invert_yaxis(self) -> None:
        self.yaxis.inverted = not self.yaxis.inverted

    @strict()
    def set_xscale(self, value: str) -> None:
        self.xaxis.set_scale(value)

    @strict()
    def set_yscale(self, value: str) -> None:
        self.yaxis.set_scale(value)

    def semilogx(self, *args: Any, **style: Any) -> list[Mark]:
        self.set_xscale("log")
        return self.plot(*args, **style)

    def semilogy(self, *args: Any, **style: Any) -> list[Mark]:
        self.set_yscale("log")
        return self.plot(*args, **style)

    def loglog(self, *args: Any, **style: Any) -> list[Mark]:
        self.set_xscale("log")
        return self.semilogy(*args, **style)

    @strict(also=TICK_KEYWORDS)
    def set_xticks(self, ticks: Any = None, labels: Any = None, **style: Any) -> None:
        _change_ticks(self.xaxis, ticks, labels, **style)

    @strict(also=TICK_KEYWORDS)
    def set_yticks(self, ticks: Any = None, labels: Any = None, **style: Any) -> None:
        _change_ticks(self.yaxis, ticks, labels, **style)

    def set_xticklabels(self, labels: Any, **style: Any) -> None:
        self.set_xticks(None, labels, **style)

    def set_yticklabels(self, labels: Any, **style: Any) -> None:
        self.set_yticks(None, labels, **style)

    def set(self, **settings: Any) -> None:
        """set(title="Loss", xlim=(0, 9)) calls set_title and set_xlim."""
        known = [name.removeprefix("set_") for name in dir(Axes) if name.startswith("set_")]
        for name in sorted(settings, key=lambda name: name.endswith("ticklabels")):
            if name not in known:
                raise TypeError(unsupported(f"set({name}=...)", name, known))
            getattr(self, f"set_{name}")(settings[name])

    @strict(also=STROKE_KEYWORDS)
    def grid(self, visible: Any = None, which: str = "major", axis: str = "both", **style: Any) -> None:
        """grid(True) draws a line at each tick. With no arguments, it switches the grid over."""
        choice("which", which, ["major", "both"])  # there are no minor ticks
        look = stroke(**{"color": "#b0b0b0", "linewidth": 0.8, **given(**style)})
        for name in "xy" if choice("axis", axis, ["both", "x", "y"]) == "both" else axis:
            on = bool(style) or (self._grid[name] is None if visible is None else bool(visible))
            self._grid[name] = look if on else None

    @strict()
    def legend(
        self,
        *args: Any,
        handles: Any = None,
        labels: Any = None,
        loc: Any = "best",
        title: Any = None,
        fontsize: Any = None,
        frameon: bool = True,
    ) -> Legend:
        """List what was drawn with label=..., or give the names here: legend(["train", "test"])."""
        if len(args) > 2 or (len(args) == 2 and isinstance(args[0], str)):
            raise TypeError(f"legend needs its labels in one list: legend({list(args)!r}).")
        if args:
            handles, labels = (handles, *args)[-2:]
        self._legend = Legend(self.marks, handles, labels, loc, title, fontsize, frameon)
        return self._legend

    @strict()
    def axis(self, option: Any = None) -> tuple[float, ...]:
        """axis("off"), axis("equal") or axis([xmin, xmax, ymin, ymax])."""
        if option is None:
            return (*self.get_xlim(), *self.get_ylim())
        if isinstance(option, bool):
            self._frame = option
        elif not isinstance(option, str):
            if np.shape(option) != (4,):
                raise ValueError("axis needs four limits: [xmin, xmax, ymin, ymax].")
            self.set(xlim=option[:2], ylim=option[2:])
        elif choice("axis", option, ["on", "off", "equal", "scaled", "auto", "tight"]) in ("on", "off"):
            self._frame = option == "on"
        else:
            self.set_aspect("auto" if option in ("auto", "tight") else "equal")
            self._widen = option == "equal"
        return Limits(self.axis())

    def set_axis_off(self) -> None:
        self._frame = False

    def export(self) -> Json:
        width, height = (
            share * inches for share, inches in zip(self.cell[2:], self.figure.size, strict=True)
        )
        inches = (max(width - 0.8, width / 2), max(height - 0.7, height / 2))  # without the labels
        xlim, ylim = self.get_xlim(), self.get_ylim()
        if self._widen and self.aspect:
            # axis("equal") shows more of the plane, where "scaled" shrinks the frame.
            excess = abs((xlim[1] - xlim[0]) / (ylim[1] - ylim[0])) * inches[1] / inches[0]
            xlim, ylim = self.xaxis.widened(1 / max(excess, 1e-9)), self.yaxis.widened(min(excess, 1e9))
        return {
            **self._texts,
            "cell": list(self.cell),
            "fonts": dict(self._fonts),
            "frame": self._frame,
            "aspect": self.aspect,
            "grid": any(self._grid.values()),
            "xaxis": {**self.xaxis.export(inches[0], xlim), "grid": self._grid["x"]},
            "yaxis": {**self.yaxis.export(inches[1], ylim), "grid": self._grid["y"]},
            "marks": [mark.export(self.xaxis.inverted, self.yaxis.inverted) for mark in self.marks],
            "legend": self._legend and self._legend.export(self.marks, self.xaxis, self.yaxis, inches),
            "colorbar": self.colour_bar and self.colour_bar.export(inches[1]),
        }


def _change_ticks(axis: Axis, ticks: Any, labels: Any, rotation: Any = None, **style: Any) -> None:
    choice("ha", style.pop("horizontalalignment", "center"), ["left", "center", "right"])
    if ticks is not None:
        axis.set_ticks(ticks)
    if labels is not None:
        axis.set_labels(labels)
    if style:
        axis.tick_style |= font(**style)
    if rotation is not None:
        axis.tick_style["rotation"] = number("rotation", angle(rotation), -90, 90)
