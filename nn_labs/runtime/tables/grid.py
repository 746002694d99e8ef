"""Gathers records into named columns, leaving out what stands above and below the table."""

import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple
from unicodedata import normalize

from .errors import TableError, counted, quoted
from .header import find_start
from .numerals import count_numerals, is_numeral
from .source import Numbers, Record, Source

_HEAD_ROWS = 60
_FOOT_ROWS = 10
_LONG = 120  # lines; a shorter table is mostly head and foot
_TOTAL = re.compile(
    r"(?:grand |sub)?(?:totals?|sum|average|mean|gesamt|summe|totale|totaal)\b", re.IGNORECASE
)
_PANDAS_UNNAMED = re.compile(r"Unnamed: \d+")


@dataclass
class Grid:
    names: list[str]  # "" where the file gives none
    columns: list[Numbers | list[str]]
    lines: Sequence[int]  # of each row, for messages
    has_header: bool


class _Body(NamedTuple):
    columns: list[Numbers | list[str]]
    lines: Sequence[int]
    skipped: list[Record]


def gather(source: Source, header: bool | None, notes: list[str]) -> Grid:
    records = _filled_records(source, 1)
    head = list(islice(records, _HEAD_ROWS))
    if not head:
        raise TableError("The file is empty.")
    start = find_start(head, header)
    above = [record for i, record in enumerate(head[: start.first_data_row]) if i != start.header_row]
    header_cells = None if start.header_row is None else head[start.header_row][1]
    first_rows = head[start.first_data_row :]

    body = _all_at_once(source, first_rows, start.width, header_cells)
    body = body or _row_by_row(chain(first_rows, records), start.width, header_cells)
    if not body.lines:
        raise TableError("The file has a header or a title, but no rows of data.", "header")
    notes += _skip_notes(sorted(above + body.skipped))

    names = [_tidy_name(name) for name in start.names or [""] * start.width]
    names[0] = names[0].removeprefix("# ")
    used = [i for i, cells in enumerate(body.columns) if names[i] or isinstance(cells, Numbers) or any(cells)]
    return Grid(
        [names[i] for i in used], [body.columns[i] for i in used], body.lines, start.names is not None
    )


def _filled_records(source: Source, first_line: int) -> Iterator[Record]:
    return (record for record in source.records(first_line) if any(map(str.strip, record[1])))


def _all_at_once(
    source: Source, first_rows: list[Record], width: int, header_cells: list[str] | None
) -> _Body | None:
    """What `_row_by_row` would give, for a long table with no row between its ends to skip or mend."""
    if source.last_line < _LONG or not first_rows:
        return None
    try:
        tail = list(_filled_records(source, source.last_line - 4 * _FOOT_ROWS))
    except TableError:  # it may have begun inside quotes
        return None
    footer: list[Record] = []
    last_rows = list(_without_footer(iter(tail), width, footer))
    sample = [row for _, row in first_rows[:_FOOT_ROWS] + last_rows[-_FOOT_ROWS:]]
    if len(tail) < 2 * _FOOT_ROWS or any(len(row) != width for row in sample):
        return None
    lines = range(first_rows[0][0], last_rows[-1][0] + 1)
    columns = source.columns(lines, sample) or []
    # A number in every row, below a name that is not one, shows that no row is empty or repeats the header.
    names = header_cells or [""] * width
    if any(isinstance(c, Numbers) and not is_numeral(n) for c, n in zip(columns, names, strict=False)):
        return _Body(columns, lines, footer)
    return None


def _row_by_row(records: Iterator[Record], width: int, header_cells: list[str] | None) -> _Body:
    cells: list[str] = []  # row after row in one list, which takes far less memory than a list for each
    lines, skipped = array("i"), list[Record]()
    for line, row in _without_footer(records, width, skipped):
        if row == header_cells or (len(row) != width and row[0].startswith("#")):
            skipped.append((line, row))
        else:
            cells += row if len(row) == width else _fitted(row, width, line)
            lines.append(line)
    return _Body([list(map(str.strip, cells[i::width])) for i in range(width)], lines, skipped)


def _fitted(row: list[str], width: int, line: int) -> list[str]:
    if len(row) > width and not "".join(row[width:]).strip():
        return row[:width]
    fix = "Put quotes around a value that holds the delimiter" if len(row) > width else "Write NA for a gap"
    raise TableError(
        f"Line {line} has {counted(len(row), 'value')} where other lines have {width}: {_shown(row)}. "
        f"{fix}, or delete the line."
    )


def _without_footer(records: Iterator[Record], width: int, skipped: list[Record]) -> Iterator[Record]:
    tail = list(islice(records, 2 * _FOOT_ROWS))
    while more := list(islice(records, 1000)):
        tail += more
        yield from tail[: -2 * _FOOT_ROWS]
        del tail[: -2 * _FOOT_ROWS]
    for _ in range(min(_FOOT_ROWS, len(tail) - 1)):
        if not _is_footer(tail[-1], tail[:-1], width):
            break
        skipped.append(tail.pop())
    yield from tail


def _is_footer(record: Record, above: list[Record], width: int) -> bool:
    """Whether a last row is a total or a remark, such as "Source: …"."""
    line, row = record
    first, *others = (i for i, cell in enumerate(row) if cell.strip())
    text = row[first].strip()
    column = [cells[first].strip() for _, cells in above if len(cells) == width > first]
    if is_numeral(text) or text in column:
        return False
    if _TOTAL.match(text) and len(text.split()) <= 2:
        return True
    if len(row) != width:
        return not others or text.endswith(":")
    stands_apart = line > above[-1][0] + 1 or ":" in text or 2 * count_numerals(column) > len(column)
    return width > 2 and not others and stands_apart


def _skip_notes(skipped: list[Record]) -> list[str]:
    notes = [f"Skipped line {line}, which is not data: {_shown(row)}." for line, row in skipped[:5]]
    if len(skipped) > 5:
        notes.append(f"Skipped {counted(len(skipped) - 5, 'more such line')}, up to line {skipped[-1][0]}.")
    return notes


def _shown(row: list[str]) -> str:
    return quoted(", ".join(filter(str.strip, row)))


def _tidy_name(name: str) -> str:
    return "" if _PANDAS_UNNAMED.fullmatch(name) else " ".join(normalize("NFC", name).split())
