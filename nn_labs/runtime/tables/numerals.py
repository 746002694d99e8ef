"""Reads numbers as people write them: 1,234.5 and 1.234,5, 1 234, −3, (3), 12 % and $5.

Each step works on a whole column joined into one string, because a Python call per cell is slow in a browser.
"""

import math
import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

DECIMALS = {"point": ".", "comma": ","}

_WITH_POINT = (
    r"[+-]?(?=\.?\d)(?:\d*|[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+)(?:\.\d*)?(?:[eE][+-]?\d+)?"  # or 1,20,000
)
_WITH_COMMA = r"[+-]?(?=,?\d)(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?(?:[eE][+-]?\d+)?"
_POINT_NUMERAL = re.compile(_WITH_POINT)
_NUMERAL = re.compile(f"{_WITH_POINT}|{_WITH_COMMA}")
_PROOF_OF_MARK = re.compile(
    rf"^(?=.*[.,])(?:(?P<point>(?!{_WITH_COMMA}$){_WITH_POINT})|(?!{_WITH_POINT}$){_WITH_COMMA})$",
    re.MULTILINE,
)
_EITHER_WAY = re.compile(r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$", re.MULTILINE)
_SHAPE = str.maketrans("23456789", "11111111")
_SWAP_MARKS = str.maketrans(".,", ",.")

_UNDECORATED = str.maketrans("", "", "-+.,0123456789eE\n")
_PLAIN_SIGNS = str.maketrans(
    "−–－．，\xa0\u202f\u2009’_", "---.,   '?", "$€£¥₹%"
)  # float() would take 1_2 for 12
_THOUSANDS_GAP = re.compile(r"[ '](?<=\d.)(?=\d{3}(?!\d))")
_ACCOUNTANTS_MINUS = re.compile(r"^(?:\(([\d.,]+)\)|([\d.,]+)-)$", re.MULTILINE)


def undecorated(cells: list[str]) -> str:
    """The cells, one a line, without currency signs, spaces between thousands and unusual minus signs."""
    text = "\n".join(cells)
    if text.count("\n") >= len(cells):
        text = "\n".join(cell.replace("\n", " ") for cell in cells)
    if text.translate(_UNDECORATED) or "-\n" in text or text.endswith("-"):
        text = text.translate(_PLAIN_SIGNS)
        if " " in text or "'" in text:
            text = "\n".join(map(str.strip, text.split("\n"))).replace("- ", "-")
            text = _THOUSANDS_GAP.sub("", text)
        if "(" in text or "-\n" in text or text.endswith("-"):
            text = _ACCOUNTANTS_MINUS.sub(r"-\1\2", text)
    return text


def is_numeral(cell: str) -> bool:
    return bool(_NUMERAL.fullmatch(cell) or _NUMERAL.fullmatch(undecorated([cell])))


def count_numerals(cells: list[str]) -> int:
    return sum(map(bool, map(_NUMERAL.fullmatch, undecorated(cells).split("\n"))))


def proven_mark(text: str) -> str | None:
    """The decimal mark of the first number that can be read in one way only, as 1.5 can and 1.500 cannot."""
    if "." not in text and "," not in text:
        return None
    first_lines = text[:200].rpartition("\n")[0]  # nearly always enough
    proof = _PROOF_OF_MARK.search(first_lines) or _PROOF_OF_MARK.search("\n".join(_shapes(text)))
    if not proof:
        return None
    return "." if proof["point"] else ","


def first_ambiguous(text: str) -> int | None:
    """The position of the first number such as 1.234 or 1,234."""
    found = ("." in text or "," in text) and _EITHER_WAY.search(text)
    return text.count("\n", 0, found.start()) if found else None


def parse(text: str, mark: str) -> NDArray[np.float64]:
    """One value for each line of the text: NaN where the line is no finite number."""
    if mark == ",":
        text = text.translate(_SWAP_MARKS)
    if "," in text and all(map(_POINT_NUMERAL.fullmatch, _shapes(text))):
        text = text.replace(",", "")
    cells = text.split("\n")
    if "," in text:
        cells = [c.replace(",", "") if "," in c and _POINT_NUMERAL.fullmatch(c) else c for c in cells]
    try:
        values = np.fromiter(map(float, cells), np.float64, len(cells))
    except ValueError:
        values = np.fromiter(map(_float_or_nan, cells), np.float64, len(cells))
    values[np.isinf(values)] = np.nan
    return values


def _shapes(text: str) -> Iterable[str]:
    """Each way in which the numbers are written, once: 2,345.6 and 7,891.2 share the shape 1,111.1."""
    return dict.fromkeys(text.translate(_SHAPE).split("\n"))


def _float_or_nan(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return math.nan


def spelt(value: float) -> str:
    """A number as a label: 2, not 2.0."""
    return repr(float(value) + 0.0).removesuffix(".0")
