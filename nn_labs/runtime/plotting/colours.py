"""Turns matplotlib's ways of naming a colour into RGBA bytes, and numbers into colours."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arguments import LARGEST, Artist, Floats, choice, number, numbers, unsupported
from .palettes import GRADIENTS, NAMES, SWATCHES

Pixels = NDArray[np.uint8]

NAMED = dict(entry.split("=") for entry in NAMES.split()) | {"none": "00000000"}
CYCLE = SWATCHES["tab10"].split()
MAP_NAMES = [*GRADIENTS, *SWATCHES]


def rgba(colour: Any) -> bytes:
    if not isinstance(colour, str):
        parts = numbers("The colour", colour).ravel()
        if parts.size not in (3, 4) or not ((parts >= 0) & (parts <= 1)).all():
            raise ValueError(f"{colour!r} is not a colour. Give a name, or (red, green, blue) from 0 to 1.")
        return bytes(round(part * 255) for part in parts.tolist()).ljust(4, b"\xff")
    if (name := colour.lower() if len(colour) > 1 else colour) in NAMED:
        digits = NAMED[name]
    elif re.fullmatch(r"C[0-9]+", colour):
        digits = CYCLE[int(colour[1:]) % len(CYCLE)]
    elif re.fullmatch(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", name):
        digits = name[1:] if len(name) > 5 else "".join(digit * 2 for digit in name[1:])
    elif re.fullmatch(r"0?\.[0-9]+|0|1(\.0*)?", colour):
        return rgba([float(colour)] * 3)
    else:
        raise ValueError(unsupported(f"The colour {colour!r}", colour, NAMED))
    return bytes.fromhex(digits).ljust(4, b"\xff")


def rgba_rows(colours: Any) -> Pixels:
    """One row for each colour, given one colour or several."""
    single = isinstance(colours, str) or not np.iterable(colours) or _starts_with_number(colours)
    joined = b"".join(map(rgba, [colours] if single else colours))
    return np.frombuffer(joined, np.uint8).reshape(-1, 4)


def _starts_with_number(values: Any) -> bool:
    return isinstance(next(iter(values), None), int | float | np.number)


def faded(pixels: Pixels, alpha: Any) -> Pixels:
    if alpha is None:
        return pixels
    result = pixels.copy()
    result[..., 3] = np.where(pixels[..., 3], round(number("alpha", alpha, 0, 1) * 255), 0)
    return result


def css_list(pixels: Pixels, alpha: Any = None) -> list[str]:
    return [f"#{digits}".removesuffix("ff") for digits in faded(pixels, alpha).tobytes().hex(" ", 4).split()]


def css(colour: Any, alpha: Any = None) -> str:
    return css_list(np.frombuffer(rgba(colour), np.uint8), alpha)[0]


class Colormap(Artist):
    def __init__(self, table: Pixels) -> None:
        self.table = table
        self.N = len(table)

    def __call__(self, X: Any) -> Any:
        """RGBA from 0 to 1. As in matplotlib, a float is a fraction of the map and an integer is an index."""
        whole = np.asarray(X).dtype.kind in "iub"
        colours = self.pixels((numbers("X", X) + 0.5) / self.N if whole else numbers("X", X)) / 255
        return tuple(colours.tolist()) if colours.ndim == 1 else colours

    def pixels(self, fractions: Floats) -> Pixels:
        rows = np.where(np.isnan(fractions), self.N, np.minimum(fractions.clip(0, 1) * self.N, self.N - 1))
        with_clear = np.concatenate([self.table, np.zeros((1, 4), np.uint8)])
        return with_clear.take(rows.astype(np.intp), axis=0)


def listed_colormap(colors: Any, name: str = "") -> Colormap:
    if not len(table := rgba_rows(colors)):
        raise ValueError("The list of colours is empty.")
    return Colormap(table)


def get_cmap(name: Any = None) -> Colormap:
    if isinstance(name, Colormap):
        return name
    name = "viridis" if name is None else str(name)
    base = choice("cmap", name.removesuffix("_r"), MAP_NAMES)
    return Colormap(_table_of(base)[:: 1 if base == name else -1])


@cache
def _table_of(base: str) -> Pixels:
    table = rgba_rows([f"#{digits}" for digits in (GRADIENTS | SWATCHES)[base].split()])
    if base in GRADIENTS:
        steps = np.linspace(0, len(table) - 1, 256)
        channels = [np.interp(steps, np.arange(len(table)), channel) for channel in table.T]
        table = np.stack(channels, axis=1).round().astype(np.uint8)
    return table


@dataclass
class ColourScale:
    """Which colour stands for which number: what a colour bar shows."""

    cmap: Colormap
    low: float
    high: float
    levels: Floats | None = None  # the edges of a filled contour's bands
    alpha: float | None = None

    @classmethod
    def fit(cls, values: Floats, cmap: Any, vmin: Any, vmax: Any, alpha: Any = None) -> "ColourScale":
        finite = values[np.isfinite(values)].clip(-LARGEST, LARGEST)
        low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)
        low = low if vmin is None else number("vmin", vmin)
        high = max(low, high) if vmax is None else number("vmax", vmax)
        if low > high:
            raise ValueError(f"vmax ({high:g}) must not be below the smallest value or vmin ({low:g}).")
        return cls(get_cmap(cmap), low, high, alpha=alpha)

    def pixels(self, values: Floats) -> Pixels:
        with np.errstate(all="ignore"):
            fractions = (values - self.low) / (self.high - self.low or np.inf)
        return faded(self.cmap.pixels(np.where(np.isfinite(values), fractions, np.nan)), self.alpha)
