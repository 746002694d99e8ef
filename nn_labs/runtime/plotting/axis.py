"""One direction of a chart: the range of its data, its limits and its ticks."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from .arguments import LARGEST, Artist, Floats, Json, choice, number, numbers, unsupported
from .text import font, plain, script

MARGIN = 0.05
MAX_TICKS = 1000


class Limits(tuple[float, ...]):
    """The result of setting limits, which nobody asked to see."""

    quiet = True


class Axis(Artist):
    def __init__(self, name: str) -> None:
        self.name = name
        self.scale = "linear"
        self.inverted = False
        self.fixed: list[float | None] = [None, None]
        self.ticks: list[float] | None = None
        self.labels: list[str] | None = None
        self.tick_style: Json = {**font(), "rotation": 0}
        self.categories: dict[str, int] = {}
        self._low, self._high, self._lowest_positive = math.inf, -math.inf, math.inf
        self._edges: set[float] = set()
        self._has_picture = False

    def positions(self, values: Any, what: str = "") -> Floats:
        """Numbers as they are; strings as 0, 1, 2, ... in order of first appearance."""
        if isinstance(values, type({}.keys()) | type({}.values())):
            values = list(values)
        items = [values] if isinstance(values, str) else values
        is_sequence = isinstance(items, list | tuple) or (isinstance(items, np.ndarray) and items.ndim == 1)
        if is_sequence and len(items) and all(isinstance(item, str) for item in items):
            names = [plain(item) for item in items]
            if len({*names, *self.categories}) > MAX_TICKS:
                raise ValueError(
                    f"{self.name} has over {MAX_TICKS:,} different strings. Should they be floats?"
                )
            values = [self.categories.setdefault(name, len(self.categories)) for name in names]
        return np.atleast_1d(numbers(what or self.name, values))

    def cover(self, values: Floats, edges: Iterable[float] = ()) -> None:
        """Keep these values in view. No margin is added beyond an edge, such as the foot of a bar."""
        finite = values[np.isfinite(values)].clip(-LARGEST, LARGEST)
        self._low = float(finite.min(initial=self._low))
        self._high = float(finite.max(initial=self._high))
        self._lowest_positive = float(finite[finite > 0].min(initial=self._lowest_positive))
        self._edges.update(edges)

    def hold_picture(self) -> None:
        self._has_picture = True
        self.set_scale(self.scale)

    def set_scale(self, scale: str) -> None:
        if choice(f"{self.name}scale", scale, ["linear", "log"]) == "log" and self._has_picture:
            raise ValueError(unsupported("A log scale with imshow or contourf", ""))
        self.scale = scale

    def widened(self, factor: float) -> tuple[float, float]:
        """Limits that show `factor` times as much, unless that is less or the student chose them."""
        start, end = self.limits()
        if factor <= 1 or self.scale == "log" or self.fixed != [None, None]:
            return start, end
        extra = min(max((end - start) * (factor - 1) / 2, -LARGEST), LARGEST)
        return start - extra, end + extra

    def set_limits(self, start: Any, end: Any) -> Limits:
        if end is None and np.ndim(start) == 1 and len(start) == 2:
            start, end = start
        what = f"The {self.name} limit"
        ends = [None if value is None else number(what, value, -LARGEST, LARGEST) for value in (start, end)]
        if self.inverted:
            ends.reverse()
        low, high = (old if new is None else new for old, new in zip(self.fixed, ends, strict=True))
        if low is not None and high is not None and low > high:
            low, high, self.inverted = high, low, not self.inverted
        self.fixed = [low, high]
        return Limits(self.limits())

    def limits(self) -> tuple[float, float]:
        """From left to right, or from bottom to top."""
        log = self.scale == "log"
        forward = math.log10 if log else float
        low, high = self._lowest_positive if log else self._low, self._high
        if low > high:
            low, high = 0, 1
        else:
            low, high = _apart(forward(low), forward(high))
            edges = {forward(edge) for edge in self._edges if edge > 0 or not log}
            margin = MARGIN * (high - low)
            low, high = low if low in edges else low - margin, high if high in edges else high + margin
        start, end = (None if value is None or (log and value <= 0) else value for value in self.fixed)
        low, high = low if start is None else forward(start), high if end is None else forward(end)
        if low > high:  # one limit was set beyond all the data
            low, high = (high - 1, high) if start is None else (low, low + 1)
        low, high = _apart(low, high)
        if log:
            low, high = 10.0 ** min(max(low, -307), 307), 10.0 ** min(max(high, -306), 308)
        return (high, low) if self.inverted else (low, high)

    def set_ticks(self, ticks: Any) -> None:
        values = self.positions(ticks, "ticks").ravel()
        if values.size > MAX_TICKS:
            raise ValueError(f"{values.size:,} ticks are too many to draw. The limit is {MAX_TICKS:,}.")
        self.ticks, self.labels = values.tolist(), None
        self.cover(values, edges=values[(values < self._low) | (values > self._high)].tolist())

    def set_labels(self, labels: Any) -> None:
        texts = [plain(label) for label in labels]
        ticks = list(self.categories) if self.ticks is None else self.ticks
        if texts and len(texts) != len(ticks):
            raise ValueError(
                f"There are {len(texts)} labels for {len(ticks)} {self.name} ticks. "
                f"Give both together: ax.set_{self.name}ticks(positions, labels)."
            )
        self.labels = texts

    def export(self, inches: float, limits: Sequence[float] | None = None) -> Json:
        limits = limits or self.limits()
        low, high = sorted(limits)
        count = min(max(int(inches * (1.7 if self.name == "x" else 2.4)), 3), 9)
        names = {float(position): name for name, position in self.categories.items()}
        if self.ticks is not None or names:
            ticks = list(names) if self.ticks is None else self.ticks
            labels = [names.get(tick, "") if names else _label(tick, 6) for tick in ticks]
        elif self.scale == "log" and high / low >= 10:
            first, last = math.ceil(math.log10(low) - 1e-9), math.floor(math.log10(high) + 1e-9)
            powers = range(first, last + 1, (last - first) // count + 1)
            factors = (1, 2, 5) if last - first < 2 else (1,)
            pairs = [(factor, power) for power in (first - 1, *powers) for factor in factors]
            ticks = [factor * 10.0**power for factor, power in pairs]
            labels = [f"10{script(str(power))}" for _, power in pairs]
            if len(factors) > 1:
                labels = [_label(tick, 6) for tick in ticks]
        else:
            ticks = round_steps(low, high, count, (1, 2, 2.5, 5, 10)).tolist()
            labels = [_label(tick, 14) for tick in ticks]
            if not any("e" in label for label in labels):
                decimals = max(len(label.partition(".")[2]) for label in labels)
                labels = [f"{tick:.{decimals}f}".replace("-", "−") for tick in ticks]
        if self.labels is not None:
            labels = self.labels + [""] * len(ticks)
        slack = (high - low) * 1e-9 if self.scale == "linear" else low * 1e-9
        shown = [
            [at, text] for at, text in zip(ticks, labels, strict=False) if low - slack <= at <= high + slack
        ]
        return {
            "scale": self.scale,
            "limits": list(limits),
            "ticks": shown,
            "named": bool(names or self.labels),
            "font": dict(self.tick_style),
        }


def round_steps(low: float, high: float, count: int, factors: Sequence[float]) -> Floats:
    """Round numbers from at most `low` to at least `high`, no closer than a `count`th of the range."""
    low, high = _apart(low, high)
    least = (high - low) / count
    power = 10.0 ** math.floor(math.log10(least))
    step = next(factor * power for factor in factors if factor * power >= least * (1 - 1e-9))
    multiples = range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)
    return np.array([float(f"{multiple * step:.14g}") for multiple in multiples])


def _apart(low: float, high: float) -> tuple[float, float]:
    if high - low > max(1e-12 * abs(high), 1e-290):
        return low, high
    gap = MARGIN * (abs(high) if abs(high) > 1e-270 else 1)
    return low - gap, high + gap


def _label(value: float, digits: int) -> str:
    if value == 0 or 1e-4 <= abs(value) < 1e6 or not math.isfinite(value):
        return f"{value:.{digits}g}".replace("-", "−")
    mantissa, power = f"{value:.{digits - 1}e}".split("e")
    return f"{mantissa.rstrip('0').rstrip('.')}e{int(power)}".replace("-", "−")
