"""A reader's own data, from what the page stores of it.

That is {"use": "table", "painted" or None, "table": …, "painted": …, "slice": …}, so that trying one kind
never loses the other. A table is {"file", "digest", "reading": {…}, "roles": {…}}: the arguments of
`read_table` and of `encode`. Painted points are [x₁, x₂, class].
"""

import json
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from nn_core.data import Data
from nn_core.datasets import EXTENT
from nn_labs.runtime import files
from nn_labs.runtime.wire import Json

if TYPE_CHECKING:
    from nn_labs.runtime.tables import Table

PAINTED_CLASSES = "ABCDEF"
MOST_PAINTED = 3000
_FIRST_POINTS = [[-3.0, -3.0, 0], [3.0, 3.0, 1]]  # a run needs one to train on and one to test on
_ERASER = 0.6
_SPACING = 0.25


def load(own: Json) -> Data | None:
    if own.get("use") == "table":
        table = own["table"]
        return _encoded(_reading(table), json.dumps(table["roles"]))[0]
    if own.get("use") == "painted":
        points = np.array(own["painted"], dtype=float)
        classes = PAINTED_CLASSES[: max(2, int(points[:, 2].max()) + 1)]
        return Data(points[:, :2], points[:, 2], list(classes), on_plane=True)
    return None


def in_use(own: Json) -> Json:
    """Just what a pin or a sweep needs."""
    use = own.get("use")
    return {"use": use, use: own[use], "slice": own.get("slice", ())} if use else {}


def name_of(own: Json) -> str:
    return {"table": own.get("table", {}).get("file"), "painted": "Painted points"}.get(
        own.get("use") or ""
    ) or ""


def preview(table: Json) -> Json:
    """What was read and how it will be used, or else the problem and the option that settles it."""
    from nn_labs.runtime.tables import KINDS, TASKS

    shown: Json = {"kinds": KINDS, "tasks": TASKS, "table": table}
    try:
        table["digest"] = table.get("digest") or files.digest(table["file"])
        read = _table(_reading(table))
        if table["roles"]:  # the suggested ones are shown if these cannot be used
            shown["summary"] = read.summary()
        shown["summary"] = read.summary(**table["roles"])
        shown["gaps"] = _encoded(_reading(table), json.dumps(table["roles"]))[1]
    except ValueError as error:
        shown |= {"problem": str(error), "option": getattr(error, "option", None)}
    return shown


def painted(
    points: list[list[float]] | None, places: list[list[float]], brush: int | str
) -> list[list[float]]:
    """The points after a stroke with a class's number, with "erase", or with "clear"."""
    result = np.array(_FIRST_POINTS if brush == "clear" or not points else points, dtype=float)
    for place in np.clip(places, -EXTENT, EXTENT).round(2):
        distances = np.hypot(*(result[:, :2] - place).T)
        if brush == "erase":
            result = result[distances > _ERASER] if np.count_nonzero(distances > _ERASER) >= 2 else result
        elif not ((distances < _SPACING) & (result[:, 2] == brush)).any():
            result = np.vstack([result, [*place, brush]])
    if len(result) > MOST_PAINTED:
        raise ValueError(f"There is room for {MOST_PAINTED:,} painted points. Erase some first.")
    rows: list[list[float]] = result.tolist()
    return rows


def _reading(table: Json) -> str:
    return json.dumps([table["file"], table["digest"], table["reading"]])


@lru_cache(maxsize=2)
def _table(reading: str) -> "Table":
    from nn_labs.runtime.tables import read_table  # most pages never need it

    name, digest, options = json.loads(reading)
    return read_table(files.find(name, digest), **options)


@lru_cache(maxsize=2)
def _encoded(reading: str, roles: str) -> tuple[Data, str]:
    from nn_labs.runtime.tables import encode

    arrays = encode(_table(reading), **json.loads(roles))
    data = Data(arrays.inputs, arrays.targets, arrays.classes, arrays.input_names, scaled=arrays.is_number)
    return data, arrays.note
