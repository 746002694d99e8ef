"""A column of a table, after reading."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .numerals import spelt

KINDS = ("number", "category", "id", "date", "empty")


@dataclass(frozen=True, eq=False)
class Column:
    """`values` is float64 with NaN for gaps in a number column, and strings with None in any other."""

    name: str
    kind: str
    values: NDArray[Any] = field(repr=False)
    gaps: NDArray[np.bool_] = field(repr=False)

    @property
    def usable(self) -> bool:
        """Whether the column can be a feature or the target."""
        return self.kind in ("number", "category")

    @cached_property
    def present(self) -> NDArray[Any]:
        return self.values[~self.gaps]

    @cached_property
    def distinct(self) -> int:
        if self.kind != "number":
            return len(set(self.present.tolist()))
        # In a browser, this sort of the numbers' bits takes a third of the time of a set or of np.unique.
        ordered = np.sort((self.present + 0.0).view(np.int64), kind="stable")
        return int(np.count_nonzero(ordered[1:] != ordered[:-1])) + bool(ordered.size)

    @cached_property
    def whole(self) -> bool:
        """Whether the column holds whole numbers only."""
        return self.kind == "number" and bool((self.present == np.rint(self.present)).all())

    def label(self, value: Any) -> str:
        return spelt(value) if self.kind == "number" else str(value)

    def counts(self) -> dict[str, int]:
        """The rows that hold each value, in the values' order."""
        counts = Counter(self.present.tolist())
        return {self.label(value): counts[value] for value in in_order(counts)}


def in_order(values: Iterable[Any]) -> list[Any]:
    """Numbers by size, and labels as people sort them: "size 2" before "Size 10"."""

    def key(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        parts = re.split(r"(\d+)", value.casefold())
        return [part.zfill(20) if part.isdecimal() else part for part in parts], value

    return sorted(values, key=key)


def words_of(name: str) -> list[str]:
    """Both "PassengerId" and "passenger_id" give ["passenger", "id"]."""
    return re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())
