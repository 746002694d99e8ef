"""What delimited text and a workbook's sheet have in common, so that the rest need not tell them apart."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Record = tuple[int, list[str]]  # the line on which a row starts, and its cells


@dataclass(frozen=True)
class Numbers:
    """A column of nothing but plain numbers, which was read without making a string for each."""

    values: NDArray[np.float64]
    mark: str | None
    """The decimal mark that they prove, which whole numbers do not."""
    texts: Callable[[], list[str]]
    """The cells as written, for when they turn out to be ids or labels."""


class Source(Protocol):
    last_line: int
    point_is_decimal: bool
    """Whether the kind of file settles what 1.234 means."""

    def records(self, first_line: int) -> Iterator[Record]:
        """The rows from this line on. Lines count from 1."""

    def columns(self, lines: range, sample: list[list[str]]) -> list[Numbers | list[str]] | None:
        """All these lines at once, if each is one row like those of the sample."""
