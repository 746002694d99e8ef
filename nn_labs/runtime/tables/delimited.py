"""Splits text into rows with the `csv` module, or into columns with numpy, which is ten times as quick."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .delimiters import DELIMITERS, likeliest, prepared
from .errors import TableError, require_one_of
from .limits import check_width
from .numerals import is_numeral, proven_mark
from .source import Numbers, Record

_EXCEL_HINT = re.compile(r'"?sep=([\t;|,])"?\s*', re.IGNORECASE)
_OTHER_FORMAT = re.compile(r'\s*(?:(?P<JSON>\[?\s*\{\s*"|\[\s*\[)|(?P<HTML>(?i:<(?:[!?]|html|table))))')
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\0\x1a\u200b\ufeff]")
_WHOLE = re.compile(r"[-+\d\n]+")
_PLAIN = re.compile(r"[-+\d.eE\n]+")
_FAILED_COLUMN = re.compile(r"at row \d+, column (\d+)\.$")
_MOST_ATTEMPTS = 5


class DelimitedText:
    def __init__(self, text: str, delimiter: str | None, skip_lines: int) -> None:
        if other := _OTHER_FORMAT.match(text):
            raise TableError(
                f"The file holds {other.lastgroup} or the like, not a table. Get it as CSV or .xlsx."
            )
        if any(character in text for character in "\x1b\0\x1a\u200b\ufeff"):
            text = _INVISIBLE.sub("", text)
        lines = io.StringIO(text, newline=None).readlines()
        lines[:skip_lines] = ["\n"] * min(skip_lines, len(lines))  # blanked, so that line numbers stay true
        if lines and (hint := _EXCEL_HINT.fullmatch(lines[0])):
            delimiter, lines[0] = delimiter or hint[1], "\n"
        if delimiter is None:
            delimiter = likeliest(lines)
        elif delimiter not in DELIMITERS.values():
            require_one_of(delimiter, DELIMITERS, "delimiter", "delimiter")
            delimiter = DELIMITERS[delimiter]
        self._lines, self._delimiter = prepared(lines, delimiter), delimiter
        self.last_line = len(lines)
        self.point_is_decimal = delimiter in ", "  # spreadsheets that write 1.234 for 1234 use neither

    def records(self, first_line: int) -> Iterator[Record]:
        split = partial(csv.reader, delimiter=self._delimiter, skipinitialspace=True)
        lines = self._lines[first_line - 1 :]
        reader, done = split(lines), 0
        try:
            for cells in reader:
                check_width(len(cells), first_line + done)
                if reader.line_num > done + 1:
                    # Lenient reading forgives a space after a quote, but lets an open quote swallow rows.
                    next(split(lines[done : reader.line_num], strict=True))
                yield first_line + done, cells
                done = reader.line_num
        except csv.Error:
            raise TableError(
                f"Line {first_line + done} has a value that never ends. "
                'Look there for a quote (") that is not closed.'
            ) from None

    def columns(self, lines: range, sample: list[list[str]]) -> list[Numbers | list[str]] | None:
        types = [_type_of(cells) for cells in zip(*sample, strict=True)]
        table = self._load_typed(lines, types)
        if table is None or len(table) != len(lines):
            return None
        columns: list[Numbers | list[str]] = []
        for place, kind in enumerate(types):
            cells = table[f"f{place}"]
            if kind is object:
                columns.append(texts := _stripped(cells))
                if '"' in "".join(texts):  # numpy does not take a quote after a space for a quote
                    return None
            elif np.isfinite(values := cells.astype(np.float64)).all():
                mark = "." if kind is np.float64 else None
                columns.append(Numbers(values, mark, partial(self._texts, lines, place)))
            else:
                columns.append(self._texts(lines, place))
        return columns

    def _load_typed(self, lines: range, types: list[type]) -> NDArray[Any] | None:
        """A column that proves to hold a gap or a word is changed to text in `types`."""
        for _ in range(_MOST_ATTEMPTS):
            if set(types) == {object}:
                break
            try:
                return self._load(lines, [("", kind) for kind in types])
            except ValueError as error:
                if not (column := _FAILED_COLUMN.search(str(error))):  # a row of another width
                    break
                types[int(column[1]) - 1] = object
        return None

    def _texts(self, lines: range, place: int) -> list[str]:
        return _stripped(self._load(lines, object, place))

    def _load(self, lines: range, types: Any, place: int | None = None) -> NDArray[Any]:
        rows, delimiter = self._lines[lines.start - 1 : lines.stop - 1], self._delimiter.strip(" ") or None
        return np.loadtxt(rows, types, comments=None, delimiter=delimiter, quotechar='"', usecols=place)


def _type_of(sample: tuple[str, ...]) -> type:
    """What to ask numpy for. Anything that could be read in two ways stays text."""
    text = "\n".join(map(str.strip, sample))
    if not all(map(is_numeral, text.split("\n"))):
        return object
    if _WHOLE.fullmatch(text):
        return np.int64
    return np.float64 if _PLAIN.fullmatch(text) and proven_mark(text) == "." else object


def _stripped(cells: NDArray[Any]) -> list[str]:
    return list(map(str.strip, cells.tolist()))
