"""pyplot's "current figure", and the modules that students import."""

import functools
from collections.abc import Callable
from types import ModuleType
from typing import Any

from .arguments import Json, strict, unsupported
from .axes import Axes
from .colours import MAP_NAMES, get_cmap, listed_colormap
from .figure import LAYOUT_KEYWORDS, Figure

MAX_OPEN = 50
# plt.plot is Axes.plot on the current chart, plt.title is Axes.set_title, and so on.
AXES_CALLS = (
    *("plot", "semilogx", "semilogy", "loglog", "scatter", "bar", "hist", "fill_between", "imshow"),
    *("contour", "contourf", "axhline", "axvline", "text", "legend", "grid", "axis", "cla"),
)
AXES_SETTERS = ("title", "xlabel", "ylabel", "xscale", "yscale")
FIGURE_CALLS = ("gca", "clf", "suptitle", "colorbar", "tight_layout", "subplots_adjust")

_open: dict[object, Figure] = {}  # by number or name; the last is the current one


def open_figures() -> list[Json]:
    """Take and close the open figures, oldest first. One without a chart has nothing to show."""
    figures = sorted(_open.values(), key=lambda figure: figure.serial)
    _open.clear()
    return [figure.export() for figure in figures if figure.axes]


class Pyplot:
    """The functions of `matplotlib.pyplot` that do more than pass a call on."""

    def __init__(self, show: Callable[[Json], None]) -> None:
        self._show = show

    @strict(also=LAYOUT_KEYWORDS)
    def figure(self, num: Any = None, figsize: Any = None, **_layout: Any) -> Figure:
        """Start a new figure, or go back to the one with this number or name."""
        if isinstance(num, tuple | list):
            raise TypeError(f"Name the size: plt.figure(figsize={num!r}).")
        key = _key(num)
        if key is None:
            key = max((key for key in _open if isinstance(key, int)), default=0) + 1
        if key not in _open and len(_open) >= MAX_OPEN:
            raise ValueError(f"{MAX_OPEN} figures are open, which is the limit. Is plt.figure() in a loop?")
        if key in _open:
            _open[key] = _open.pop(key)
        else:
            _open[key] = num if isinstance(num, Figure) else Figure(figsize, self._show_one)
        return _open[key]

    @strict(also=("sharex", "sharey", "squeeze", *LAYOUT_KEYWORDS))
    def subplots(
        self, nrows: int = 1, ncols: int = 1, *, num: Any = None, figsize: Any = None, **options: Any
    ) -> tuple[Figure, Any]:
        """A new figure and its charts: fig, (left, right) = plt.subplots(1, 2)."""
        figure = self.figure(num, figsize)
        sharing = {key: value for key, value in options.items() if key not in LAYOUT_KEYWORDS}
        return figure, figure.subplots(nrows, ncols, **sharing)

    def gcf(self) -> Figure:
        return next(reversed(_open.values())) if _open else self.figure()

    def sca(self, ax: Axes) -> None:
        self.figure(ax.figure).current = ax

    def close(self, fig: Any = None) -> None:
        """Drop the current figure, the one given, or "all", without showing it."""
        for key in list(_open) if fig == "all" else list(_open)[-1:] if fig is None else [_key(fig)]:
            _open.pop(key, None)

    @strict()
    def show(self, block: Any = None) -> None:
        for figure in open_figures():
            self._show(figure)

    def _show_one(self, figure: Figure) -> None:
        self.close(figure)
        if figure.axes:
            self._show(figure.export())

    def xlim(self, *args: Any, **ends: Any) -> tuple[float, ...]:
        axes = self.gcf().gca()
        return axes.set_xlim(*args, **ends) if args or ends else axes.get_xlim()

    def ylim(self, *args: Any, **ends: Any) -> tuple[float, ...]:
        axes = self.gcf().gca()
        return axes.set_ylim(*args, **ends) if args or ends else axes.get_ylim()

    def xticks(self, *args: Any, **style: Any) -> None:
        if not (args or style):
            raise TypeError(unsupported("Reading ticks with xticks()", ""))
        self.gcf().gca().set_xticks(*args, **style)

    def yticks(self, *args: Any, **style: Any) -> None:
        if not (args or style):
            raise TypeError(unsupported("Reading ticks with yticks()", ""))
        self.gcf().gca().set_yticks(*args, **style)


def modules(show: Callable[[Json], None]) -> dict[str, ModuleType]:
    """Entries for `sys.modules`. `plt.show()` passes each open figure to `show` and closes it."""
    state = Pyplot(show)

    def on_axes(name: str) -> Callable[..., Any]:
        return _bound_late(getattr(Axes, name), lambda: state.gcf().gca())

    cm = _module("matplotlib.cm", {"get_cmap": get_cmap}, colour_maps=True)
    colors = _module("matplotlib.colors", {"ListedColormap": listed_colormap})
    pyplot = _module(
        "matplotlib.pyplot",
        {name: getattr(state, name) for name in vars(Pyplot) if not name.startswith("_")}
        | {name: on_axes(name) for name in AXES_CALLS}
        | {name: on_axes(f"set_{name}") for name in AXES_SETTERS}
        | {name: _bound_late(getattr(Figure, name), state.gcf) for name in FIGURE_CALLS}
        | {"subplot": _bound_late(Figure.add_subplot, state.gcf), "cm": cm, "get_cmap": get_cmap}
        | {"Axes": Axes, "Figure": Figure},
    )
    members = {"pyplot": pyplot, "cm": cm, "colors": colors, "use": _use, "__path__": []}
    return {module.__name__: module for module in (_module("matplotlib", members), pyplot, cm, colors)}


def _use(backend: str) -> None:
    """Does nothing: figures always go to the page."""


def _key(num: Any) -> object:
    return next((key for key, figure in _open.items() if figure is num), num)


def _bound_late(method: Callable[..., Any], owner: Callable[[], object]) -> Callable[..., Any]:
    @functools.wraps(method)
    def call(*args: Any, **kwargs: Any) -> Any:
        return method(owner(), *args, **kwargs)

    return call


def _module(name: str, members: Json, colour_maps: bool = False) -> ModuleType:
    def missing(member: str) -> Any:
        if colour_maps and member.removesuffix("_r") in MAP_NAMES:
            return get_cmap(member)
        raise AttributeError(unsupported(f"{name}.{member}", member, MAP_NAMES if colour_maps else members))

    module = ModuleType(name, "The part of matplotlib that labs use, drawn by the page.")
    vars(module).update(members, __getattr__=missing)
    return module
