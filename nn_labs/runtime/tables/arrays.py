"""Encodes a table's chosen columns as the arrays that a network trains on. Nothing is scaled or split."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .columns import Column, in_order
from .errors import TableError, counted, listed, quoted
from .limits import MAX_CLASSES, MAX_INPUT_VALUES, MAX_INPUTS
from .table import Table


@dataclass(frozen=True, eq=False)
class Encoded:
    inputs: NDArray[np.float64] = field(repr=False)  # (rows, inputs)
    input_names: tuple[str, ...]  # "mass" for a number, "island = Dream" for an indicator
    is_number: tuple[bool, ...]  # for each input; False for an indicator, which is 0 or 1
    targets: NDArray[Any] = field(repr=False)  # (rows,): int32 positions in `classes`, or float64
    classes: tuple[str, ...] | None  # None for regression
    target: str
    task: str
    features: tuple[str, ...]
    rows_left_out: int
    note: str  # a sentence about the rows left out, or ""


def encode(
    table: Table, target: str | None = None, features: Sequence[str] | None = None, task: str | None = None
) -> Encoded:
    """Encode the rows that have no gap in the chosen columns. What is not chosen is suggested."""
    roles = table.roles(target, features, task)
    if roles.target is None or roles.task is None:
        raise TableError("No column can be the target: it needs numbers or labels that vary.", "target")
    if not roles.features:
        raise TableError(f"There is no feature to predict {quoted(roles.target)} from.", "features")
    by_name = {column.name: column for column in table.columns}
    outcome, sources = by_name[roles.target], [by_name[name] for name in roles.features]

    gappy = {column.name: column.gaps for column in (*sources, outcome) if column.gaps.any()}
    kept = ~np.any([np.zeros(table.rows, np.bool_), *gappy.values()], axis=0)
    left_out = table.rows - int(kept.sum())
    if left_out == table.rows:
        raise TableError(f"Every row has a gap in one of {listed(gappy)}. Choose fewer features.", "features")
    note = f"Left out {left_out:,} of {counted(table.rows, 'row')} for gaps in {listed(gappy)}."

    targets, classes = _targets(outcome, kept, roles.task)
    inputs, names, is_number = _inputs(sources, kept)
    return Encoded(
        inputs=inputs,
        input_names=tuple(names),
        is_number=tuple(is_number),
        targets=targets,
        classes=classes,
        target=roles.target,
        task=roles.task,
        features=roles.features,
        rows_left_out=left_out,
        note=note if left_out else "",
    )


def _targets(
    column: Column, kept: NDArray[np.bool_], task: str
) -> tuple[NDArray[Any], tuple[str, ...] | None]:
    values = column.values[kept]
    distinct = set(values.tolist())
    if len(distinct) == 1:
        raise TableError(
            f"{quoted(column.name)} is {quoted(column.label(values[0]))} in every usable row, so there is "
            "nothing to learn. It needs at least two classes or values.",
            "target",
        )
    if task == "regression":
        return values, None
    if len(distinct) > MAX_CLASSES:
        fix = "Choose regression" if column.kind == "number" else "Choose another target"
        raise TableError(
            f"{quoted(column.name)} has {len(distinct):,} classes, and the limit is {MAX_CLASSES}. {fix}.",
            "target",
        )
    levels = in_order(distinct)
    return _positions(values, levels), tuple(map(column.label, levels))


def _inputs(
    columns: list[Column], kept: NDArray[np.bool_]
) -> tuple[NDArray[np.float64], list[str], list[bool]]:
    labels = {c.name: set(c.values[kept].tolist()) for c in columns if c.kind == "category"}
    widths = {c.name: len(labels[c.name]) if len(labels.get(c.name, ())) > 2 else 1 for c in columns}
    rows = int(kept.sum())
    _check_inputs(widths, rows)

    inputs = np.zeros((rows, sum(widths.values())))
    names: list[str] = []
    is_number: list[bool] = []
    for column in columns:
        width = widths[column.name]
        block = inputs[:, len(names) : len(names) + width]
        if column.kind == "number":
            block[:, 0] = column.values[kept]
            names.append(column.name)
        else:
            levels = in_order(labels[column.name])
            shown = np.arange(len(levels))[-width:]  # of two labels, the second says it all
            block[:] = _positions(column.values[kept], levels)[:, np.newaxis] == shown
            names += [f"{column.name} = {label}" for label in levels[-width:]]
        is_number += [column.kind == "number"] * width
    return inputs, names, is_number


def _check_inputs(widths: dict[str, int], rows: int) -> None:
    count, most = sum(widths.values()), min(MAX_INPUTS, MAX_INPUT_VALUES // rows)
    if count > most:
        widest = max(widths, key=widths.__getitem__)
        raise TableError(
            f"The features make {count:,} inputs, and the limit for {counted(rows, 'row')} is {most:,}. "
            f"Leave some out, such as {quoted(widest)}, which makes {widths[widest]:,}.",
            "features",
        )


def _positions(values: NDArray[Any], levels: list[Any]) -> NDArray[np.int32]:
    position = {level: i for i, level in enumerate(levels)}
    return np.fromiter(map(position.__getitem__, values.tolist()), np.int32, len(values))
