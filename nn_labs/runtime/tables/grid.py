"""Gathers records into named columns of text, leaving out what stands above and below the table."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from unicodedata import normalize

from .delimited import Record
from .errors import TableError, counted, quoted
from .header import find_start
from .numerals import count_numerals, is_numeral

_HEAD_ROWS = 60
_FOOT_ROWS = 10
_TOTAL = re.compile(
    r"(?:grand |sub)?(?:totals?|sum|average|mean|gesamt|summe|totale|totaal)\b", re.IGNORECASE
)
_PANDAS_UNNAMED = re.compile(r"Unnamed: \d+")


@dataclass
class Grid:
    names: list[str]  # "" where the file gives none
    columns: list[list[str]]
    lines: Sequence[int]  # of each row, for messages
    has_header: bool


def gather(records: Iterable[Record], header: bool | None, notes: list[str]) -> Grid:
    records = (record for record in records if any(map(str.strip, record[1])))
    head = list(islice(records, _HEAD_ROWS))
    if not head:
        raise TableError("The file is empty.")
    start = find_start(head, header)
    skipped = [record for i, record in enumerate(head[: start.first_data_row]) if i != start.header_row]
    header_cells = None if start.header_row is None else head[start.header_row][1]

    cells: list[str] = []  # row after row in one list, which takes far less memory than a list for each
    lines = array("i")
    for line, row in _without_footer(chain(head[start.first_data_row :], records), start.width, skipped):
        if row == header_cells or (len(row) != start.width and row[0].startswith("#")):
            skipped.append((line, row))
        else:
            cells += row if len(row) == start.width else _fitted(row, start.width, line)
            lines.append(line)
    if not lines:
        raise TableError("The file has a header or a title, but no rows of data.", "header")
    notes += _skip_notes(sorted(skipped))

    names = [_tidy_name(name) for name in start.names or [""] * start.width]
    names[0] = names[0].removeprefix("# ")
    columns = [list(map(str.strip, cells[i :: start.width])) for i in range(start.width)]
    used = [i for i in range(start.width) if names[i] or any(columns[i])]
    return Grid([names[i] for i in used], [columns[i] for i in used], lines, start.names is not None)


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
