"""The page's requests to its cells."""

import inspect
import sys

from nn_labs.runtime import events
from nn_labs.runtime.cells.notebook import Cell, Notebook
from nn_labs.runtime.wire import Json

notebook = Notebook(events.emit)

_USUAL_NAMES = {"np": "numpy", "nn_core": "nn_core"}


def update(cells: list[Json], avoided: list[str]) -> None:
    notebook.update(Cell(**cell) for cell in cells)
    notebook.avoided = avoided


def run(ids: list[str], cells: list[Json], avoided: list[str]) -> bool:
    update(cells, avoided)
    return all(notebook.run(id) for id in ids)


def complete(path: list[str]) -> list[str]:
    """The variables, or the attributes of the one at `path`. No code of the student's runs for this."""
    names = list(notebook.variables)
    if path:
        value = notebook.variables.get(path[0], sys.modules.get(_USUAL_NAMES.get(path[0], "")))
        for attribute in path[1:]:
            value = (
                getattr(value, attribute, None)
                if inspect.ismodule(value)
                else inspect.getattr_static(value, attribute, None)
            )
        names = (
            [] if value is None else dir(value) if inspect.ismodule(value) else list(object.__dir__(value))
        )
    return sorted(name for name in names if not name.startswith("_"))
