"""The page's Check button."""

from nn_labs.runtime.cells import ops as cell_ops
from nn_labs.runtime.checks.marking import mark
from nn_labs.runtime.wire import Json


def warm_up() -> None:
    """Asking for this imports all that cells and checks need, so that the first run is quick."""


def check(block: Json, work: Json, cells: list[Json], avoided: list[str]) -> Json:
    cell_ops.update(cells, avoided)
    return mark(block, work, cell_ops.notebook)
