"""Splits text into records, at whichever delimiter gives the most regular table."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from .errors import TableError, require_one_of
from .limits import check_width
from .numerals import is_numeral

Record = tuple[int, list[str]]  # the line on which a row starts, and its cells

# A tie goes to the earlier one, because commas and spaces also occur inside values.
DELIMITERS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}

_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 100_000
_EXCEL_HINT = re.compile(r'"?sep=([\t;|,])"?\s*', re.IGNORECASE)
_OTHER_FORMAT = re.compile(r'\s*(?:(?P<JSON>\[?\s*\{\s*"|\[\s*\[)|(?P<HTML>(?i:<(?:[!?]|html|table))))')
_SEVERAL_NUMBERS = re.compile(r"[-+.,\d]+(?:[\s;|]+[-+.,\d]+)+")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\0\x1a\u200b\ufeff]")


def split_text(text: str, delimiter: str | None, skip_lines: int) -> tuple[Iterator[Record], str]:
    """The text's records, and the delimiter that was used."""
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
        sample = _sample(lines)
        delimiter = max(DELIMITERS.values(), key=lambda candidate: _regularity(sample, candidate))
    elif delimiter not in DELIMITERS.values():
        require_one_of(delimiter, DELIMITERS, "delimiter", "delimiter")
        delimiter = DELIMITERS[delimiter]
    return _records(lines, delimiter), delimiter


def _sample(lines: list[str]) -> list[str]:
    sample, size = [], 0
    for line in islice(filter(str.strip, lines), _SAMPLE_LINES):
        sample.append(line[:_SAMPLE_CHARACTERS])
        size += len(line)
        if size > _SAMPLE_CHARACTERS:
            break
    return sample


def _regularity(sample: list[str], delimiter: str) -> float:
    """How many rows share the commonest width. One that looks missplit counts half; numbers break ties."""
    rows: list[list[str]] = []
    with suppress(csv.Error):  # the full read reports it, with the line
        rows.extend(csv.reader(_prepared(sample, delimiter), delimiter=delimiter, skipinitialspace=True))
    scores = Counter[int]()
    for row in rows:
        cells = [cell.strip() for cell in row[:8]]
        missplit = any(_looks_missplit(cell, delimiter) for cell in cells)
        scores[len(row)] += (50 if missplit else 100) + any(map(is_numeral, cells))
    width, score = max(scores.items(), key=lambda item: item[::-1], default=(0, 0))
    if width > 1:
        return score
    return 0.5 if delimiter == "," else 0  # one column: nothing splits it, so read it as plain CSV


def _looks_missplit(cell: str, delimiter: str) -> bool:
    if cell.count('"') % 2:  # cut inside a quoted value
        return True
    suspect = any(mark in cell for mark in ",;|") if delimiter == " " else _SEVERAL_NUMBERS.fullmatch(cell)
    return bool(suspect) and not is_numeral(cell)


def _prepared(lines: list[str], delimiter: str) -> list[str]:
    if delimiter != " ":
        return lines
    return [line.replace("\t", " ").replace("\xa0", " ").strip() + "\n" for line in lines]


def _records(lines: list[str], delimiter: str) -> Iterator[Record]:
    lines = _prepared(lines, delimiter)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            check_width(len(cells), done + 1)
            if reader.line_num > done + 1:
                # Lenient reading forgives a space after a quote, but lets an open quote swallow rows.
                record = lines[done : reader.line_num]
                next(csv.reader(record, delimiter=delimiter, skipinitialspace=True, strict=True))
            yield done + 1, cells
            done = reader.line_num
    except csv.Error:
        raise TableError(
            f'Line {done + 1} has a value that never ends. Look there for a quote (") that is not closed.'
        ) from None
