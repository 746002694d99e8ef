"""Chooses the target, the task and the features: the user's where given, and a suggestion for the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .columns import Column, words_of
from .errors import TableError, quoted, require_one_of
from .identifiers import CLASS_WORDS, ID_WORDS
from .limits import MAX_CLASSES

TASKS = ("classification", "regression")

_TARGET_WORDS = (  # the surest first
    {"target", "label", "labels"},
    CLASS_WORDS | {"outcome", "output", "result", "response", "diagnosis", "survived", "churn"},
)
_CALENDAR_WORDS = {"year", "month", "day", "week", "date", "timestamp"}
_FEW_CLASSES = 10


@dataclass(frozen=True)
class Roles:
    """What to predict, and from what. `target` and `task` are None if no column can be predicted."""

    target: str | None
    task: str | None
    features: tuple[str, ...]


def choose_roles(
    columns: Sequence[Column], target: str | None, features: Sequence[str] | None, task: str | None
) -> Roles:
    by_name = {column.name: column for column in columns}
    if features is not None:
        features = [features] if isinstance(features, str) else list(dict.fromkeys(features))
    for name in [*(features or ()), *([] if target is None else [target])]:
        require_one_of(name, by_name, "column")
        if not by_name[name].usable:
            raise TableError(
                f"The column {quoted(name)} is of the kind {by_name[name].kind}, so it can be neither a "
                "feature nor the target. If that is wrong, set its kind to number or category.",
                "kinds",
            )
    if task is not None:
        require_one_of(task, TASKS, "task", "task")

    if target is None:
        taken = set(features or ())
        column = _likely_target([column for column in columns if column.name not in taken], task)
        if column is None:
            return Roles(None, None, tuple(features or ()))
    else:
        column = by_name[target]
    if task == "regression" and column.kind != "number":
        raise TableError(f"Regression needs numbers, but {quoted(column.name)} holds labels.", "task")
    if features is None:
        features = [other.name for other in columns if other is not column and _is_informative(other)]
    elif column.name in features:
        raise TableError(f"{quoted(column.name)} is the target, so it cannot also be a feature.", "features")
    task = task or ("classification" if _holds_classes(column) else "regression")
    return Roles(column.name, task, tuple(features))


def _can_vary(column: Column) -> bool:
    too_many_labels = column.kind == "category" and column.distinct > MAX_CLASSES
    return column.usable and column.distinct > 1 and not too_many_labels


def _is_informative(column: Column) -> bool:
    mostly_gaps = 2 * len(column.present) < len(column.values)  # using it would cost most of the rows
    return _can_vary(column) and not mostly_gaps and not ID_WORDS.intersection(words_of(column.name))


def _holds_classes(column: Column) -> bool:
    if column.kind == "category":
        return True
    if CLASS_WORDS.intersection(words_of(column.name)):
        return column.whole and column.distinct <= MAX_CLASSES
    return column.whole and column.distinct <= max(2, min(_FEW_CLASSES, len(column.present) // 3))


def _likely_target(columns: Sequence[Column], task: str | None) -> Column | None:
    """A column named like a target, or else one at an edge of the table, where people put it."""
    usable = [c for c in columns if c.usable and (task != "regression" or c.kind == "number")]
    if named := _named_like_a_target(usable):
        return named
    candidates = [column for column in usable if _can_vary(column)]
    if not candidates:
        return None
    candidates = [column for column in candidates if not _is_calendar(column)] or candidates
    first, last = candidates[0], candidates[-1]
    if (last.distinct == 2 or last.kind == "category") and not (
        _is_calendar(columns[-1]) and last.gaps.any()
    ):
        return last
    if columns[-1].kind == "id" or (_is_calendar(columns[-1]) and _holds_classes(first)):
        return first  # that edge describes the row, so the target is at the other
    if _holds_classes(first) and not _holds_classes(last) and _is_grouped(first):
        return first
    if usable[-1].distinct == 1 and not _holds_classes(last):
        return usable[
            -1
        ]  # likely the rows of one class alone: better to say so than to predict another column
    return last


def _named_like_a_target(columns: Sequence[Column]) -> Column | None:
    names = [(column, words_of(column.name)) for column in reversed(columns)]
    lone_y = set() if any(words == ["x"] for _, words in names) else {"y"}  # beside an x, y is a coordinate
    for hints in (*_TARGET_WORDS, lone_y):
        for column, words in names:
            if len(words) == 1 and words[0] in hints:
                return column
    return next((column for column, words in names if _TARGET_WORDS[0].intersection(words)), None)


def _is_calendar(column: Column) -> bool:
    if column.kind == "date" or column.name.casefold() in _CALENDAR_WORDS:
        return True
    return column.whole and bool(((column.present >= 1900) & (column.present <= 2100)).all())


def _is_grouped(column: Column) -> bool:
    """Whether each value's rows stand together, as when examples were collected class by class."""
    changes = int(np.count_nonzero(column.present[1:] != column.present[:-1]))
    return changes < column.distinct and len(column.present) >= 10 * column.distinct
