"""The page's Check button."""

from nn_labs.runtime.cells import ops as cell_ops
from nn_labs.runtime.checks.marking import mark
from nn_labs.runtime.wire import Json


def prepare(files: dict[str, str]) -> None:
    """Asked once of each worker. Importing this module is most of the point: a first run is then quick."""
    cell_ops.add_files(files)


def check(block: Json, work: Json, cells: list[Json], avoided: list[str]) -> Json:
    cell_ops.update(cells, avoided)
    return mark(block, work, cell_ops.notebook)
