"""Finds the delimiter that gives the most regular table.

`csv.Sniffer` gives up on a title above the header, and takes decimal commas for delimiters.
"""

import csv
import re
from collections import Counter
from contextlib import suppress
from itertools import islice

from .numerals import is_numeral

# A tie goes to the earlier one, because commas and spaces also occur inside values.
DELIMITERS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}

_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 100_000
_SEVERAL_NUMBERS = re.compile(r"[-+.,\d]+(?:[\s;|]+[-+.,\d]+)+")


def likeliest(lines: list[str]) -> str:
    sample = _sample(lines)
    return max(DELIMITERS.values(), key=lambda candidate: _regularity(sample, candidate))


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
        rows.extend(csv.reader(prepared(sample, delimiter), delimiter=delimiter, skipinitialspace=True))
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


def prepared(lines: list[str], delimiter: str) -> list[str]:
    """Where spaces split the values, tabs and hard spaces do too."""
    if delimiter != " ":
        return lines
    return [line.replace("\t", " ").replace("\xa0", " ").strip() + "\n" for line in lines]
