"""The one error that tables raise, and the phrases that its messages share."""

from collections.abc import Collection


class TableError(ValueError):
    """A table is ambiguous, broken or too large. `option` names the argument that settles it, if one does."""

    def __init__(self, message: str, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option


def quoted(text: str) -> str:
    """Text from the file, on one line and short enough for a message."""
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= 50 else f'"{text[:49]}…"'


def listed(texts: Collection[str], most: int = 5) -> str:
    shown = ", ".join(map(quoted, list(texts)[:most]))
    return shown if len(texts) <= most else f"{shown} and {len(texts) - most:,} more"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def require_one_of(value: str, allowed: Collection[str], what: str, option: str | None = None) -> None:
    if value not in allowed:
        from difflib import get_close_matches  # only a mistake pays for this import

        close = get_close_matches(str(value), allowed, n=1)
        advice = f"Did you mean {quoted(close[0])}?" if close else f"Choose from {listed(allowed, 12)}."
        raise TableError(f"There is no {what} {quoted(str(value))}. {advice}", option)
