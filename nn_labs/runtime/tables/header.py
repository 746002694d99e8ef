"""Finds where a table starts: past any title, at its header if it has one."""

import re
from collections import Counter
from itertools import compress, pairwise
from typing import NamedTuple

from .errors import TableError
from .gaps import DOUBTFUL_GAPS, GAPS
from .numerals import count_numerals, is_numeral
from .source import Record

_NO_VALUE = GAPS | DOUBTFUL_GAPS
_RULE = re.compile(r"[-=:+\s]+")  # under a Markdown header, or a units row that says "no unit"
_SAMPLE_ROWS = 20


class Start(NamedTuple):
    width: int
    names: list[str] | None
    header_row: int | None
    first_data_row: int


def find_start(head: list[Record], header: bool | None) -> Start:
    """Look through a file's first records. `header` is None unless the user has said whether there is one."""
    rows = [[cell.strip() for cell in cells] for _, cells in head]
    widths = Counter(len(row) for row in rows if _filled(row) > 1 and not row[0].startswith("#"))
    # A short file's header outvotes its one ragged row, as the earlier width wins a tie.
    width = widths.most_common(1)[0][0] if widths else len(rows[-1])
    fitting = [row for row in rows if len(row) == width]
    body = _Body(fitting[len(fitting) // 2 :][-_SAMPLE_ROWS:])
    first = rows.index(fitting[0])
    rows[:first] = [_lined_up(row, fitting, body) for row in rows[:first]]

    candidates = [i for i, row in enumerate(rows) if len(row) == width and 2 * _filled(row) > body.filled]
    top = candidates[0]
    fullest = max(candidates[: 1 + len(candidates) // 2], key=lambda i: _filled(rows[i]))
    if body.is_wording(rows[fullest]):
        top = fullest  # what stands above is export details, such as "Rows,150,"
    if header is None:
        header = body.is_header(rows[top], rows[top + 1 :])
    if not header:
        top = next(i for i in candidates if len(head[i][1]) == width)
        while top and len(head[top - 1][1]) == width and body.has_numbers(rows[top - 1]):
            top -= 1  # data rows with many gaps
        if top:
            _refuse_misfit_header(head[top - 1], head[top])
        return Start(width, None, None, top)

    end = top + 1
    while end < len(rows) - 1 and (body.is_wording(rows[end]) or _RULE.fullmatch("".join(rows[end]))):
        end += 1
    # Group names above the column names and units below them are fewer, or repeat.
    # Among equals, the header is the row after an empty line.
    after_empty = {i for i in range(1, end) if head[i][0] > head[i - 1][0] + 1}
    best = max(
        (i for i in range(top, end) if len(rows[i]) == width),
        key=lambda i: (len(set(rows[i]) - {""}), i in after_empty),
    )
    return Start(width, rows[best], best, end)


def _lined_up(row: list[str], fitting: list[list[str]], body: "_Body") -> list[str]:
    """A row above the data, lined up with the columns if it is a header that differs by one cell."""
    extra = len(row) - len(fitting[0])
    if extra == 1 and row[0] == "#":  # numpy's savetxt
        return row[1:]
    if extra == 1 and not row[-1]:
        return row[:-1]
    if extra == -1 and len(row) > 1 and not body.is_wording(fitting[0]):
        if not any(other[-1] for other in fitting):
            return [*row, ""]
        if body.is_wording(["", *row]) and _are_row_names([other[0] for other in fitting]):
            return ["", *row]  # R's write.table
    return row


def _refuse_misfit_header(above: Record, data: Record) -> None:
    """Several cells right above the data may be its header, and then the data is not what it seems."""
    (line, cells), (data_line, data_cells) = above, data
    could_be_header = _filled(cells) >= max(2, len(data_cells) / 2) and not cells[0].startswith("#")
    if could_be_header and line + 1 == data_line and len(cells) != len(data_cells):
        raise TableError(
            f"Line {line} has {len(cells)} values where the lines below have {len(data_cells)}. If it is the "
            "header, give each column one name. If it is a title, delete it or skip it.",
            "skip_lines",
        )


def _are_row_names(cells: list[str]) -> bool:
    if any(map(is_numeral, cells)):
        return cells == [str(number) for number in range(1, len(cells) + 1)]
    return len(set(cells)) == len(cells)


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


class _Body:
    """What data rows look like, judged from rows well below any title."""

    def __init__(self, rows: list[list[str]]) -> None:
        self.filled = sorted(map(_filled, rows))[len(rows) // 2]
        self.columns = [
            [cell for cell in cells if cell not in _NO_VALUE] for cells in zip(*rows, strict=True)
        ]
        self.numeric = [2 * count_numerals(cells) > len(cells) for cells in self.columns]

    def _over_numbers(self, row: list[str]) -> list[str]:
        """The row's values in the columns that hold numbers."""
        return [cell for cell in compress(row, self.numeric) if cell not in _NO_VALUE]

    def has_numbers(self, row: list[str]) -> bool:
        return count_numerals(self._over_numbers(row)) > 0

    def is_wording(self, row: list[str]) -> bool:
        """Whether the row has words where the numbers belong, and nothing in common with the data."""
        return (
            len(row) == len(self.columns)
            and bool(self._over_numbers(row))
            and not self.has_numbers(row)
            and not any(cell in cells for cell, cells in zip(row, self.columns, strict=True))
        )

    def is_header(self, row: list[str], below: list[list[str]]) -> bool:
        """Let each column vote on whether its first cell is unlike the cells below."""
        # Files that were joined together repeat their header.
        may_repeat = any(self.numeric) and not self.has_numbers(row)
        below = [other for other in below if len(other) == len(row) and not (may_repeat and other == row)]
        if self._counts_columns(row):
            return True
        votes = 0
        for i, cell in enumerate(row):
            if cell in _NO_VALUE:
                continue
            if is_numeral(cell):
                votes += -2 if self.numeric[i] or any(is_numeral(other[i]) for other in below) else 2
            elif any(cell == other[i] for other in below):
                votes -= 2
            else:
                votes += 3 if self.numeric[i] else int(len(set(self.columns[i])) < len(self.columns[i]))
        return votes >= 0

    def _counts_columns(self, row: list[str]) -> bool:
        """Whether the row is 0, 1, 2, … as pandas names columns, or a run of years, over other numbers."""
        numbers = [int(cell) for cell in self._over_numbers(row) if cell.isdecimal() and len(cell) < 5]
        if len(numbers) < 3 or any(b != a + 1 for a, b in pairwise(numbers)):
            return False
        if len(numbers) < count_numerals(self._over_numbers(row)):
            return False
        fractions = any("." in cell for cells in compress(self.columns, self.numeric) for cell in cells)
        return numbers[0] > 1900 or (numbers[0] <= 1 and (fractions or len(numbers) > 5))
