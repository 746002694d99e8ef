"""Tells ids, names and dates from measurements. A network would only learn the former by heart."""

import re

import numpy as np

from .columns import Column, words_of

CLASS_WORDS = {"class", "classes", "label", "labels", "species", "digit"}
ID_WORDS = {"id", "uuid", "guid", "identifier"}
_NUMBERING_WORDS = ID_WORDS | {"no", "nr", "number", "num", "code", "key", "#"}
_ROW_NAMES = {"index", "idx", "row", "rowid", "rownames", "obs", "serial"}
_NAME_WORDS = ID_WORDS | {"name", "surname", "username", "email"}
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{{2,4}}|\d\d?[- ]{_MONTH}[- ]\d{{2,4}}"
    rf"|{_MONTH} \d\d?,? \d{{4}}|\d\d?:\d\d(?::\d\d)?)(?:[T ,.].*)?",
    re.IGNORECASE,
)
_FEW = 20  # so few different values are groups, whatever the column is called


def are_dates(sample: list[str]) -> bool:
    return sum(map(bool, map(_DATE.fullmatch, sample))) >= 0.8 * len(sample)


def are_names(title: str, cells: list[str]) -> bool:
    """Whether text tells rows apart, instead of sorting them into groups."""
    distinct = len(set(cells))
    if CLASS_WORDS.intersection(words_of(title)):
        return False
    mostly_different = 2 * distinct > len(cells)
    if _NAME_WORDS.intersection(words_of(title)[-1:]):
        return distinct > _FEW or distinct > 0.8 * len(cells)
    return (mostly_different and distinct > _FEW) or distinct == len(cells) > 3


def are_serial_numbers(column: Column, title: str, position: int, width: int, has_header: bool) -> bool:
    """Whether numbers tell rows apart. `title` is the name that the file gives, if any."""
    if not column.whole:
        return False
    values, words = column.present, words_of(title)
    if (has_header and not title and position == 0) or "".join(words) in _ROW_NAMES:
        return column.distinct > min(_FEW, len(values) / 2)  # such as the index that R and pandas write
    if ID_WORDS.intersection(words):
        return column.distinct > min(_FEW, 0.8 * len(values))
    if width < 3 or len(values) < 3:
        return False  # 1, 2, 3, … beside one other column is the x of a curve
    numbered = bool(_NUMBERING_WORDS.intersection(words[-1:]))
    if (np.diff(values) == 1).all():
        return numbered or (position == 0 and values[0] in (0, 1) and len(values) >= _FEW)
    # Long numbers that seldom repeat and, unlike prices, are seldom round.
    return (
        (numbered or (not title and position == 0))
        and column.distinct > 0.8 * len(values)
        and bool(np.mean(values >= 10_000) > 0.5 > np.mean(values % 10 == 0))
    )
