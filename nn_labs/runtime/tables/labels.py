"""Merges the spellings of a label that differ only in spaces, letter case, a full stop or Unicode form."""

from collections import Counter
from unicodedata import normalize

from .errors import listed, quoted


def merged_spellings(name: str, cells: list[str], keep_case: bool, notes: list[str]) -> list[str]:
    """The cells, each in its label's commonest spelling."""
    labels: dict[str, str] = {}
    changes: dict[str, str] = {}
    merged: dict[str, str] = {}
    for cell, _ in Counter(cells).most_common():
        tidy = " ".join(normalize("NFC", cell).split())
        key = normalize("NFKC", tidy).removesuffix(".")
        label = labels.setdefault(key if keep_case else key.casefold(), tidy)
        if label != cell:
            changes[cell] = label
        if label != tidy:
            merged[tidy] = label
    if merged:
        into = listed(dict.fromkeys(merged.values()))
        notes.append(f"In {quoted(name)}, merged {listed(merged)} into {into}.")
    return [changes.get(cell, cell) for cell in cells] if changes else cells
