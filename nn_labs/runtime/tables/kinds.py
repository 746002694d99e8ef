"""Decides what each column of text holds, and converts it."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from . import numerals
from .columns import KINDS, Column
from .errors import TableError, counted, listed, quoted, require_one_of
from .gaps import DOUBTFUL_GAPS, GAPS
from .grid import Grid
from .identifiers import are_dates, are_names, are_serial_numbers
from .labels import merged_spellings
from .source import Numbers

_SAMPLE_CELLS = 60
_FEW_LEVELS = 10


class _Cells:
    """A column's text without its gaps, and the rows that it came from."""

    def __init__(self, texts: list[str], rows: NDArray[np.intp]) -> None:
        self.texts, self.rows = texts, rows

    def without(self, gaps: frozenset[str]) -> "_Cells":
        if gaps.isdisjoint(self.texts):
            return self
        keep = [text not in gaps for text in self.texts]
        return _Cells(list(compress(self.texts, keep)), self.rows[np.array(keep)])

    @cached_property
    def sample(self) -> list[str]:
        return self.texts[:: 1 + len(self.texts) // _SAMPLE_CELLS]

    @cached_property
    def plain(self) -> str:
        return numerals.undecorated(self.texts)

    @cached_property
    def mark(self) -> str | None:
        return numerals.proven_mark(self.plain)

    def may_be_numbers(self) -> bool:
        return 3 * numerals.count_numerals(self.sample) >= len(self.sample) > 0


@dataclass
class Converter:
    grid: Grid
    kinds: Mapping[str, str]
    decimal: str | None
    point_is_decimal: bool  # whether the kind of file settles what 1.234 means
    missing: Collection[str]
    keep_case: bool
    notes: list[str]

    def columns(self) -> list[Column]:
        names = _unique_names(self.grid)
        for name, kind in self.kinds.items():
            require_one_of(name, names, "column", "kinds")
            require_one_of(kind, KINDS, "kind", "kinds")
        gaps, rows = GAPS.union(self.missing), np.arange(len(self.grid.lines))
        given = dict(zip(names, self.grid.columns, strict=True))
        ready = {n: c for n, c in given.items() if isinstance(c, Numbers) and self._leaves_alone(n, c)}
        cells = {
            name: _Cells(column.texts() if isinstance(column, Numbers) else column, rows).without(gaps)
            for name, column in given.items()
            if name not in ready
        }

        numeric = {name: column.without(DOUBTFUL_GAPS) for name, column in cells.items()}
        numeric = {n: c for n, c in numeric.items() if c.may_be_numbers() or self.kinds.get(n) == "number"}
        marks = ({c.mark for c in numeric.values()} | {c.mark for c in ready.values()}) - {None}
        shared_mark = marks.pop() if len(marks) == 1 else None
        # Where the numbers use "None" or "-" for a gap, so does the text.
        gaps_among_numbers = frozenset[str]().union(
            *(DOUBTFUL_GAPS.intersection(cells[n].texts) for n in numeric if numeric[n] is not cells[n])
        )

        columns = []
        for position, name in enumerate(names):
            column = None
            if name in ready:
                column = self._number_or_id(position, name, ready[name].values, ready[name].texts, rows)
            elif name in numeric:
                column = self._numbers(position, name, numeric[name], shared_mark)
            columns.append(column or self._text(position, name, cells[name], gaps_among_numbers))
        return columns

    def _leaves_alone(self, name: str, column: Numbers) -> bool:
        """Whether no option asks for these numbers to be read in another way."""
        fits_mark = not self.decimal or column.mark in (None, self.decimal)
        return fits_mark and not self.missing and self.kinds.get(name, "number") == "number"

    def _numbers(self, position: int, name: str, cells: _Cells, shared_mark: str | None) -> Column | None:
        """The column as numbers, or None if it is text after all."""
        kind = self.kinds.get(name)
        if kind not in (None, "number"):
            return None
        if not cells.texts:
            raise TableError(f"The column {quoted(name)} holds no numbers.", "kinds")
        mark = self.decimal or cells.mark or shared_mark or self._unproven_mark(name, cells)
        parsed = numerals.parse(cells.plain, mark)
        unread = np.flatnonzero(np.isnan(parsed)).tolist()
        if unread:
            words = Counter(cells.texts[i] for i in unread)
            self._refuse_other_mark(name, cells, unread, mark)
            if kind is None and not _are_slips(words, cells.texts):
                return None
            if len(unread) == len(parsed):
                raise TableError(f"The column {quoted(name)} holds no numbers: {listed(words)}.", "kinds")
            self.notes.append(
                f"In {quoted(name)}, {counted(len(unread), 'value')} could not be read as a number and "
                f"counted as missing: {listed(words)}, first on line {self._line(cells, unread[0])}."
            )
        values = np.full(len(self.grid.lines), np.nan)
        values[cells.rows] = parsed
        return self._number_or_id(position, name, values, lambda: cells.texts, cells.rows)

    def _number_or_id(
        self,
        position: int,
        name: str,
        values: NDArray[np.float64],
        texts: Callable[[], list[str]],
        rows: NDArray[np.intp],
    ) -> Column:
        column = Column(name, "number", values, np.isnan(values))
        title, width = self.grid.names[position], len(self.grid.names)
        if name not in self.kinds and are_serial_numbers(
            column, title, position, width, self.grid.has_header
        ):
            return self._strings(name, "id", texts(), rows)
        return column

    def _unproven_mark(self, name: str, cells: _Cells) -> str:
        at = numerals.first_ambiguous(cells.plain)
        if at is None or (self.point_is_decimal and "," not in cells.plain):
            return "."
        whole, fraction = cells.plain.split("\n")[at].replace(",", ".").split(".")
        raise TableError(
            f"Line {self._line(cells, at)}: {quoted(cells.texts[at])} in {quoted(name)} could be about "
            f"{whole} or exactly {whole}{fraction}. Set decimal to point or to comma.",
            "decimal",
        )

    def _refuse_other_mark(self, name: str, cells: _Cells, unread: list[int], mark: str) -> None:
        other = "," if mark == "." else "."
        at = next(
            (i for i in unread if other in cells.texts[i] and numerals.is_numeral(cells.texts[i])), None
        )
        if at is not None:
            raise TableError(
                f"Line {self._line(cells, at)}: {quoted(cells.texts[at])} in {quoted(name)} does not fit the "
                f"decimal {'point' if mark == '.' else 'comma'} that the column is read with. "
                "Use one decimal mark throughout.",
                "decimal" if self.decimal else None,
            )

    def _text(self, position: int, name: str, cells: _Cells, gaps_among_numbers: frozenset[str]) -> Column:
        # A rare dash is a gap, while a common one is a label, as in "+" and "-".
        marks = frozenset(
            mark
            for mark in DOUBTFUL_GAPS.intersection(cells.texts)
            if mark in gaps_among_numbers
            or (
                not mark[0].isalpha()
                and "+" not in cells.texts
                and 20 * cells.texts.count(mark) < len(cells.texts)
            )
        )
        if marks:
            self.notes.append(f"In {quoted(name)}, counted {listed(sorted(marks))} as missing.")
            cells = cells.without(marks)
        kind = self.kinds.get(name) if cells.texts else "empty"
        if kind is None and are_dates(cells.sample):
            kind = "date"
        elif kind is None:
            kind = "id" if are_names(self.grid.names[position], cells.texts) else "category"
        texts = cells.texts
        if kind == "category":
            texts = merged_spellings(name, texts, self.keep_case, self.notes)
        return self._strings(name, kind, texts, cells.rows)

    def _strings(self, name: str, kind: str, texts: list[str], rows: NDArray[np.intp]) -> Column:
        values, gaps = np.full(len(self.grid.lines), None), np.ones(len(self.grid.lines), np.bool_)
        values[rows], gaps[rows] = np.array(texts, object), False
        return Column(name, kind, values, gaps)

    def _line(self, cells: _Cells, position: int) -> int:
        return self.grid.lines[int(cells.rows[position])]


def _are_slips(words: Counter[str], texts: list[str]) -> bool:
    """Whether the words among a column's numbers are remarks and typing errors, not labels like "5more"."""
    count = words.total()
    if count > max(1, len(texts) / 100) and len(set(texts)) <= min(_FEW_LEVELS, len(texts) / 2):
        return False
    return 2 * count < len(texts) and (len(words) <= 3 or 10 * count <= len(texts))


def _unique_names(grid: Grid) -> list[str]:
    names: dict[str, None] = {}
    repeats = Counter[str]()
    for position, title in enumerate(grid.names):
        name = base = title or f"column {position + 1}"
        while name in names:
            repeats[base] += 1
            name = f"{base} ({repeats[base] + 1})"
        names[name] = None
    return list(names)
