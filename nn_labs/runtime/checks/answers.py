"""Reads a question's answer as it was typed, and compares it with a fixed one."""

from typing import Any

from nn_labs.runtime.checks.verdict import Verdict
from nn_labs.runtime.numbers import read_number
from nn_labs.runtime.wire import Json


def read_answer(block: Json, typed: Any) -> Any:
    """A number, a text, a list of choices, or rows. A ValueError says what is missing or unreadable."""
    kind = block["type"]
    if kind == "evidence":
        return None
    if kind == "table":
        return [
            [_entry(block, typed or {}, row, column) for column in block["columns"]] for row in block["rows"]
        ]
    if not typed or (isinstance(typed, str) and not typed.strip()):
        raise ValueError(
            "Choose an answer first." if kind in ("choice", "multiple") else "Type an answer first."
        )
    if kind == "number":
        return read_number(typed.strip().removesuffix(block["unit"]))
    if kind == "text":
        return typed.strip()
    if not set(typed) <= set(block["choices"]) or (kind == "choice" and len(typed) > 1):
        raise ValueError("The choices have changed since this was answered. Choose again.")
    return typed[0] if kind == "choice" else list(typed)


def _entry(block: Json, typed: Json, row: str, column: str) -> float | str:
    text: str = typed.get(row, {}).get(column, "").strip()
    if column in block["text_columns"] and text:
        return text
    try:
        return read_number(text)
    except ValueError as error:
        raise ValueError(f'"{row}", under "{column}": {error if text else "fill this in first."}') from None


def compare(block: Json, key: Json, answer: Any) -> Verdict:
    kind, expected, tolerance = block["type"], key["answer"], key.get("tolerance", 0)
    if kind == "number":
        if _matches(answer, expected, tolerance):
            return Verdict.of(1)
        notes = [note for mistake, note in key["mistakes"] if _matches(answer, mistake, tolerance)]
        return Verdict.of(0, notes[0] if notes else "")
    if kind == "table":
        wrong = [
            f'"{row}"' + f' under "{column}"' * (len(block["columns"]) > 1)
            for row, given, right in zip(block["rows"], answer, expected, strict=True)
            for column, value, wanted in zip(block["columns"], given, right, strict=True)
            if not _matches(value, wanted, tolerance)
        ]
        share = 1 - len(wrong) / (len(block["rows"]) * len(block["columns"]))
        return Verdict.of(share, f"Look again at {', '.join(wrong)}." if wrong else "")

    chosen = [answer] if kind == "choice" else answer
    stray = [choice for choice in chosen if choice not in expected]
    hits = len(chosen) - len(stray)
    notes = [key["notes"].get(choice, "") for choice in stray]
    if kind == "multiple" and not stray and hits < len(expected):
        notes = ["What you chose is right, and there is more."]
    # A wrong tick cancels its share of the right ones, so ticking everything earns nothing.
    penalty = len(stray) / max(1, len(block["choices"]) - len(expected))
    return Verdict.of(max(0, hits / len(expected) - penalty), " ".join(filter(None, notes)))


def _matches(value: float | str, expected: float | str, tolerance: float) -> bool:
    if isinstance(value, str) or isinstance(expected, str):
        return str(value).casefold().split() == str(expected).casefold().split()
    return abs(value - expected) <= tolerance + 1e-9 * abs(expected)
